"""What the manual names exists, and what it tells guests to say is understood."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.playing import run
from voicecodenames.cli import COMMANDS
from voicecodenames.language.language import Language
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.store.schema import SCHEMA

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOR_HOSTS = [page for page in PAGES if page.parent.name != "developer"]
NOT_COMMANDS = {
    "Should we guess whale?",
    "My clue is",
    "Whale is red",
    "Who is playing?",
    "Clues must start “My clue is”",
}
"""Talk, a sentence's beginning, and the referee's and the screens' own words."""


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_the_page_of_commands_has_every_flag_of_play_and_no_other():
    helps = {command: set(re.findall(r"--[a-z-]+", run(command, "--help").stdout)) for command in COMMANDS}
    named = set(re.findall(r"--[a-z][a-z-]+", (ROOT / "docs/commands.md").read_text(encoding="utf-8")))
    assert helps["play"] <= named <= set().union(*helps.values()) | {"--batch"}


def test_the_page_of_settings_has_every_setting_and_no_other():
    table = (
        (ROOT / "docs/settings.md").read_text(encoding="utf-8").partition("| Name |")[2].partition("\n\n")[0]
    )
    named = {name for row in table.splitlines()[2:] for name in re.findall(r"`(\w+)`", row.split("|")[1])}
    assert named == {*SCHEMA, "format"}


@pytest.mark.parametrize("page", FOR_HOSTS, ids=lambda page: page.name)
def test_every_call_that_a_host_is_shown_is_understood(page, phrases):
    board, guests = ("whale", "ship", "lantern", "goat"), ("Ana", "Ben", "Cy", "Di")
    things = Listening(Stage.GUESS, tuple(map(str, range(1, 21))))
    words = Listening(Stage.GUESS, board, guests=guests, mendable=True, may_cover=True, clue="ocean")
    for call in re.findall(r'"(Referee, [^"…]+)"', " ".join(page.read_text(encoding="utf-8").split())):
        heard = phrases.understand(call, things if "card seven" in call else words)
        assert heard.command.act is not Act.UNCLEAR, call
        assert heard.command.act is not Act.ASK_NOTHING or "don't" in call, call


def test_every_call_in_spanish_is_understood():
    text = " ".join(" ".join(page.read_text(encoding="utf-8") for page in FOR_HOSTS).split())
    calls, spanish = re.findall(r'"(Árbitro, [^"…]+)"', text), Language("es")
    assert calls
    for call in calls:
        assert spanish.understand(call, Listening(Stage.GUESS, ())).command.act is not Act.UNCLEAR, call


def test_every_move_in_the_tables_of_examples_is_understood(phrases):
    moments = [
        Listening(Stage.CLUE, ("whale", "ship")),
        Listening(Stage.GUESS, ("whale", "ship"), about=Command(Act.GUESS, "whale"), objectable=True),
        Listening(Stage.GUESS, ("whale", "ship", *"abcdefgh"), on_a_run=True),
    ]
    rows = [row for page in FOR_HOSTS for row in page.read_text(encoding="utf-8").splitlines()]
    kinds = (
        "| Give a clue",
        "| Guess |",
        "| Stop a",
        "| End the turn",
        "| A decision",
        "| Maybe a",
        "| Half a",
    )
    examples = [
        it for row in rows if row.startswith(kinds) for it in re.findall('"([^"]+)"', row.split("|")[2])
    ]
    assert len(examples) > 12
    assert [it for it in examples if not any(phrases.understand(it, now) for now in moments)] == []


def test_every_other_sentence_that_a_guest_is_shown_is_understood():
    board = ("whale", "ship", "goat", "castle", "ballena", *"abcdefghijklmnopqrst")
    guessing = Listening(Stage.GUESS, board, mendable=True, on_a_run=True, clue="ocean")
    moments = [
        guessing,
        replace(guessing, about=Command(Act.GUESS, "whale"), objectable=True),
        replace(guessing, asking=True),
        replace(guessing, sudden_death=True),
        Listening(Stage.CLUE, board),
        Listening(Stage.DICTATION, board),
        Listening(Stage.GUESS, tuple(map(str, range(1, 21))), things=(("1", "lighthouse"),)),
    ]
    text = " ".join(" ".join(page.read_text(encoding="utf-8") for page in FOR_HOSTS).split())
    quoted = set(re.findall(r'"([^"]+)"', re.sub(r"```.*?```|`.*?`", "", text)))
    examples = {it for it in quoted if it[0].isupper() and not it.startswith("Referee, ")}
    english, spanish = Language().phrases, Language("es").phrases

    def is_understood(example):
        heard = (it.understand(example, now) for it in (english, spanish) for now in moments)
        no_answer = (Act.UNCLEAR, Act.ROW, Act.NO_SUCH_CARD)  # while a board is dictated, any words are a row
        return any(it and it.command.act not in no_answer for it in heard)

    assert len(examples) > 30
    assert {it for it in examples if not is_understood(it)} == NOT_COMMANDS


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_flag_after_a_command_exists(page):
    text = page.read_text(encoding="utf-8")
    for command, rest in set(re.findall(r"(?:voicecodenames|script/run) ([a-z]*)([^`\n]*--[^`\n]*)", text)):
        known = set(re.findall(r"--[a-z-]+", run(command or "play", "--help").stdout))
        assert set(re.findall(r"--[a-z-]+", rest)) <= known, rest
