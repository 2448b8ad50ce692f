"""The Run tab: one run, step by step."""
