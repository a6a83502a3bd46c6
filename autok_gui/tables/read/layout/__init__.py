"""Where the table lies among a file's rows."""
