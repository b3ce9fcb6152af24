"""The game so far: each clue with its guesses, and each cover, penalty and time-out, in order."""

from dataclasses import dataclass, field

from voicecodenames.game.deal import Role, Team
from voicecodenames.game.views import PublicView
from voicecodenames.language.language import Say
from voicecodenames.screens.host import Table
from voicecodenames.screens.scenes.standing import clue_word, numeral


@dataclass(frozen=True)
class Chip:
    text: str
    role: Role
    label: str


@dataclass(frozen=True)
class LogEntry:
    team: str
    title: str
    is_clue: bool = False
    chips: list[Chip] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def log(say: Say, table: Table) -> list[LogEntry]:
    entries: list[LogEntry] = []
    latest = None  # a penalty need not end the guessing, so the clue in play may not be the last entry
    for event in table.game.history:
        if event.kind == "clue" and event.clue is not None:
            entries.append(latest := _clue(say, table, event.clue, event.team))
        elif event.kind == "sudden-death":
            entries.append(latest := LogEntry(Role.ASSASSIN, say("log.sudden-death")))
        elif event.kind != "guess":
            entries.append(LogEntry(event.team, say(f"log.{event.kind}", team=event.team)))
        if event.card and event.role:
            owner = latest if latest and event.kind == "guess" else entries[-1]
            owner.chips.append(
                Chip(_short_name(table.game, event.card), event.role, say(f"role.{event.role}"))
            )
    return entries


def _clue(say: Say, table: Table, place: int, team: Team) -> LogEntry:
    clue = table.game.clues[place]
    meant = ", ".join(_short_name(table.game, card) for card in clue.meant)
    return LogEntry(
        team,
        f"{clue_word(clue)}\N{NO-BREAK SPACE}{numeral(clue.number)}",
        is_clue=True,
        notes=(say("log.meant", cards=meant),) if meant else (),
        warnings=tuple(breach for breach in table.status.breaches[place : place + 1] if breach),
    )


def _short_name(view: PublicView, card: str) -> str:
    picture = view.pictures.get(card)
    return " ".join((card, *picture.things[:1])) if picture else card
