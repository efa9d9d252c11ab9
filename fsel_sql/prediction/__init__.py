"""Score documents with fitted or saved models."""
