"""A run as PDF slides or a GIF."""
