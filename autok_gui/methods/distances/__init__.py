"""Distances other than the straight line, for the methods that only compare pairs of rows."""
