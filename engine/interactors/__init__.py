"""A contest's own judge: its conventions, the relay between it and a program, packages, and grading."""
