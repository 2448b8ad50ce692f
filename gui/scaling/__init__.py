"""The Scaling tab: query count against N."""
