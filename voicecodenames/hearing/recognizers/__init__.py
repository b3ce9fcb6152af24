"""A recognizer is a folder here, named as its model is in models/manifest.toml. See recognizer.py."""
