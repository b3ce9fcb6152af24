"""Samples in, commands with their certainty out."""
