"""The rules. No I/O, no clock, no threads, and no import from the rest of the project."""
