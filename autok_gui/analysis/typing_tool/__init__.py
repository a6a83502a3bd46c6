"""The few questions that place a new respondent."""
