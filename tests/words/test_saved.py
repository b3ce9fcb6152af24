"""The files of the host's own lists."""

import shutil
from pathlib import Path

import pytest

from voicecodenames.errors import UserError
from voicecodenames.language.language import Language
from voicecodenames.party.panel import own_lists
from voicecodenames.words import saved
from voicecodenames.words.lists import WordList
from voicecodenames.words.reader.reading import Card

RELEASED = Path(__file__).parents[1] / "store" / "samples" / "home-47bb7a6" / "lists"
OLD = b'{"format": 1, "name": "Ours"}\n'
FAULTS = {
    "empty": (".json", b"", "damaged"),
    "nulls": (".json", b'{"format":2,"name":"Ours","cards":[[null,null]]}', "damaged"),
    "brackets": (".json", b'{"format":2,"name":"Ours","cards":' + b"[" * 50_000, "damaged"),
    "newer": (".json", b'{"format":3,"name":"Ours","decks":[]}', "newer"),
    "unreadable": (".json", None, "can't read"),
    "old, cut": (".jsonl", OLD + b'["cat", ""]\n["do', "damaged"),
    "old, no cards": (".jsonl", OLD, "damaged"),
    "old, nulls": (".jsonl", OLD + b"[null, null]\n", "damaged"),
    "old, brackets": (".jsonl", b"[" * 50_000 + b"\n", "damaged"),
    "old, newer": (".jsonl", b'{"format": 7, "name": "Ours"}\n["cat", ""]\n', "newer"),
}


def test_a_list_of_format_1_opens_whole_and_is_saved_as_format_2(home):
    shutil.copytree(RELEASED, home / "lists")
    cards = [Card("siobhan", "shove on"), Card("ice cream")]
    assert (saved.names(), saved.load("família")) == (["Família"], cards)
    saved.save("Família", cards[::-1])
    assert [file.suffix for file in (home / "lists").iterdir()] == [".json"]
    assert saved.load("Família") == cards[::-1]


def test_no_cut_goes_unnoticed(home):
    saved.save("Ours", [Card("cat"), Card("dog")])
    (file,) = (home / "lists").iterdir()
    whole = file.read_bytes()
    for length in range(len(whole)):
        file.write_bytes(whole[:length])
        (name,) = saved.names()
        with pytest.raises(UserError, match="damaged"):
            saved.load(name)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_list_that_cannot_be_opened_is_offered_with_its_reason_and_left_alone(home, fault):
    suffix, content, reason = FAULTS[fault]
    file = home / "lists" / f"{saved.digest('Ours')}{suffix}"
    file.parent.mkdir()
    file.mkdir() if content is None else file.write_bytes(content)  # no permission stops root
    for ticked in ([], ["saved:Ours"]):
        (name,) = (it for it in own_lists.offered(ticked, Language()) if it.startswith(saved.PREFIX))
        assert reason in own_lists.describe(name, Language())["fault"]
    for was in ("", "Ours"):
        with pytest.raises(UserError, match="another name"):
            own_lists.save("Ours", was, "", WordList(("emu",)))
    assert own_lists.save("New", "Ours", "", WordList(("emu",))) == ("saved:New", False)
    assert file.is_dir() if content is None else file.read_bytes() == content
