"""Word lists and boards: the project's own, and people's."""

import functools
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from voicecodenames.errors import UserError, problem
from voicecodenames.messages import Message, printable
from voicecodenames.resources import languages, shipped
from voicecodenames.store.settings import DEFAULT_LIST
from voicecodenames.textfile import MOST_BYTES, read_file
from voicecodenames.words import reader, saved
from voicecodenames.words.reader import tables
from voicecodenames.words.reader.cards import written
from voicecodenames.words.reader.reading import BOARD_SIZE as BOARD_SIZE
from voicecodenames.words.reader.reading import Card, Reading, Unreadable

Tell = Callable[[str], None]
"""Is given a line for each thing that was left out of a file, or assumed about it."""

DEFAULT = DEFAULT_LIST
_MOST_TOLD = 30


@dataclass(frozen=True)
class WordList:
    words: tuple[str, ...]
    sounds_like: dict[str, str] = field(default_factory=dict)
    """For some of the words, a spelling that shows how they are said."""
    in_every_deal: tuple[str, ...] = ()

    @classmethod
    def of(cls, cards: list[Card]) -> "WordList":
        words = dict.fromkeys(card.word for card in cards)
        return cls(tuple(words), {card.word: card.sounds_like for card in cards if card.sounds_like})

    def cards(self) -> list[Card]:
        return [Card(word, self.sounds_like.get(word, "")) for word in self.words]

    def text(self) -> str:
        return as_text(self.cards())


def as_text(cards: list[Card]) -> str:
    """One card a line, which reads as these cards again."""
    lines = [written(card) for card in cards]
    # The first card must not be taken for a heading.
    if lines and (tables.WORD_HEADING.fullmatch(lines[0]) or tables.TITLE.fullmatch(lines[0])):
        lines.insert(0, "word")
    elif lines and tables.LIKE_A_HEADING.fullmatch(lines[0]):
        lines[0] = f'"{lines[0]}"'
    return "".join(f"{line}\n" for line in lines)


def names() -> list[str]:
    """The project's own lists, the default first."""
    found = [path.stem for path in shipped("wordlists").glob("*.txt")]
    return sorted(found, key=lambda name: (name != DEFAULT, name))


@functools.cache
def _shipped() -> set[str]:
    """With those of the other languages, such as es/classic."""
    return {name for about in languages().values() for name in about["lists"].values()} | set(names())


def lasting_name(name_or_path: str) -> str:
    """One that means the same list from any folder."""
    if name_or_path.lower() in names():
        return name_or_path.lower()
    path = os.path.expanduser(name_or_path)  # noqa: PTH111
    if os.path.lexists(path):
        return str(Path(path).absolute())
    return saved.PREFIX + name if (name := saved.find(name_or_path)) else name_or_path


