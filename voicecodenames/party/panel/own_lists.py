"""The word lists on the panel, and the saving and deleting of the host's own."""

from collections.abc import Iterable
from pathlib import PurePath

from voicecodenames.errors import UserError
from voicecodenames.words import lists, saved
from voicecodenames.words.lists import BOARD_SIZE, WordList


def offered(named: Iterable[str]) -> list[str]:
    """`named` are from a flag or the settings: the only files that a page may tick."""
    own = (saved.PREFIX + name for name in saved.names())
    return list(dict.fromkeys([*lists.names(), *own, *named]))


def describe(name: str) -> dict[str, object]:
    own = name.removeprefix(saved.PREFIX) if name.startswith(saved.PREFIX) else None
    try:
        count, fault = len(lists.load(name).words), None
    except UserError as error:
        count, fault = 0, str(error)
    return {
        "id": name,
        "label": own or (name.capitalize() if name in lists.names() else PurePath(name).name),
        "count": count,
        "is_short": 0 < count < BOARD_SIZE,
        "own": own and saved.find(own),
        "fault": fault,
    }


def save(name: str, was: str, word_list: WordList) -> str:
    """`was` is the name that it had, or "" for a new one. Gives its name among the setting `wordlists`."""
    name, before = saved.tidy_name(name), saved.find(was)
    taken = saved.find(name)
    if name.lower() in lists.names() or taken not in (None, before):
        raise UserError(f"There is a list called {taken or name} already: give this one another name.")
    saved.save(name, word_list.cards())
    if before and not taken:
        saved.delete(before)
    return saved.PREFIX + name
