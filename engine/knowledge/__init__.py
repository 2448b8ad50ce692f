"""What the replies prove, worked out from the transcript alone."""
