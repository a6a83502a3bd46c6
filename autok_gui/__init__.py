"""AutoK finds the groups in a table."""

__version__ = "1.1.0"
