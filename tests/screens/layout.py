from pathlib import Path

SIZES = [(1920, 1080), (1366, 768), (800, 480), (480, 320), (360, 740)]
_INSPECT = (Path(__file__).parent / "inspect.js").read_text()


def flaws(page, sizes=SIZES):
    """What is wrong with the page as it stands, at each size."""
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}×{height}: {flaw}" for flaw in page.evaluate(_INSPECT)]
    return found
