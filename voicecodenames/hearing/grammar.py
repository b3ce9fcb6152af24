"""The phrase table, filled in for one board and matched against recognized words."""

import functools
import itertools
import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from voicecodenames.hearing import talk
from voicecodenames.hearing.spoken import Words, spoken_words, ways_to_say
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.referee.phrases import (
    CARD_BY_PLACE,
    NUMBER_WORDS,
    NUMBERS,
    SEATS,
    Phrase,
    When,
    open_phrases,
    out_of_turn_phrases,
)
from voicecodenames.words.sounds import sound_alike

ANY_WORD, LETTERS, ANY_WORDS = "{clue}", "{letters}", "{words}"
FREE_SLOTS = (ANY_WORD, LETTERS, ANY_WORDS)

# Spellings that sound the same as a word of the phrases.
_ALSO_WRITTEN = {
    **{str(value): word for value, word in enumerate(NUMBER_WORDS)},
    **{"won": "one", "ate": "eight", "know": "no", "weight": "wait", "yup": "yep", "spelt": "spelled"},
    **{"umm": "um", "uhh": "uh", "ah": "uh", "its": "it's", "who's": "whose", "roe": "row"},
}
_NUMBER_ALSO_WRITTEN: dict[str, list[Words]] = {"four": [("for",)], "unlimited": [("and", "limited")]}


@dataclass(frozen=True)
class Match:
    command: Command
    bare: bool = False
    """It has no lead, so talk can easily sound like it."""
    out_of_turn: bool = False
    everyday: bool = False
    """It could as well be a scrap of talk."""


@dataclass
class _Node:
    edges: dict[str, "_Node"] = field(default_factory=dict)
    match: Match | None = None
    rank: int = 0
    slot: str = ""
    """The word or free slot that leads here."""


