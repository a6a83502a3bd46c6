"""What the methods that fit a sample and then place every row have in common."""
