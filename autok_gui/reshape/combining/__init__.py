"""One table from several files or sheets: stacked by column name, and joined by a key."""