class Grammar:
    """What can be said at one moment of a game."""

    leniency = 0.0

    def __init__(self, listening: Listening) -> None:
        self.listening = listening
        self.sentences: list[tuple[Match, list[Words]]] = []
        """Each thing that can be said, with the spellings of it. Slots for free words are left in."""
        sounds_like = dict(listening.sounds_like)
        self._cards = {card: ways_to_say(card, sounds_like.get(card)) for card in listening.board}
        self.objections = _objections(listening)
        self._root = _Node()
        for phrase in open_phrases(listening):
            self._add(phrase, out_of_turn=False)
        for phrase in out_of_turn_phrases(listening):
            self._add(phrase, out_of_turn=True)

    def _fillings(self, part: str) -> Iterator[tuple[dict[str, Any], list[Words]]]:
        if part == "{card}":
            # A card's own spelling comes before another card's homophone.
            own = {spoken_words(card): card for card in self._cards}
            for card, ways in self._cards.items():
                yield {"word": card}, [way for way in ways if own.get(way, card) == card]
            for index, card in enumerate(self.listening.board):
                row, column = (NUMBER_WORDS[n + 1] for n in divmod(index, self.listening.columns))
                said = CARD_BY_PLACE.replace("{place}", "{}").format(row, column)
                yield {"word": card}, [tuple(said.split())]
        elif part == "{number}":
            for word, number in NUMBERS.items():
                yield {"number": number}, [(word,), *_NUMBER_ALSO_WRITTEN.get(word, [])]
        elif part == "{place}":
            for place in range(1, 6):
                alike = {2: [("to",), ("too",)], 4: [("for",)]}.get(place, [])
                yield {"number": place}, [(NUMBER_WORDS[place],), *alike]
        elif part == "{seat}":
            for said, seat in SEATS.items():
                yield {"word": seat}, [tuple(said.split()), tuple(_split_spymaster(said).split())]
        elif part == "for":
            yield {}, [("for",), ("four",)]
        else:
            yield {}, [(part,), tuple(_split_spymaster(part).split())]

    def _add(self, phrase: Phrase, out_of_turn: bool) -> None:
        bare = phrase.when is When.BARE_CLUE or phrase.text == "{card}"
        for parts in itertools.product(*map(self._fillings, phrase.text.split())):
            slots = {name: value for filled, _ in parts for name, value in filled.items()}
            match = Match(Command(phrase.act, **slots), bare, out_of_turn)
            ways = list(
                dict.fromkeys(sum(way, ()) for way in itertools.product(*(ways for _, ways in parts)))
            )
            self.sentences.append((match, ways))
            for way in ways:
                node = self._root
                for word in way:
                    node = node.edges.setdefault(word, _Node(slot=word))
                if node.match is None:
                    node.match, node.rank = match, len(self.sentences)

    def _walk(self, words: Words) -> list[tuple[_Node, Words]]:
        """Where the words can lead, each time with those that fell into a free slot."""
        places: list[tuple[_Node, Words]] = [(self._root, ())]
        for written in words:
            word, after = _ALSO_WRITTEN.get(written, written), []
            for node, free in places:
                after += [
                    (node.edges[key], free) for key in dict.fromkeys((written, word)) if key in node.edges
                ]
                skipped = talk.OPENERS if node is self._root else () if node.match or free else talk.LIKE_UM
                if word in talk.HESITATIONS or word in skipped:
                    after.append((node, free))
                elif node.match and word in talk.CLOSERS:
                    after.append((_Node(match=node.match, rank=node.rank), free))
                else:
                    slots = [node] if node.slot in (LETTERS, ANY_WORDS) else []
                    slots += [node.edges[slot] for slot in FREE_SLOTS if slot in node.edges]
                    after += [(slot, (*free, written)) for slot in slots if _fits(slot.slot, written)]
            places = after
        return places

    def match(self, words: Words) -> Match | None:
        """The command that the words make, all of them."""
        for attempt in (words, _without_repeats(words)):
            for node, free in sorted(self._walk(attempt), key=lambda place: place[0].rank):
                if node.match and (match := _filled(node.match, free)):
                    return match
        return Match(Command(Act.NO)) if self._objects(words) else None

    def _objects(self, words: Words) -> bool:
        skipped = talk.HESITATIONS | talk.OPENERS | {"oh", "hey"}
        objecting = [
            _ALSO_WRITTEN.get(word, word) in self.objections for word in words if word not in skipped
        ]
        about = self.listening.about
        if self.listening.objectable and not (about and about.act is Act.CLUE):
            return any(objecting[:1]) or sum(objecting) > 1  # "Wait, I meant the other one."
        return bool(objecting) and all(objecting)  # after a clue, "No idea" is only talk

    def following(self, words: Words) -> set[str]:
        """The words and free slots that can come next in a phrase."""
        nodes = [node for node, _ in self._walk(words)]
        repeating = {node.slot for node in nodes if node.slot in (LETTERS, ANY_WORDS)}
        return repeating.union(*(node.edges for node in nodes))

    def begins(self, words: Words) -> bool:
        """Whether the words are the start of a phrase, and no more."""
        return any(
            node.edges and not (free and free[0] in talk.GRAMMAR_WORDS) for node, free in self._walk(words)
        )

    def misfits(self, words: Words) -> bool:
        """Whether the words would be a move with a lead, if one of them were a card or a number."""
        if not self.has_lead(words):
            return False
        last = len(words) - 1
        card = next(iter(self._cards.values()), [])[:1]
        mended = [(*words[:last], "two"), (*words[:last], "resume")]
        for at in (0, last):
            mended += [
                words[:at] + way + words[at + 1 :] for way in card if words[at] not in talk.GRAMMAR_WORDS
            ]
        return any((match := self.match(way)) and not match.bare and not match.out_of_turn for way in mended)

    def nearly_a_move(self, words: Words) -> bool:
        """Whether the words have a lead, and at most a stray word or two beside what a move needs."""
        return (
            len(words) <= 5
            and not talk.is_near_miss(words)
            and (self.has_lead(words) or self.has_lead(words[1:]))
        )

    def has_lead(self, words: Words) -> bool:
        """Whether the words open as a command does, whatever follows."""
        said = tuple(word for word in words if word not in talk.OPENERS | talk.HESITATIONS)
        opening = any(node.edges and not free for node, free in self._walk(said[:2])) and len(said) > 1
        return opening or "referee" in said[:1] or said[-2:] == ("final", "answer")

    @functools.cached_property
    def _endings(self) -> set[Words]:
        ways = (way for match, ways in self.sentences if not match.out_of_turn for way in ways)
        return {way[start:] for way in ways for start in range(1, len(way))}

    def completes(self, words: Words) -> bool:
        """Whether the words could be the rest of a phrase, or a hesitation in it."""
        said = tuple(word for word in words if word not in talk.HESITATIONS | talk.CLOSERS)
        return bool(words) and (not said or said in self._endings)

    def ends_like_a_command(self, words: Words) -> bool:
        ends = (words[start:] for start in range(max(0, len(words) - 7), len(words)))
        return any(self.has_lead(end) or self.match(end) for end in ends) or self.may_end_a_clue(words)

    def may_end_a_clue(self, words: Words) -> bool:
        numbers = (*NUMBERS, "to", "too", "for")
        return self.listening.stage is Stage.CLUE and any(word in numbers for word in words[1:][-1:])

    def may_go_on(self, words: Words) -> bool:
        """Whether a command could grow into another, as "ocean four" can into "ocean for two"."""
        return any(
            (node.edges and len(words) > 1) or node.slot in (LETTERS, ANY_WORDS)
            for node, _ in self._walk(words)
        )

    def unknown_cards(self, knows: Callable[[Words], bool]) -> frozenset[str]:
        return frozenset(card for card, ways in self._cards.items() if not any(map(knows, ways)))


