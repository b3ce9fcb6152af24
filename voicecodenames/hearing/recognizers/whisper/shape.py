"""The sizes of Whisper tiny, and the names of the state that its graphs pass on."""

LAYERS, HEADS, HEAD_SIZE = 4, 6, 64
PAST = [f"past_{kind}{layer}" for layer in range(LAYERS) for kind in "kv"]
SOUND = [f"sound_{kind}{layer}" for layer in range(LAYERS) for kind in "kv"]
