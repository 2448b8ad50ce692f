"""What the window shows of best play: a query's split, the review of a run, and the decision tree."""
