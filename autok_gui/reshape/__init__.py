"""From the rows of a file to the things that are grouped."""
