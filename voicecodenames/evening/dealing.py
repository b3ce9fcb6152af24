"""Draws the cards and the key for the game that the host chose, from what there is just now."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicecodenames import pictures
from voicecodenames.evening.changes import Dealt
from voicecodenames.evening.value import Evening
from voicecodenames.game import choosing, rules
from voicecodenames.game.deal import Deal, Picture, Role
from voicecodenames.game.state import play, start
from voicecodenames.language.folder import Folder, open_folder
from voicecodenames.store import settings as stored
from voicecodenames.store.save_format import Header
from voicecodenames.store.schema import ADDED_PHOTOS
from voicecodenames.store.settings import Settings
from voicecodenames.words import lists
from voicecodenames.words.lists import WordList
from voicecodenames.words.pick import pick_words


@dataclass(frozen=True)
class Order:
    """What one deal is asked to be. The evening says the rest."""

    game: str | None = None
    """For later deals too."""
    board: WordList | None = None
    step: int | None = None
    """Of the ladder, in place of the next one."""
    seed: int | None = None
    """It gives the same deal whatever was played before."""
    deal: Deal | None = None
    """The cards with their key, in place of drawn ones."""
    guests: tuple[str, ...] | None = None
    real: bool = False
    """As in `Deal`. A board that was typed for the next deal is, too."""
    key: tuple[Role, ...] | None = None


class Dealer:
    def __init__(self, folder_photos: Sequence[str] = ()) -> None:
        """`folder_photos` are the cards of the folder that the settings name."""
        self._folder_photos = folder_photos

    def deal(self, evening: Evening, order: Order, number: int) -> Dealt:
        """It changes nothing. `number` is for the game's file."""
        choices = choosing.settings_for(order.game, evening.settings.game)
        choice, board = str(choices["game"]), order.board
        if evening.board and not board and choosing.for_board(choice, len(evening.board)) == choice:
            board = WordList(tuple(dict(evening.board)), {word: it for word, it in evening.board if it})
        choices["game"] = choosing.for_board(choice, len(board.words)) if board else choice
        settings = stored.changed(evening.settings, choices)
        used, seed = (evening.seen, secrets.randbits(128)) if order.seed is None else ([], order.seed)
        step = order.step or evening.next_step(order.game)
        deal = order.deal or self._draw(settings, board, seed, used, step)
        deal = replace(deal, real=order.real or board is not order.board, language=settings.language)
        if order.key:
            game = start(deal, settings.rules)
            deal = play(game, rules.give_key(game, order.key)).deal
        header = Header(secrets.token_hex(8), deal, settings.rules)
        return Dealt(number, header, choices, bool(board), order.guests)

    def another_word(self, evening: Evening) -> str:
        """For a card that someone doesn't know: one not dealt lately, and like none on the board."""
        folder = open_folder(evening.current.game.deal.language)
        words, board = _words(evening.settings, folder), evening.current.view.words
        if set(words.words) <= {*board, *words.sounds_like}:
            words = lists.load(folder.about.lists[lists.DEFAULT])
        plain = [word for word in words.words if word not in words.sounds_like and word not in board]
        lexicon = folder.spelling.lexicon
        drawn = pick_words(
            [*plain, *board], len(board) + 1, random.Random(), lexicon, evening.seen, {}, board
        )
        return next(word for word in drawn if word not in board)

    def photos(self, settings: Settings) -> Sequence[str]:
        """Those that the setting stands for, and that can be shown."""
        if settings.photos == ADDED_PHOTOS:
            return pictures.photos.added()
        return [card for card in self._folder_photos if settings.photos and pictures.photos.read(card)]

    def lacks_photos(self, settings: Settings) -> bool:
        """Pictures then uses the drawings."""
        return bool(settings.photos) and len(self.photos(settings)) < pictures.DEAL

    def _draw(
        self, settings: Settings, board: WordList | None, seed: int, used: list[str], step: int
    ) -> Deal:
        variant, folder = choosing.variant(settings.game, settings.rules), open_folder(settings.language)
        mission = choosing.mission(settings.game, settings.turns, step)
        # The cards are public, so they come from another generator than the key.
        cards_rng, key_rng = random.Random(f"words {seed}"), random.Random(f"key {seed}")
        if variant.shows_pictures:
            has_photos = settings.photos and not self.lacks_photos(settings)
            pool = self.photos(settings) if has_photos else pictures.deck()
            named = {card: _picture(card, folder) for card in pool}
            shown = pictures.pick(
                pool, cards_rng, lambda it: named[it].names, [it for it in used if it in pool]
            )
            deal = variant.deal(tuple(str(number) for number in range(1, variant.size + 1)), key_rng, mission)
            return replace(deal, pictures=tuple(named[card] for card in shown))
        words = board or _words(settings, folder)
        sounds, cards = words.sounds_like, words.words
        if not board:
            cards = pick_words(
                cards, variant.size, cards_rng, folder.spelling.lexicon, used, sounds, words.in_every_deal
            )
        deal = variant.deal(cards, key_rng, mission)
        return replace(deal, sounds_like=tuple((word, sounds[word]) for word in cards if word in sounds))


def _picture(card: str, folder: Folder) -> Picture:
    names = folder.names_of(pictures.things(card))
    said = tuple(each[0] for each in names)
    return Picture(card, said, tuple(dict.fromkeys([*said, *(name for each in names for name in each)])))


def _words(settings: Settings, folder: Folder) -> WordList:
    for_children = settings.game == choosing.SMALL and settings.wordlists == (lists.DEFAULT,)
    names = folder.own_lists(("children",) if for_children else settings.wordlists)
    return lists.usable(names, settings.deal_short_lists, spare=folder.about.lists[lists.DEFAULT])[1]