class OverNarration(Grammar):
    """While the referee speaks, only an objection that isn't a word of its own line counts."""

    def __init__(self, listening: Listening, line: str, overrun: bool = False) -> None:
        """`overrun`: a voice went on after the line, so someone did speak over it."""
        self.listening = listening
        self.line = spoken_words(line)
        self.objections = _objections(listening)
        confusable = any(sound_alike(word, other) for word in self.line for other in self.objections)
        self.leniency = 2.5 * (overrun - confusable)
        """Nats in favour of an objection."""
        self._cards, self._root = {}, _Node()
        self.sentences = [(Match(Command(Act.NO)), [(word,)]) for word in sorted(self.objections)]

    def match(self, words: Words) -> Match | None:
        heard, own = ([_ALSO_WRITTEN.get(word, word) for word in said] for said in (words, self.line))
        return (
            self.sentences[0][0]
            if any(heard.count(word) > own.count(word) for word in self.objections)
            else None
        )

    def following(self, words: Words) -> set[str]:
        return {*self.line, *self.objections}

    def is_line(self, words: Words) -> bool:
        return set(words) <= set(self.line)


def _objections(listening: Listening) -> set[str]:
    return {phrase.text for phrase in open_phrases(listening) if phrase.act is Act.NO}


def _split_spymaster(text: str) -> str:
    return text.replace("spymaster", "spy master")


def _fits(slot: str, word: str) -> bool:
    return word in string.ascii_lowercase and len(word) == 1 if slot == LETTERS else not word.isdigit()


def _filled(match: Match, free: Words) -> Match | None:
    if not free:
        return match
    command = match.command
    if command.act is Act.CLUE and match.bare and talk.everyday(free[0], command.number):
        if command.number in (1, 2, 3, 4):  # what the table talks about all night
            return None
        match = replace(match, everyday=True)
    if command.act is Act.CLUE and free[0] in talk.NEVER_CLUES:
        return None
    if command.act is Act.MEND and len(free) < 2:
        return None
    return replace(match, command=replace(command, word=(" " if command.act is Act.ROW else "").join(free)))


def _without_repeats(words: Words) -> Words:
    """Two people saying the same thing, or one saying it twice, give runs of words twice over."""
    for size in range(1, len(words) // 2 + 1):
        for start in range(len(words) - 2 * size + 1):
            if words[start : start + size] == words[start + size : start + 2 * size]:
                return _without_repeats(words[:start] + words[start + size :])
    return words
