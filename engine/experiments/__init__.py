"""Many runs at once: sweeps, their statistics, and the search for a failing case."""
