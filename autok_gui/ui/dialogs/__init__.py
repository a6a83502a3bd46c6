"""Questions and side windows."""
