"""Tonight, as one value: `value.py`. Only `changes.py` makes another of it, and `keeping.py` saves it."""
