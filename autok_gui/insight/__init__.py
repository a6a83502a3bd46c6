"""What a clustering means: scores, profiles and wording."""
