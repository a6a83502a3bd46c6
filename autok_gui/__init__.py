"""AutoK finds the groups in a table."""

__version__ = "1.2.0"
