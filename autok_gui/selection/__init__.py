"""Choosing the method and k, and judging the result."""
