"""The ways to read a table, a file for each. ranking.py finds them and lets them compete."""
