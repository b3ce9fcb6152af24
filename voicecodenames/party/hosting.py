"""The host of the evening: what a request about the guests, the teams or the match comes to."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from voicecodenames.evening import company, story
from voicecodenames.evening.changes import Hosted
from voicecodenames.evening.company import Match, Teams
from voicecodenames.evening.value import Evening
from voicecodenames.game.deal import Team
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.wording import Line, Refused

_MATCHES = (3, 5, 7)


@dataclass(frozen=True)
class Reply:
    lines: Sequence[Line]
    about: str | None = None
    change: Hosted | None = None


class Hosting:
    """For one request. Its methods change nothing, and raise Refused."""

    def __init__(self, evening: Evening) -> None:
        self._evening, self._view = evening, evening.current.view
        self._company = evening.company
        self._teams, self._sides = self._company.teams, company.sides_for_people(self._view)
        rounds = evening.tonight if self._view.over else evening.tonight[:-1]
        self._earlier = [each.beside.teams for each in rounds]
        self._key_is_known = not self._view.over and any(not clue.by_computer for clue in self._view.clues)

    def reply(self, command: Command) -> Reply:
        match command.act:
            case Act.ASK_WINS:
                return Reply([*self.match_so_far(), *self._wins()], "wins")
            case Act.MATCH:
                return self._begin_match(command.number or _MATCHES[0])
            case Act.END_EVENING:
                return self._doing("goodnight", self._summary(), "story")
            case Act.GUEST_JOINED:
                return self._welcome(company.names_in(command.word or "") or [""], command.side)
            case _ if not self._teams.guests:
                return Reply(
                    [Line("host.no-names")], "teams" if command.act is Act.ASK_TEAMS else "new-teams"
                )
            case Act.ASK_TEAMS:
                return Reply(self.who_is_where(self._teams), "teams")
            case Act.MAKE_TEAMS | Act.MIX_TEAMS:
                return self._split(mixes=command.act is Act.MIX_TEAMS)
        if command.word not in self._teams.guests:
            raise Refused("no-such-guest")
        if command.act is Act.GUEST_LEFT:
            return self._see_off(command.word)
        return self._place(command.word, command.side, as_spymaster=command.act is Act.NAME_SPYMASTER)

    def invite(self, names: Sequence[str]) -> Reply:
        """The whole list anew. Those who are here already keep their places."""
        guests = company.checked(names)
        teams = Teams(*(tuple(it for it in self._teams.of(side) if it in guests) for side in Team))
        teams = teams.with_latecomers([it for it in guests if it not in teams.guests], self._sides)
        if teams == self._teams:
            return Reply([])
        return self._doing("guests", [*self.who_is_where(teams), *self.what_fits(teams)], teams=teams)

    def who_is_where(self, teams: Teams) -> list[Line]:
        lines = [Line("host.team", team=side, names=teams.of(side)) for side in Team if teams.of(side)]
        return [*lines, *self.spymasters(teams)]

    def spymasters(self, teams: Teams) -> list[Line]:
        names = tuple(self._evening.spymasters(teams).values())
        return [Line("host.spymasters", names=names, count=len(names))] if names else []

    def what_fits(self, teams: Teams) -> list[Line]:
        """Two teams of people need four."""
        rules, count = self._view.rules, len(teams.guests)
        needs_four = len(self._sides) == 2 and not (self._view.own_keys or rules.computer)
        too_few = count == 2 or (count == 3 and not rules.shares_guesser)
        return [Line("host.few", count=count)] if needs_four and too_few else []

    def match_so_far(self) -> list[Line]:
        match = self._company.match
        if not match:
            return []
        score = story.score_of(match, self._evening)
        team = max(Team, key=score.__getitem__)
        level = score[team] == score[team.other]
        key = "won" if story.is_decided(match, self._evening) else "level" if level else "leads"
        return [Line(f"match.{key}", team=team, count=score[team], behind=score[team.other])]

    def _doing(self, what: str, lines: Sequence[Line], about: str | None = None, **fields: Any) -> Reply:
        after = replace(self._company, said_goodnight=what == "goodnight", **fields)
        return Reply(lines, about, Hosted(what, after))

    def _split(self, *, mixes: bool) -> Reply:
        avoid = [*self._earlier, self._teams] if mixes else []
        teams = company.split(self._teams.guests, self._sides, self._earlier, avoid, random.Random())
        if self._key_is_known:  # they have seen it, so neither may become a guesser
            kept = Teams(self._teams.red[:1], self._teams.blue[:1])
            teams = kept.with_latecomers([it for it in teams.guests if it not in kept.guests], self._sides)
        return self._doing("teams", self.who_is_where(teams), "new-teams", teams=teams, picked=())

    def _welcome(self, names: Sequence[str], side: Team | None) -> Reply:
        guests = company.checked(names, self._teams.guests)
        teams = self._teams.with_latecomers(guests, [side] if side in self._sides else self._sides)
        lines = [Line("host.welcome", name=guests[0], team=teams.team_of(guests[0]))]
        if len(guests) > 1:
            lines = [*self.who_is_where(teams), *self.what_fits(teams)]
        return self._doing("guests", lines, "teams", teams=teams)

    def _see_off(self, guest: str) -> Reply:
        teams = self._teams.without(guest)
        if guest in self._teams.spymasters:
            others = [it for it in self._teams.spymasters if it != guest]
            teams = company.with_next_spymasters(teams, self._earlier, others)
        lines = [Line("host.goodbye", name=guest), *self._new_spymasters(teams), *self.what_fits(teams)]
        return self._doing("guests", lines, "teams", teams=teams)

    def _place(self, guest: str, side: Team | None, *, as_spymaster: bool) -> Reply:
        own = self._teams.team_of(guest)
        side = side or (own if as_spymaster else own.other)
        if side not in self._sides:
            raise Refused("no-such-team", team=side)
        if side is own and not as_spymaster:
            return Reply([Line("host.placed", name=guest, team=side)], "teams")
        teams = self._teams.with_guest(guest, side, as_spymaster=as_spymaster)
        lines = [] if as_spymaster else [Line("host.placed", name=guest, team=side)]
        lines += self._new_spymasters(teams) or self.spymasters(teams) * as_spymaster
        replaced = [it for it in self._evening.spymasters(self._teams).values() if it not in teams.spymasters]
        lines += [Line("host.saw-the-key", name=name) for name in replaced if self._key_is_known]
        picked = [it for it in (*self._company.picked, *[guest] * as_spymaster) if it in teams.spymasters]
        return self._doing("teams", lines, "teams", teams=teams, picked=tuple(picked) * self._view.over)

    def _new_spymasters(self, teams: Teams) -> list[Line]:
        before, after = self._evening.spymasters(self._teams), self._evening.spymasters(teams)
        return [
            Line("host.spymaster", name=it, team=side) for side, it in after.items() if before.get(side) != it
        ]

    def _begin_match(self, best_of: object) -> Reply:
        if not (isinstance(best_of, int) and best_of in _MATCHES):
            raise Refused("odd-match")
        if self._view.cooperative:
            raise Refused("match-needs-teams")
        match, under_way = Match(best_of, self._evening.current.number + self._view.over), self._company.match
        if under_way:  # "Make it best of five" keeps the games so far
            match = replace(match, first=under_way.first) if best_of > under_way.best_of else match
        line = Line("match.begun", count=best_of, needed=best_of // 2 + 1)
        return self._doing("match", [line], "wins", match=match)

    def _wins(self) -> list[Line]:
        told = story.story(self._evening)
        lines = [Line("host.wins", red=told.wins[Team.RED], blue=told.wins[Team.BLUE])] * any(
            told.wins.values()
        )
        together = Line("host.together", count=told.won_together, played=told.played_together)
        return lines + [together] * bool(told.played_together) or [Line("host.no-wins")]

    def _summary(self) -> list[Line]:
        told, lines = story.story(self._evening), self._wins()
        if best := told.best:
            key = "host.best-clue-by" if best.by else "host.best-clue"
            lines.append(Line(key, clue=best.clue.word, count=best.agents, name=best.by))
        for name, mean in list(told.agents_a_clue.items())[: len(told.agents_a_clue) > 1]:
            lines += [Line("host.top-spymaster", name=name, mean=f"{round(mean, 1):g}")] * (mean > 0)
        return [*lines, Line("host.goodnight")]
