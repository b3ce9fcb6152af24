"""The secret part of a screen's address."""

import secrets
from typing import Annotated

import msgspec

# Short, and without look-alikes, as a code may have to be typed with a television's remote control.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 12

Code = Annotated[str, msgspec.Meta(pattern=f"^[{_ALPHABET}]{{{_LENGTH}}}$")]


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
