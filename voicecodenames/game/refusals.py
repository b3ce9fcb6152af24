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
    PENALISED = "penalised"
    ONE_TEAM = "one-team"
    START_DEALT = "start-dealt"
    NOT_A_KEY = "not-a-key"
    FACES_DIFFER = "faces-differ"
    BEGUN = "begun"
    OTHER_SIDES_CLUE = "other-sides-clue"
    OTHER_SIDES_GUESS = "other-sides-guess"
    SIDE_NEEDED = "side-needed"
    KNOWN_BYSTANDER = "known-bystander"
    SUDDEN_DEATH = "sudden-death"
    NO_COVER_DUE = "no-cover-due"
    NO_SUCH_CARD = "no-such-card"
    ALREADY_TURNED = "already-turned"
    CARD_TWICE = "card-twice"
    NO_WORDS = "no-words"
    KEY_SECRET = "key-secret"
    KEY_SHOWN = "key-shown"
    NOTHING_TO_UNDO = "nothing-to-undo"


class IllegalMove(Exception):
    def __init__(self, reason: Refusal, card: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.card = card
