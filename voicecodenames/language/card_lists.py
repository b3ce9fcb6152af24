"""Tells a dictated list of cards from talk, and leaves out the words between the cards."""

from collections.abc import Sequence

from voicecodenames.language.clauses import Clauses, Cue
from voicecodenames.language.folder import WordLists
from voicecodenames.language.tokens import Token


def card_list(
    tokens: Sequence[Token], start: int, columns: int, words: WordLists, clauses: Clauses, typed: bool
) -> str | None:
    """The cards from `start` on, with commas where those can be trusted to part them. None for talk."""
    if typed and any(token.pause for token in tokens[start:-1]):
        return _text(tokens[start:], commas=True)
    cards: list[Token] = []
    at = start
    while at < len(tokens):
        slips = [end for end in range(at + 1, len(tokens)) if cards and clauses.spans(Cue.SLIP, at, end)]
        if slips:
            cards.pop()
        elif tokens[at].word not in words.between_cards:
            cards.append(tokens[at])
        at = max(slips, default=at + 1)
    # One card of a row may be misheard as "we", but a sentence is full of such words.
    small = [token.word for token in cards if token.word in words.grammar or token.word in words.numbers]
    joints = sum(word not in words.also_cards for word in small)
    verbs = sum(token.word in words.talking and not token.pause for token in cards[:-1])
    letters = sum(len(part) == 1 for token in cards for part in token.written.split("-"))
    spells = letters > 1 or any(token.word in words.before_letters for token in cards)
    if (spells and not typed) or 4 * joints + 2 * verbs >= len(cards):
        return None
    return _text(cards, commas=1 + sum(bool(token.pause) for token in cards[:-1]) == columns)


def _text(cards: Sequence[Token], commas: bool) -> str:
    return (
        " ".join(token.written + "," * (commas and bool(token.pause)) for token in cards).lower().rstrip(",")
    )
