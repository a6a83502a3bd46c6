"""What each chart shows, with no drawing. The window and the report both draw from here."""
