"""Word lists, and what is known about English words."""
