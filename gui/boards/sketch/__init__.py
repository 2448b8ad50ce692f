"""Painting what a solver draws: its marks on a row of cells, and its other figures in a panel."""
