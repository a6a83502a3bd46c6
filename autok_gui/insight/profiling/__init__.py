"""Working out a profile from a table and its labels."""
