"""The two exits from a game: what everyone may know, and each side's key."""

from collections.abc import Callable
from dataclasses import dataclass

from voicecodenames.game import rules, variants
from voicecodenames.game.deal import Mission, Picture, Role, Team
from voicecodenames.game.events import Move, Number, Phase
from voicecodenames.game.history import Ending, Entry
from voicecodenames.game.house import JOBS, HouseRules, Seat
from voicecodenames.game.ladder import LADDER
from voicecodenames.game.law import Breach
from voicecodenames.game.refusals import IllegalMove
from voicecodenames.game.state import Game, Turn

Key = dict[str, Role]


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
    """A computer spymaster's targets: none until the key is shown."""
    certain: bool = False
    """The word was typed, spelled or confirmed."""
    by_computer: bool = False


@dataclass(frozen=True)
class PublicView:
    game: str
    """A name to show. What differs between the games is in the other fields."""
    wording: tuple[str, ...]
    """The tables of a language's lines that overrule the plain ones."""
    rules: HouseRules
    """As they apply to this game."""
    cooperative: bool
    sides: tuple[Team, ...]
    """Those that have a key, and give clues."""
    own_keys: bool
    """Each side has its own face of the key, and must not see the other's."""
    mission: Mission | None
    steps: int
    """Of the ladder."""

    words: tuple[str, ...]
    columns: int
    sounds_like: tuple[tuple[str, str], ...]
    pictures: dict[str, Picture]
    revealed: dict[str, Role]
    """The covered cards, in order."""
    marks: dict[str, tuple[Team, ...]]
    """The faces on which a card has proved a bystander. With one, it is open to the other side's clues."""
    banned: tuple[str, ...]
    """The cards that a clue may not be a form or a part of."""

    first: Team
    team: Team
    """Whose turn it is. With `own_keys`, the side that gives the clue."""
    phase: Phase
    actors: tuple[Seat, ...]
    """Who may move now."""
    guessable: dict[Team, tuple[str, ...]]
    """For each side that may guess now, its choices."""
    guesses_left: int | None
    may_pass: bool
    may_penalise: bool
    may_cover: bool
    """After a penalty, `team` may cover one of its agents before its clue."""
    awaits_a_face: bool
    """One side has given its face of a real key card, and the other has yet to."""
    open_start: bool
    """Either side may still give the first clue."""
    begun: bool
    """A move has been made, and not undone."""
    depth: int
    """How many of those were people's."""

    clues: tuple[PublicClue, ...]
    """While the phase is GUESS, the last one is in play."""
    history: tuple[Entry, ...]
    agents_left: dict[Role, int]
    agents_total: dict[Role, int]
    done: tuple[Team, ...]
    """The sides whose own agents are all covered."""
    turns_left: int | None
    """With the one in play."""
    bystanders_left: int | None
    """How many more cost no extra turn."""

    ending: Ending | None
    winner: Team | None
    """Never in Duet."""
    won: bool | None
    """Once a cooperative game is over."""
    score: int | None
    """For a two-player game that the players won."""
    key: Key | None
    """Only after the game, and on request. Of two faces, it has what matters most about each card."""
    keys: dict[Team, Key] | None

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def unguessed(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if word not in self.revealed)

    @property
    def clue(self) -> PublicClue | None:
        return self.clues[-1] if self.phase is Phase.GUESS else None

    def agents_found(self, clue: PublicClue) -> int:
        place = next(at for at, each in enumerate(self.clues) if each is clue)
        return sum(it.clue == place and it.role in (clue.team.agent, Role.AGENT) for it in self.history)

    def is_against_people(self, team: Team) -> bool:
        """Whether it is the board's team, or the computer's against people."""
        by_computer = [all(self.rules.is_computer(it, job) for job in JOBS) for it in (team, team.other)]
        return team not in self.sides or (by_computer == [True, False] and not self.own_keys)

    @property
    def computers_move(self) -> bool:
        return any(self.rules.is_computer(seat.team, seat.job) for seat in self.actors)

    @property
    def computer_objects(self) -> bool:
        """To the clue just given. Never to a word that was only heard, which may have been misheard."""
        clue, rules = self.clue, self.rules
        is_illegal = bool(clue and clue.breach and clue.certain and not clue.guesses)
        is_watching = rules.computer_penalties and rules.is_computer(self.team.other, "spymaster")
        return is_illegal and is_watching and self.may_penalise


