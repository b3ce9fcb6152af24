"""The word lists on the panel, and the saving and deleting of the host's own."""

import hashlib
from collections.abc import Sequence
from pathlib import PurePath

from voicecodenames.errors import UserError, problem
from voicecodenames.language.language import Language
from voicecodenames.messages import Message
from voicecodenames.words import lists, saved
from voicecodenames.words.lists import BOARD_SIZE, WordList


def offered(named: Sequence[str], language: Language) -> list[str]:
    """`named` are from a flag or the settings: the only files that a page may tick."""
    # Where a file's own name can't be read, the settings may still know it.
    ticked = [name.removeprefix(saved.PREFIX) for name in named if name.startswith(saved.PREFIX)]
    known = {saved.digest(name): name for name in ticked}
    own = (saved.PREFIX + known.get(saved.digest(name), name) for name in saved.names())
    return list(dict.fromkeys([*language.folder.about.lists, *own, *named]))


def describe(name: str, language: Language) -> dict[str, object]:
    own = name.removeprefix(saved.PREFIX) if name.startswith(saved.PREFIX) else None
    try:
        count, fault = len(lists.load(language.folder.own_lists([name])[0]).words), None
    except UserError as error:
        count, fault = 0, str(error)
    return {
        "id": name,
        "label": own
        or (language.say(f"option.list-{name}") if name in lists.names() else PurePath(name).name),
        "count": count,
        "is_short": 0 < count < BOARD_SIZE,
        "own": own and saved.find(own),
        "fault": fault,
    }


def opened(name: str) -> dict[str, str]:
    """For an editor, which gives `version` back when it saves."""
    text = lists.load(saved.PREFIX + name).text()
    return {"text": text, "version": hashlib.sha256(text.encode()).hexdigest()}


def save(name: str, was: str, version: str, word_list: WordList) -> tuple[str, bool]:
    """Gives its name among the setting `wordlists`, and whether it took the place of the list `was`.

    It never does if that holds something else than the editor was given.
    """
    name, before = saved.tidy_name(name), saved.find(was)
    taken = saved.find(name)
    is_renamed = saved.digest(name) != saved.digest(was)
    if name.lower() in lists.names() or (taken and is_renamed):
        raise problem("saved.taken", name=taken or name)
    obstacle = before and _why_it_stays(before, version)
    if obstacle and not is_renamed:
        raise problem("saved.keep-both", obstacle=obstacle)
    saved.save(name, word_list.cards())
    if before and is_renamed and not obstacle:
        saved.delete(before)
    return saved.PREFIX + name, bool(before and not obstacle)


def _why_it_stays(name: str, version: str) -> str | None:
    try:
        is_as_opened = opened(name)["version"] == version
    except UserError:
        return Message("saved.unopened", name=name)
    return None if is_as_opened else Message("saved.changed", name=name)
