"""What is said about an analysis, the same in the window, the report and the command line."""
