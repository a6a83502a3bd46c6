"""Sorting new rows into an analysis's groups, and who moved."""
