"""Why the rules refuse a move. A language's lines word each reason, under [refused]."""

from enum import StrEnum


class Refusal(StrEnum):
    BAD_NUMBER = "bad-number"
    NO_CLUE = "no-clue"
    CLUE_AWAITED = "clue-awaited"
    GUESS_AWAITED = "guess-awaited"
    COVER_AWAITED = "cover-awaited"
    GAME_OVER = "game-over"
    CLUE_STANDS = "clue-stands"
    GUESS_OWED = "guess-owed"
    NO_PENALTIES = "no-penalties"
    NO_COVER_DUE = "no-cover-due"
    NO_SUCH_CARD = "no-such-card"
    ALREADY_TURNED = "already-turned"
    KEY_SECRET = "key-secret"
    KEY_SHOWN = "key-shown"
    NOTHING_TO_UNDO = "nothing-to-undo"


class IllegalMove(Exception):
    def __init__(self, reason: Refusal, card: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.card = card
