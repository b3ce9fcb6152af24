"""The teams, and the evening's closing screen."""

from dataclasses import dataclass

from voicecodenames.game.deal import Team
from voicecodenames.language.language import Say
from voicecodenames.screens.host import Table


@dataclass(frozen=True)
class Lineup:
    team: Team
    title: str
    names: tuple[str, ...]
    spymaster: str | None


@dataclass(frozen=True)
class Goodnight:
    wins: tuple[tuple[str, str, str], ...]
    """Each a colour, a figure and its title."""
    best_clue: str | None
    best_clue_note: str
    spymasters: tuple[tuple[str, str], ...]
    """Each name with its agents a clue."""


def lineups(say: Say, table: Table) -> tuple[Lineup, ...]:
    sides = table.game.sides if table.teams.guests else ()
    return tuple(Lineup(it, say(f"team.{it}"), table.teams.of(it), table.spymasters.get(it)) for it in sides)


def goodnight(say: Say, table: Table) -> Goodnight | None:
    if not (story := table.story):
        return None
    wins = [(str(team), str(count), say(f"team.{team}")) for team, count in story.wins.items()]
    if story.played_together:
        together = "agent", f"{story.won_together}/{story.played_together}", say("night.together")
        wins = [*wins * any(story.wins.values()), together]
    best = story.best
    note = say("night.found-by" if best.by else "night.found", n=best.agents, name=best.by) if best else ""
    means = tuple((name, f"{mean:.1f}") for name, mean in story.agents_a_clue.items())
    return Goodnight(tuple(wins), best.clue.word if best else None, note, means)
