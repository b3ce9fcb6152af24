"""The table and the key in a terminal. Words go in as `Text`, so none of them is read as markup."""

import json
from collections.abc import Mapping

from rich.console import Console, Group
from rich.table import Table as Grid
from rich.text import Text

from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import Phase
from voicecodenames.game.views import PublicView
from voicecodenames.language.language import Language, Say
from voicecodenames.screens.host import Table

# Letters as well as colours: a Linux console has few symbols, and not every eye tells red from blue.
_MARKS = {Role.RED: "R", Role.BLUE: "B", Role.AGENT: "A", Role.BYSTANDER: "-", Role.ASSASSIN: "X"}
_STYLES = {
    Role.RED: "bold white on red",
    Role.BLUE: "bold white on blue",
    Role.AGENT: "bold white on green",
    Role.BYSTANDER: "black on white",
    Role.ASSASSIN: "black on yellow",
}


def _grid(view: PublicView, cells: list[Text], width: int) -> Grid:
    grid = Grid.grid(padding=(0, 1))
    widest = min(max(cell.cell_len for cell in cells), (width + 1) // view.columns - 1)
    for _ in range(view.columns):
        grid.add_column(width=widest, overflow="fold")
    for start in range(0, len(cells), view.columns):
        grid.add_row(*cells[start : start + view.columns])
    return grid


def _name(view: PublicView, card: str, between_things: str = "/") -> str:
    things = view.pictures[card].things if view.pictures else ()
    # The faces on which it is a bystander, while it is open on the other.
    marks = () if card in view.revealed else view.marks.get(card, ())
    shown = [between_things.join(things)] if things else []
    return " ".join([card.upper(), *shown, *(f"-{side[0]}" for side in marks)])


def _card(name: str, role: Role | None) -> Text:
    return Text(f"{_MARKS[role]} {name}", _STYLES[role]) if role else Text(f"  {name}")


def _standing(say: Say, view: PublicView) -> Text:
    counts = view.agents_left.items()
    left = ", ".join(str(n) if role is Role.AGENT else f"{say(f'terminal.{role}')} {n}" for role, n in counts)
    if view.winner:
        move = say("terminal.team-won", team=view.winner)
    elif view.over:
        move = say("terminal.won" if view.won else "terminal.lost")
    elif view.phase is Phase.SUDDEN_DEATH:
        move = say("headline.sudden-death")
    else:
        move = say("terminal.clue" if view.own_keys else "terminal.turn", team=view.team)
    if clue := view.clue:
        number = say("clue.unlimited") if clue.number == "unlimited" else clue.number
        move += f": {clue.word.upper()}{'?' if clue.doubtful else ''}, {number}"
    turns = "" if view.turns_left is None else " " + say("terminal.turns", n=view.turns_left)
    marks = " " + say("terminal.marks") if view.marks.keys() - view.revealed else ""
    return Text.assemble((f"{move}. {say('terminal.agents', left=left)}{turns}", "bold"), marks)


def board(say: Say, view: PublicView, width: int) -> Group:
    roles = view.key or view.revealed
    cells = [_card(_name(view, word, "\n    "), roles.get(word)) for word in view.words]
    return Group(_grid(view, cells, width), _standing(say, view))


def key(say: Say, view: PublicView, roles: Mapping[str, Role], width: int, side: Team | None = None) -> Group:
    """As a grid, or as a list by role where long words would not fit its columns."""
    cells = [
        Text(f"({word})", "dim") if word in view.revealed else _card(_name(view, word), roles[word])
        for word in view.words
    ]
    legend = "  ".join(
        f"{mark} {say(f'terminal.{role}')}" for role, mark in _MARKS.items() if role in roles.values()
    )
    whose = (
        say("terminal.key", team=side) if side and view.own_keys else say("terminal.starts", team=view.first)
    )
    heading = Text(f"{whose}.  {legend}")
    column = (width + 1) // view.columns - 1
    if max(cell.cell_len for cell in cells) <= column:
        return Group(heading, Text(), _grid(view, cells, width), Text(), _standing(say, view))
    agents = sorted(view.agents_left, key=lambda role: role is not view.first.agent)
    lists = [
        Text.assemble(
            (f"{_MARKS[role]} {say(f'terminal.{role}').upper()}", _STYLES[role]),
            " " + ", ".join(_name(view, word) for word in view.unguessed if roles[word] is role),
        )
        for role in (*agents, Role.ASSASSIN, Role.BYSTANDER)
    ]
    return Group(heading, *lists, _standing(say, view))


def _dictated(table: Table, width: int) -> Grid:
    doubts = dict(table.status.doubtful)
    words = (word for row in table.status.dictated or () for word in row)
    cells = [Text(f"{word.upper() or '.'}{'?' * (place in doubts)}") for place, word in enumerate(words)]
    return _grid(table.game, cells, width)


class TerminalLog:
    """For people: the board at each change, and every line that the referee says."""

    def __init__(self, language: Language, *, tips: bool = False) -> None:
        self._say, self._tips = language.say, [language.say("terminal.tips")] * tips
        # An old Windows console is coloured by calls of its own, which would overtake the queued text.
        self._console = Console(highlight=False, color_system=None if Console().legacy_windows else "auto")
        self._shown: object = None
        self._heard: str | None = None
        self._lines: list[str] = []

    def event(self, event: dict[str, object]) -> None:
        if event["event"] == "said":
            self._lines.append(str(event["text"]))
        elif event["event"] == "player":
            self._console.print(Text(f"{event['who']}: {event['text']}", "bold"))
        elif event["event"] == "ready":
            self._console.print(
                Text("\n".join([self._say("terminal.table", address=event["table"]), *self._tips])),
                soft_wrap=True,
            )

    def show(self, table: Table, language: Language) -> None:
        say = self._say = language.say
        if table.status.heard not in (None, self._heard):
            self._console.print(Text(f"{say('foot.heard')} {table.status.heard}", "dim"))
        shown = table.status.dictated or table.game
        if shown != self._shown:
            width = self._console.width
            self._console.print(
                Text(), _dictated(table, width) if table.status.dictated else board(say, table.game, width)
            )
        if self._lines:
            self._console.print(Text(f"{say('terminal.referee')} {' '.join(self._lines)}"))
        self._shown, self._heard, self._lines = shown, table.status.heard, []


class JsonLog:
    """For programs: a line for each public event."""

    def event(self, event: dict[str, object]) -> None:
        print(json.dumps(event), flush=True)

    def show(self, table: Table, language: Language) -> None:
        pass
