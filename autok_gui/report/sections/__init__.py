"""What each section of the report says and shows, in the current language."""
