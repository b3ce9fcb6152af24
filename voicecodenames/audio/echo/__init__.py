"""Takes the narrator out of the microphone's sound. Start at `canceller.py`."""
