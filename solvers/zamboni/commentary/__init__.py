"""What the solvers say and draw. None of it runs in a sweep, and none of it changes their play."""
