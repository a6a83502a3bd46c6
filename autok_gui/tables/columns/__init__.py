"""What a column's cells hold."""
