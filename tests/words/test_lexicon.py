import gzip

import pytest

from voicecodenames.language.en.lexicon import english
from voicecodenames.language.en.table import DATA, Table


@pytest.mark.parametrize("name", ["sounds", "commonness", "forms"])
def test_a_table_finds_its_rows_and_carries_its_licences(name):
    table = Table(name)
    rows = list(table.rows())
    for word, value in (*rows[:3], *rows[::499], *rows[-3:]):
        assert table.get(word) == value
    assert [table.get(word) for word in ("", "\t", "whale\n", "zzzzzzzz", "кот")] == [""] * 5
    with gzip.open(DATA / f"{name}.tsv.gz", "rt") as file:
        assert "CC BY-SA" in file.read(1000)


def test_pronunciations():
    assert english().pronunciations("Knight") == (("N", "AY", "T"),)
    assert set(english().pronunciations("read")) == {("R", "EH", "D"), ("R", "IY", "D")}
    assert english().pronunciations("ice cream") == (("AY", "S", "K", "R", "IY", "M"),)
    assert english().pronunciations("café") == english().pronunciations("cafe") != ()
    assert english().pronunciations("zorblax") == english().pronunciations("ice zorblax") == ()


def test_homophones():
    assert english().sound_the_same("knight", "night")
    assert english().sound_the_same("zorblax", "Zorblax")
    assert not english().sound_the_same("knight", "light")
    assert not english().sound_the_same("zorblax", "zorblex")
    assert english().homophones("two")[:2] == ("to", "too")
    assert english().homophones("zorblax") == ()


def test_commonness():
    commonness = english().commonness
    assert commonness("the") > commonness("whale") > commonness("strudel") > commonness("zorblax") == 0
    common = [word for word, _ in english().common_words(1000)]
    assert len(set(common)) == 1000 and common[0] == "the"
    assert common == sorted(common, key=commonness, reverse=True)
