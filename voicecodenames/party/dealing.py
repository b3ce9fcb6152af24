"""Draws the cards and the key for the game that the settings name."""

import random
from collections.abc import Sequence
from dataclasses import replace

from voicecodenames import pictures
from voicecodenames.game import choosing
from voicecodenames.game.deal import Deal, Picture
from voicecodenames.store import progress
from voicecodenames.store.schema import ADDED_PHOTOS
from voicecodenames.store.settings import Settings
from voicecodenames.words.lists import WordList
from voicecodenames.words.pick import pick_words


def picture_cards(photos: str, from_folder: Sequence[str]) -> Sequence[str]:
    """What the setting `photos` stands for."""
    if photos == ADDED_PHOTOS:
        return pictures.photos.added()
    return from_folder if photos else pictures.deck()


def cards_of(deal: Deal) -> tuple[str, ...]:
    """As later deals know them, to avoid them."""
    return tuple(picture.id for picture in deal.pictures) or deal.words


def draw(
    settings: Settings,
    words: WordList,
    from_folder: Sequence[str],
    seed: int,
    used: Sequence[str],
    *,
    as_given: bool = False,
    step: int | None = None,
) -> Deal:
    """With `as_given`, `words` are the board. Raises UserError if there are too few photos."""
    variant = choosing.variant(settings.game, settings.rules)
    mission = choosing.mission(settings.game, settings.turns, progress.next_step() if step is None else step)
    # The cards are public, so they come from another generator than the key.
    cards_rng, key_rng = random.Random(f"words {seed}"), random.Random(f"key {seed}")
    if variant.shows_pictures:
        pool = picture_cards(settings.photos, from_folder)
        shown = pictures.pick(pool, cards_rng, [card for card in used if card in pool])
        deal = variant.deal(tuple(str(number) for number in range(1, variant.size + 1)), key_rng, mission)
        return replace(
            deal, pictures=tuple(Picture(it, pictures.things(it), pictures.names(it)) for it in shown)
        )
    sounds = words.sounds_like
    board = (
        words.words
        if as_given
        else pick_words(words.words, variant.size, cards_rng, used, sounds, words.in_every_deal)
    )
    deal = variant.deal(board, key_rng, mission)
    return replace(deal, sounds_like=tuple((word, sounds[word]) for word in board if word in sounds))
