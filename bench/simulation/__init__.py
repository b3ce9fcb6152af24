"""Voices, lines and rooms, for the benchmarks, the tests and the refit."""
