"""Tests wait for conditions, never for a fixed time."""

import time


def wait_for(condition, seconds=30):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.02)
    return value
