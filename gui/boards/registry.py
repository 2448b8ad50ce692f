"""Finding the board for a problem."""

from functools import cache

from engine.plugins import classes_in, installed_modules
from engine.problem import Problem
from engine.registry import defining_file, installed
from engine.shapes import Graph, Grid, SparseGrid
from gui.boards.board import Board
from gui.boards.generic import GenericBoard
from gui.boards.shapes.graph_board import GraphBoard
from gui.boards.shapes.grid_board import GridBoard


@cache
def _boards() -> dict[str, type[Board]]:
    modules = installed_modules("queryscope.boards", installed().failures)
    return {board.problem_name: board for module in modules for board in classes_in(module, Board)}


def board_for(problem: Problem) -> type[Board]:
    # A user's file may reuse the name of an installed problem for other rules.
    if defining_file(problem) is None and problem.name in _boards():
        return _boards()[problem.name]
    if isinstance(problem.secret_shape, Graph):
        return GraphBoard
    return GridBoard if isinstance(problem.secret_shape, Grid | SparseGrid) else GenericBoard
