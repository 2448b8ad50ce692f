"""queryscope-cli, a module per command."""
