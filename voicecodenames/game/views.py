"""The two exits from a game: what everyone may know, and the key."""

from dataclasses import dataclass

from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import Number, Phase
from voicecodenames.game.house import HouseRules
from voicecodenames.game.law import Breach
from voicecodenames.game.state import Game, Turn


@dataclass(frozen=True)
class PublicClue:
    team: Team
    word: str
    number: Number
    doubtful: bool
    """The word is only the recognizer's best guess."""
    breach: Breach | None
    guesses: tuple[str, ...]
    meant: tuple[str, ...]
    """A computer spymaster's targets: the turned ones after the game, and all once the key is shown."""
    certain: bool = False
    """The word was typed, spelled or confirmed."""


@dataclass(frozen=True)
class PublicView:
    words: tuple[str, ...]
    columns: int
    sounds_like: tuple[tuple[str, str], ...]
    revealed: dict[str, Role]
    """In the order that they were turned."""
    first: Team
    team: Team
    phase: Phase
    clues: tuple[PublicClue, ...]
    """While the phase is GUESS, the last one is in play."""
    guesses_left: int | None
    agents_left: dict[Team, int]
    may_cover: bool
    """After a penalty, `team` may cover one of its agents before its clue."""
    winner: Team | None
    score: int | None
    """For a two-player game that the players won."""
    begun: bool
    """A move has been made, and not undone."""
    rules: HouseRules
    key: dict[str, Role] | None
    """Only after the game, and on request."""

    @property
    def unguessed(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if word not in self.revealed)

    @property
    def clue(self) -> PublicClue | None:
        return self.clues[-1] if self.phase is Phase.GUESS else None

    @property
    def computers_move(self) -> bool:
        match self.phase:
            case Phase.CLUE:
                return self.rules.is_computer(self.team, "spymaster")
            case Phase.GUESS:
                return self.rules.is_computer(self.team, "guesser")
            case Phase.COVER:
                return self.rules.is_computer(self.team.other, "spymaster")
            case Phase.OVER:
                return False


def public_view(game: Game) -> PublicView:
    """All that the narrator, the recognizer, the table screen, the terminal and computer guessers get."""
    deal = game.deal
    agents_left = {team: len(game.hidden(team.agent)) for team in Team}
    players_won = game.rules.one_team and game.winner is deal.first
    return PublicView(
        words=deal.words,
        columns=deal.columns,
        sounds_like=deal.sounds_like,
        revealed={word: deal.role(word) for word in game.revealed},
        first=deal.first,
        team=game.team,
        phase=game.phase,
        clues=tuple(_public_clue(game, turn) for turn in game.turns),
        guesses_left=game.guesses_left,
        agents_left=agents_left,
        may_cover=game.may_cover,
        winner=game.winner,
        score=agents_left[deal.first.other] if players_won else None,
        begun=game.before is not None,
        rules=game.rules,
        key=secret_key(game) if game.key_shown else None,
    )


def secret_key(game: Game) -> dict[str, Role]:
    """For spymasters only."""
    return dict(zip(game.deal.words, game.deal.key, strict=True))


def _public_clue(game: Game, turn: Turn) -> PublicClue:
    # A win can be undone, so it doesn't yet make an unguessed target public.
    known = game.deal.words if game.key_shown else game.revealed if game.winner else ()
    clue = turn.clue
    meant = tuple(word for word in clue.meant if word in known)
    return PublicClue(
        turn.team, clue.word, clue.number, clue.doubtful, clue.breach, turn.guesses, meant, clue.certain
    )
