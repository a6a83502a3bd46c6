"""What the rows say about a partition."""
