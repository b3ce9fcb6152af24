"""The sizes of Parakeet's networks."""

LAYERS, HEADS, WIDTH, STATE, MELS = 24, 8, 1024, 640, 128
BLANK = 8192
"""The token for "nothing more in this frame". The scores of skipping 0 to 4 frames follow it."""
FRAME_SECONDS = 0.08