@dataclass(frozen=True)
class Sight:
    """The cards that a side's clue can lead to, by what they are on its own key."""

    own: tuple[str, ...]
    others: tuple[str, ...]
    bystanders: tuple[str, ...]
    assassins: tuple[str, ...]


def public_view(game: Game) -> PublicView:
    """All that the narrator, the recognizer, the table screen, the terminal and computer guessers get."""
    deal, variant = game.deal, variants.of(game)
    agents, actors = variant.agents(deal), variant.actors(game)
    roles = {entry.card: entry.role for entry in game.history if entry.role}
    keys = secret_keys(game) if game.key_shown else None
    return PublicView(
        game=variant.name,
        wording=("real",) * deal.real + variant.wording,
        rules=variant.in_force(game.rules),
        cooperative=variant.cooperative,
        sides=variant.sides,
        own_keys=variant.own_keys,
        mission=deal.mission,
        steps=len(LADDER),
        words=deal.words,
        columns=deal.columns,
        sounds_like=tuple(pair for pair in deal.sounds_like if pair[0] in deal.words),
        pictures=dict(zip(deal.words, deal.pictures, strict=False)),
        revealed={word: roles[word] for word in game.revealed},
        marks=game.marks,
        banned=variant.banned(game),
        first=deal.first,
        team=game.team,
        phase=game.phase,
        actors=actors,
        guessable={
            seat.team: _open_on(game, variant.partner(seat.team)) for seat in actors if seat.job == "guesser"
        },
        guesses_left=variant.guesses_left(game) if game.phase is Phase.GUESS else None,
        may_pass=_is_legal(rules.pass_turn, game),
        may_penalise=_is_legal(rules.penalise, game),
        may_cover=game.may_cover,
        awaits_a_face=game.first_face is not None,
        open_start=_is_legal(lambda game: rules.choose_start(game, game.team), game),
        begun=game.before is not None,
        depth=game.depth,
        clues=tuple(_public_clue(game, turn) for turn in game.turns),
        history=game.history,
        agents_left={role: len(cards - variant.found(game)) for role, cards in agents.items()},
        agents_total={role: len(cards) for role, cards in agents.items()},
        done=variant.done(game),
        turns_left=game.turns_left,
        bystanders_left=game.bystanders_left,
        ending=game.ending,
        winner=game.winner,
        won=variant.players_won(game),
        score=variant.score(game),
        key=_merged(keys) if keys else None,
        keys=keys,
    )


def secret_key(game: Game, side: Team | None = None) -> Key:
    """For that side's spymaster only. The side may be left out only where both see the same key."""
    if side is None and variants.of(game).own_keys:
        raise ValueError("each side has its own key")
    return game.deal.face(side or game.deal.first)


def secret_keys(game: Game) -> dict[Team, Key]:
    return {side: secret_key(game, side) for side in variants.of(game).sides}


def spymaster_view(game: Game, side: Team) -> Sight:
    key, cards = secret_key(game, side), _open_on(game, side)
    roles = (variants.of(game).agent(side), side.other.agent, Role.BYSTANDER, Role.ASSASSIN)
    return Sight(*(tuple(card for card in cards if key[card] is role) for role in roles))


def _open_on(game: Game, face: Team) -> tuple[str, ...]:
    marks = game.marks
    return tuple(card for card in game.hidden() if face not in marks.get(card, ()))


def _is_legal(rule: Callable[[Game], Move], game: Game) -> bool:
    try:
        rule(game)
    except IllegalMove:
        return False
    return True


def _merged(keys: dict[Team, Key]) -> Key:
    by_weight = (Role.RED, Role.BLUE, Role.AGENT, Role.ASSASSIN, Role.BYSTANDER)
    faces = list(keys.values())
    return {card: min((face[card] for face in faces), key=by_weight.index) for card in faces[0]}


def _public_clue(game: Game, turn: Turn) -> PublicClue:
    # Until the key is shown, undo can open any card again, even after the game.
    clue = turn.clue
    meant = clue.meant if game.key_shown else ()
    return PublicClue(
        turn.team,
        clue.word,
        clue.number,
        clue.doubtful,
        clue.breach,
        turn.guesses,
        meant,
        clue.certain,
        bool(clue.meant),
    )