def load(name_or_path: str, tell: Tell = lambda _: None) -> WordList:
    """One of `names()`, a saved list or a file. It may be too short for a deal, as it may be mixed."""
    if name_or_path.lower() in _shipped():
        lines = (shipped("wordlists") / f"{name_or_path.lower()}.txt").read_text("utf-8").splitlines()
        return WordList(tuple(line for line in lines if not line.startswith("#")))
    if name_or_path.startswith(saved.PREFIX):
        return WordList.of(saved.load(name_or_path.removeprefix(saved.PREFIX)))
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111 (Path's own raises for an unknown user)
    source = printable(name_or_path)
    if not os.path.lexists(path) or not name_or_path:
        known = ", ".join([*names(), *saved.names()])
        raise problem("words.no-list", name=source, known=known)
    cards = _read_file(path, source, tell, board=False)
    if not cards:
        raise problem("words.empty-file", name=source)
    return WordList.of(cards)


def mix(lists: Iterable[WordList]) -> WordList:
    lists = list(lists)
    words = dict.fromkeys(word for each in lists for word in each.words)
    return WordList(tuple(words), {word: sound for each in lists for word, sound in each.sounds_like.items()})


def pool(names_or_paths: Iterable[str], deal_short_lists: bool, tell: Tell = lambda _: None) -> WordList:
    """What deals are drawn from. Raises UserError unless the lists make a deal."""
    return _pooled([load(name, tell) for name in names_or_paths], deal_short_lists)


def usable(
    names_or_paths: Iterable[str], deal_short_lists: bool, tell: Tell = lambda _: None, spare: str = DEFAULT
) -> tuple[tuple[str, ...], WordList]:
    """Like `pool`, with the lists that it is of. One that has gone or shrunk must not stop the game."""
    found = {}
    for name in (wanted := list(names_or_paths)):
        try:
            found[name] = load(name, tell)
        except UserError as error:
            tell(str(error))
    try:
        return tuple(found), _pooled(list(found.values()), deal_short_lists)
    except UserError as error:
        if len(found) == len(wanted):
            tell(str(error))
        found[spare] = load(spare)
        return tuple(found), _pooled(list(found.values()), deal_short_lists)


def _pooled(lists: list[WordList], deal_short_lists: bool) -> WordList:
    mixed = mix(lists)
    if (count := len(mixed.words)) < BOARD_SIZE:
        raise problem("words.too-few", n=len(lists), needed=BOARD_SIZE, count=count)
    short = [each for each in lists if deal_short_lists and len(each.words) < BOARD_SIZE]
    return replace(mixed, in_every_deal=mix(short).words)


def read_board(path: str | Path, tell: Tell = lambda _: None) -> WordList:
    return as_board(_read_file(Path(path), printable(path), tell, board=True), printable(path))


def as_board(cards: list[Card], subject: str) -> WordList:
    seen: dict[str, Card] = {}
    for card in cards:
        if (first := seen.setdefault(card.word, card)) is not card:
            where = Message("words.lines", n=len({first.line, card.line}), first=first.line, last=card.line)
            raise problem("words.twice", name=subject, word=card.word, where=where)
    if (count := len(cards)) != BOARD_SIZE:
        cure = Message("words.add" if count < BOARD_SIZE else "words.remove", n=abs(BOARD_SIZE - count))
        raise problem(
            "words.no-board", name=subject, n=count, needed=BOARD_SIZE, cure=cure, odd=_odd_line(cards)
        )
    return WordList.of(cards)


def _odd_line(cards: list[Card]) -> str:
    """Points at the one line of a board that is unlike the rest."""
    lines = Counter(card.line for card in cards)
    widths = Counter(lines.values())
    odd = [line for line, width in lines.items() if len(lines) > 2 and widths[width] == 1]
    return Message("words.odd-line", line=odd[0], n=lines[odd[0]]) if len(odd) == 1 else ""


def read(
    text: str, source: str, answers: Mapping[str, str], *, board: bool, with_repeats: bool = False
) -> Reading:
    """A list's repeats are dropped unless asked for, and a board's are left to be refused."""
    if len(text) > MOST_BYTES:
        raise problem("file.too-large", name=Message("subject.that"))
    try:
        reading = reader.read(text, board=board, answers=answers, long_cards=_long_cards())
    except Unreadable as error:
        raise problem("words.at-line", line=error.line, name=source, fault=str(error)) from None
    if not (board or with_repeats):
        firsts: dict[str, Card] = {}
        for card in reading.cards:
            if (first := firsts.setdefault(card.word, card)) is not card:
                reading.drop(card.line, card.word, Message("left-out.repeat", line=first.line))
                firsts[card.word] = replace(first, sounds_like=card.sounds_like or first.sounds_like)
        reading.cards = list(firsts.values())
    reading.dropped.sort(key=lambda dropped: dropped.line)
    return reading


def _read_file(path: Path, source: str, tell: Tell, *, board: bool) -> list[Card]:
    """Nobody can be asked here, so an open question is refused with its cure."""
    text, warning = read_file(path)
    reading = read(text, source, {}, board=board)
    questions = reading.questions.values()
    refusals: list[tuple[int, str]] = [
        (each.line, Message("words.with-cure", doubt=each.doubt, cure=each.cure))
        for each in reading.open_questions
    ]
    refusals += [(each.line, each.why) for each in reading.dropped if each.is_fault]
    for line, refusal in refusals[:1]:
        raise problem("words.at-line", line=line, name=source, fault=refusal)
    odd = [card.word for card in reading.cards if not card.word.isascii()] if warning else []
    remarks = [f"{warning} It gave {', '.join(odd[:5])}."] if odd else []
    remarks += [
        f"Line {each.line} of {source} {each.doubt}; taken as: {each.answer}. If not, {each.cure}."
        for each in questions
    ]
    # A comment with a space after its mark can't have been meant for a card.
    dropped = [each for each in reading.dropped if not each.text.startswith("# ")]
    remarks += [
        f'Line {each.line} of {source}: left out "{each.text[:60]}" ({each.why}).' for each in dropped
    ]
    if remarks:
        more = [f"And {len(remarks) - _MOST_TOLD} more."] * (len(remarks) > _MOST_TOLD)
        tell("\n".join(map(printable, remarks[:_MOST_TOLD] + more)))
    return reading.cards


@functools.cache
def _long_cards() -> frozenset[str]:
    return frozenset(word for name in names() for word in load(name).words if " " in word)
