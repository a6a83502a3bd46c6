"""An encoder for each kind of column: it turns the column's cells into dimensions of the points."""
