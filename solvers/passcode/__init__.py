"""Solvers for Dormitory Passcode."""
