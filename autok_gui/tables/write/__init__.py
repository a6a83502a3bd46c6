"""Tables with their results, as files."""
