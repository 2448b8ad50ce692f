"""Package data, and the entry points. It imports nothing, since a Ctrl-C cannot be handled until they run."""
