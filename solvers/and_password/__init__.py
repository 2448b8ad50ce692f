"""Solvers for And Password."""
