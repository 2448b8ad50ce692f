"""The best possible play at small N: the search for it, the adversary, the review and the decision tree."""
