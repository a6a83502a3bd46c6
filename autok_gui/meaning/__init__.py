"""What each column means, and the ways in which a table can be read."""
