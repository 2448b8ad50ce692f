"""Solvers that work on any problem."""
