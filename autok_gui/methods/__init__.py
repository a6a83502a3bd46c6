"""The clustering methods, on arrays alone."""
