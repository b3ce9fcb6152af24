"""Every language's folder has all that the first one has, and no page has words of its own."""

import re
from html.parser import HTMLParser
from pathlib import Path
from string import Formatter

import pytest

import voicecodenames
from tests.support.playing import of_kind, play
from voicecodenames.language.general import GeneralSpelling
from voicecodenames.language.language import Language
from voicecodenames.language.topics import examples
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.resources import FIRST_LANGUAGE, language_file, languages
from voicecodenames.words import lists

PACKAGE = Path(voicecodenames.__file__).parent
OTHERS = [code for code in languages() if code != FIRST_LANGUAGE]
# Their keys are the language's own words.
FREE = {"rules", "also_written", "also_typed", "numbers", "long_numbers", "misheard_numbers", "letters"}
FREE |= {"echoed", "joints"}
GIVEN_WITH = {"team": {"other_team", "other"}, "card": {"brief", "shown"}, "shown": {"card", "brief"}}


def entries(table, above=()):
    """Each key's path, with its text. A line's variants and counts are one entry."""
    for name, value in table.items():
        is_by_count = isinstance(value, dict) and any(key.isdigit() or key == "unlimited" for key in value)
        if isinstance(value, dict) and not (is_by_count and above):
            yield from entries(value, (*above, name))
        else:
            yield (*above, name), value


def slots(value):
    if isinstance(value, str):
        return {slot for _, slot, _, _ in Formatter().parse(value) if slot}
    return {slot for each in (value.values() if isinstance(value, dict) else value) for slot in slots(each)}


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize("file", ["lines", "screens", "messages"])
def test_it_has_every_line_and_uses_only_slots_that_are_given(code, file):
    first, own = (dict(entries(language_file(it, file))) for it in (FIRST_LANGUAGE, code))
    assert sorted(map(".".join, first.keys() - own.keys())) == []
    for key in (key for key in first if key[0] != "forms"):
        given = slots(first[key]) | {"say", "n"}
        assert slots(own[key]) <= given.union(*(GIVEN_WITH.get(slot, ()) for slot in given)), key


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize(
    "file", ["clauses", "demo", "language", "phrases", "things", "topics", "usual", "words"]
)
def test_it_has_every_key(code, file):
    def keys(language):
        found = dict(entries(language_file(language, file)))
        fixed = (key for key in found if (file == "topics" or key[0] not in FREE))
        return {key[:2] for key in fixed if (file, key[0]) != ("language", "lists")}

    assert sorted(map(".".join, keys(FIRST_LANGUAGE) - keys(code))) == []


@pytest.mark.parametrize("code", languages())
def test_what_it_teaches_is_understood(code):
    language = Language(code)
    taught, sample = (language.folder.read("phrases")[it] for it in ("taught", "examples"))
    board = (sample["card"], *taught["mend-card"].split()[-3:-2])
    now = Listening(Stage.GUESS, board, mendable=True, may_cover=True, guests=("Eva",))
    moments = {Act.CLUE: Listening(Stage.CLUE, board), Act.YES: Listening(Stage.GUESS, board, asking=True)}
    moments |= {Act.NO: moments[Act.YES]}
    for act in set(map(Act, taught)) - {Act.MEND_ROW}:
        said = language.phrases.taught(act, **{"word": "Ana"} if act is Act.GUEST_JOINED else {})
        heard = language.understand(said, moments.get(act, now))
        assert heard and heard.command.act is act, said


@pytest.mark.parametrize("code", languages())
def test_each_of_its_topics_has_an_answer_and_its_lists_make_a_deal(code):
    language = Language(code)
    for command in set(examples(language.folder.read("topics")).values()):
        rules = language.lines.tables["rule"]
        assert command != Command(Act.ASK_RULES, command.word) or {command.word, f"{command.word}-on"} & set(
            rules
        )
    assert {lists.DEFAULT, "children"} <= set(language.folder.about.lists)
    for name in language.folder.about.lists.values():
        words = lists.load(name).words
        assert len({language.folder.spelling.plain(word) for word in words}) == len(words) >= 25


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize(
    "game", [(), ("--players", 2), ("--players", 3), ("--game", "duet"), ("--game", "pictures")], ids=str
)
def test_the_referee_says_no_word_that_is_not_in_its_folder(code, game):
    """The code's own names, such as a colour's, must not show through a slot."""
    language = Language(code)
    taught, sample = (language.folder.read("phrases")[it] for it in ("taught", "examples"))
    flags = ["--language", code, "--seed", 1, "--guests", "Ana, Eva, Leo, Max", *game]
    board = of_kind(play(*flags), "dealt")[0]["words"]
    questions = [
        language.phrases.taught(Act(act)) for act in taught if re.match("ask-|score|turn|repeat", act)
    ]
    turns = [(language.phrases.taught(Act.CLUE), language.phrases.taught(Act.GUESS, card=it)) for it in board]
    typed = [line for turn in turns for line in (*turn, language.phrases.taught(Act.SCORE))]
    typed += [*questions, language.phrases.taught(Act.SHOW_KEY), language.phrases.taught(Act.END_EVENING)]
    events = play(*flags, typed=[*typed[:5], *questions, *typed[5:]])
    texts = [text for file in ("lines", "things") for _, text in entries(language_file(code, file))]
    own = re.sub(r"\{[\w:-]*\}", "", str([*texts, *taught.values(), *sample.values(), *board, flags[5]]))
    said = " ".join(event["text"] for event in of_kind(events, "said"))
    assert of_kind(events, "revealed")
    assert set(re.findall(r"[^\W\d]{2,}", said.lower())) - set(re.findall(r"\w+", own.lower())) == set()


def test_letters_of_other_alphabets_stay_in_their_words():
    german = GeneralSpelling("de", language_file("es", "forms") | {"own_letters": "äöü"})
    assert german.written_words("Fünf, 5") == ("fünf", "5") and german.spoken_words("5") == ("fünf",)
    assert german.plain("Straße") == german.plain("STRASSE")


class _Texts(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_data(self, data):
        self.found.append(data)

    def handle_starttag(self, _, attributes):
        self.found += [it for name, it in attributes if name in ("aria-label", "title", "placeholder", "alt")]


@pytest.mark.parametrize(
    "page", sorted(PACKAGE.glob("screens/pages/*/index.html")), ids=lambda it: it.parent.name
)
def test_no_page_has_text_of_its_own(page):
    texts = _Texts()
    texts.feed(re.sub(r"\{\{.*?\}\}", "", page.read_text(encoding="utf-8")))
    assert [text for text in texts.found if re.search("[A-Za-z]{2}", text)] == []


def test_no_script_has_text_of_its_own():
    """A sentence or a label is a string with a capitalised word in it, or with two plain words in a row."""
    no_text = {"Enter", "Escape", "Tab", "Home", "End", "700 1em Archivo", "next deal"}
    found = []
    for file in PACKAGE.glob("screens/pages/*/*.js"):
        code = re.sub(r"/\*.*?\*/|(?<![:\w])//[^\n]*", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)
        for _, text in re.findall(r"""(["`])((?:\\.|(?!\1)[^\\\n])*)\1""", code):
            text = re.sub(r"\$\{.*?\}", "", text)
            if text not in no_text and re.search(
                r"(^| )[A-Z][a-z]+\b|(^| )[a-z]{2,} [a-z]{2,}\b(?![-(])", text
            ):
                found.append((file.name, text))
    assert [it for it in found if it[0] != "old-browser.js"] == []  # which has only styles
