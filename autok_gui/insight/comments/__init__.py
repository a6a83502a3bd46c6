"""What groups of comments talk about, in words that are safe to print."""
