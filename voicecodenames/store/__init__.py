"""What is on disk: saved games, settings and downloaded models."""
