"""Hands freed memory back to the system."""

import ctypes
import sys


def give_back() -> None:
    """The C library on Linux keeps what loading a model or dropping a decoder frees: over 100 MB."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
