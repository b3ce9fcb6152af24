"""A tap or a file changes an editor's text, and nothing else in it."""

import pytest

from voicecodenames.errors import UserError
from voicecodenames.language.language import Language
from voicecodenames.party.panel import edits
from voicecodenames.party.panel.typed import Typed


def listed(text, **answers):
    return Typed(text, answers, is_board=False)


def mended(text, place, word, sound=""):
    typed = listed(text)
    return edits.mend(typed, place, typed.read().cards[place].word, word, sound, Language())


@pytest.mark.parametrize(
    ("text", "place", "new", "after"),
    [
        ("# pets\n1. Cat\n2. Dog\n3. Emu\n", 1, ("hound",), "# pets\n1. Cat\n2. hound\n3. Emu\n"),
        ("Sea Lion; Lion; Emu", 1, ("tiger",), "Sea Lion; tiger; Emu"),
        ("Niamh\r\nEmu", 0, ("niamh", "neeve"), "Niamh = neeve\r\nEmu"),
        ("Niamh (sounds like knee)\nEmu", 0, ("niamh", ""), "niamh\nEmu"),
        ("Cat\nDog\nEmu", 1, ("Lima, Peru",), 'Cat\n"lima, peru"\nEmu'),
        ("Cat\nDog\nEmu", 0, ("name",), '"name"\nDog\nEmu'),
        ("Red Van\n- Dog\nEmu", 1, ("",), "Red Van\nEmu"),
        ("Cat, Dog, Emu", 1, ("",), "Cat, Emu"),
        ("Cat, Dog, Emu", 2, ("",), "Cat, Dog"),
        ('{"words": ["Cat", "Dog"]}', 1, ("dog", "dug"), "cat\ndog = dug\n"),
    ],
)
def test_a_mend_edits_its_own_place(text, place, new, after):
    assert mended(text, place, *new) == after


def test_a_mend_of_a_card_that_has_moved_is_refused():
    with pytest.raises(UserError, match="text has changed"):
        edits.mend(listed("emu\ncat"), 0, "cat", "lynx", "", Language())


@pytest.mark.parametrize("text", ["cat\ndog", "cat, dog", '["cat", "dog"]', "id,word\n7,cat\n9,dog"])
def test_a_files_cards_join_a_text_of_any_layout(text):
    file = listed("Full name,Phone\nNoor Khan,555 010 0001\nPavel,555 010 0002").read()
    cards = listed(edits.add(listed(text), file, Language())).read().cards
    assert [card.word for card in cards] == ["cat", "dog", "noor khan", "pavel"]
    assert "(column 2)" in edits.not_added(file, Language())


def test_a_files_faulty_line_is_not_lost():
    text = edits.add(listed("cat"), listed("dog\nNiamh =").read(), Language())
    assert [(it.text, it.may_keep) for it in listed(text).read().dropped] == [("niamh =", True)]
