"""What there is to tell of an evening. It is all worked out from the public views of its games."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from voicecodenames.evening.company import Match
from voicecodenames.evening.value import Evening
from voicecodenames.game.deal import Team
from voicecodenames.game.views import PublicClue


@dataclass(frozen=True)
class Given:
    clue: PublicClue
    agents: int
    by: str
    """A guest's name, or ""."""


@dataclass(frozen=True)
class Story:
    wins: dict[Team, int]
    """In games between two teams."""
    won_together: int
    played_together: int
    best: Given | None
    """Of people's clues whose word is known."""
    agents_a_clue: dict[str, float]
    """For each spymaster, best first."""


def story(evening: Evening) -> Story:
    ended = [each.view for each in evening.tonight if each.view.over]
    together = [bool(view.won) for view in ended if view.cooperative]
    given = [
        Given(clue, each.view.agents_found(clue), by)
        for each in evening.tonight
        for clue, by in zip(
            each.view.clues, (*each.beside.givers, *[""] * len(each.view.clues)), strict=False
        )
        if not clue.by_computer
    ]
    found = defaultdict(list)
    for each in given:
        found[each.by].append(each.agents)
    means = {name: sum(agents) / len(agents) for name, agents in found.items() if name}
    return Story(
        {team: sum(view.winner is team and not view.cooperative for view in ended) for team in Team},
        sum(together),
        len(together),
        max(
            (it for it in given if it.agents and not it.clue.doubtful), key=lambda it: it.agents, default=None
        ),
        dict(sorted(means.items(), key=lambda pair: -pair[1])),
    )


def score_of(match: Match, evening: Evening) -> Counter[Team]:
    views = (each.view for each in evening.tonight if each.number >= match.first)
    return Counter(view.winner for view in views if view.winner and not view.cooperative)


def is_decided(match: Match, evening: Evening) -> bool:
    return max(score_of(match, evening).values(), default=0) > match.best_of // 2
