"""Building and running an outside program, and saying why it stopped."""
