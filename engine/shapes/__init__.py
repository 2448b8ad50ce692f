"""What a secret's numbers mean: how to draw, list, check, read and write them."""

from engine.shapes.graphs import Graph, Tree
from engine.shapes.letters import Grid, SparseGrid, Text
from engine.shapes.rows import Number, Permutation, Row
from engine.shapes.shape import Shape

__all__ = ["Graph", "Grid", "Number", "Permutation", "Row", "Shape", "SparseGrid", "Text", "Tree"]
