"""What each solver draws and concludes. It is called through `Draw`, so only in a run that somebody watches."""
