"""Turn texts into vectors with a sentence model that is already on this computer."""
