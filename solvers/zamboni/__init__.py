"""Solvers for Dr Zamboni's Molecules."""
