"""Groups of equal size."""
