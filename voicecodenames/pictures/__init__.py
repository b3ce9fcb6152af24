"""The cards of Pictures: the shipped drawings and the host's photos.

A card is known by its id, a short text that is safe in an address and that a saved game can hold.
"""

from typing import NamedTuple

from voicecodenames.pictures import drawings, photos
from voicecodenames.pictures.drawings import deck, things
from voicecodenames.pictures.pick import DEAL, pick, require_enough

__all__ = ["DEAL", "Picture", "deck", "photos", "pick", "picture", "require_enough", "things"]


class Picture(NamedTuple):
    data: bytes
    media_type: str


def picture(card: str) -> Picture | None:
    """None for any text that is no card's id, and for a photo whose scaled copy is gone."""
    if drawing := drawings.read(card):
        return Picture(drawing, "image/svg+xml")
    if photo := photos.read(card):
        return Picture(photo, "image/jpeg")
    return None
