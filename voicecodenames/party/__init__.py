"""Joins the parts. One asyncio loop owns the game; sound, hearing and thinking run on other threads."""
