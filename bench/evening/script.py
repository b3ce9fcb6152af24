"""What the players of one game mean to do, and how they first put it. It follows from the seed alone."""

import random
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from bench.simulation import lines
from bench.simulation.guests import VOICES
from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import Phase
from voicecodenames.game.state import Game
from voicecodenames.game.views import secret_key
from voicecodenames.language.language import Language
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.referee import Referee

LINES = tomllib.loads((Path(__file__).parents[1] / "data" / "evening.toml").read_text(encoding="utf-8"))
_NUMBERS = ("one", "two", "three", "four")
_RIGHT_GUESSES = 0.8

Line = tuple[str, str]
"""A voice, and its words."""


@dataclass
class Move:
    command: Command
    before: Game
    after: Game
    voice: str
    words: str
    taught: str
    talk: list[Line] = field(default_factory=list)
    """It comes first."""
    call: tuple[Act, str] | None = None
    hasty: tuple[Command, str] | None = None
    """Another guess comes first, and a team-mate objects to it."""
    mate: str = ""
    eager: bool = False
    """It is said while the narrator is still speaking."""
    aside: Line | None = None
    """Someone else talks all through it."""
    cheer: Line | None = None
    reaction: Line | None = None


def write(game, seed):
    rng, referee, moves = random.Random(seed), Referee(game, Language()), []
    referee.step(signal.GameOpened(game), 0)
    seated = rng.sample(VOICES, len(VOICES))
    teams = {Team.RED: seated[:3], Team.BLUE: seated[3:]}
    while not referee.view.over:
        view, before = referee.view, referee.game
        command = _choose(view, secret_key(before), rng)
        referee.step(signal.Touched(command), 0)
        if referee.view.clue and referee.view.clue.breach:
            referee.step(signal.GameOpened(before), 0)
            continue
        spymaster, *guessers = teams[view.team]
        voice, mate = (spymaster, guessers[0]) if command.act is Act.CLUE else rng.sample(guessers, 2)
        words = _put(rng.choice(LINES["moves"][command.act]), command)
        move = Move(command, before, referee.game, voice, words, _put(LINES["taught"][command.act], command))
        move.mate = mate
        _surround(move, view, referee.view, teams[view.team.other], rng)
        moves.append(move)
    return moves


def _choose(view, key, rng):
    own = [card for card in view.unguessed if key[card] is view.team.agent]
    if view.phase is Phase.CLUE:
        return Command(
            Act.CLUE, rng.choice(lines.CLUE_WORDS), min(len(own), rng.choice((1, 2, 2, 2, 3, 3, 4)))
        )
    if len(view.clue.guesses) >= view.clue.number:
        return Command(Act.PASS)
    wrong = [card for card in view.unguessed if card not in own and key[card] is not Role.ASSASSIN]
    return Command(Act.GUESS, rng.choice(own if rng.random() < _RIGHT_GUESSES else wrong))


def _put(way, command):
    number = command.number and _NUMBERS[command.number - 1]
    return _sentence(way, card=command.word, clue=command.word, number=number)


def _sentence(way, **slots):
    text = way.format(**slots)
    return text[0].upper() + text[1:]


def _surround(move, view, view_after, opponents, rng):
    talk, act = LINES["talk"], move.command.act
    if act is Act.CLUE:
        move.talk = [(rng.choice(VOICES), way) for way in rng.sample(talk["waiting"], rng.randint(0, 2))]
    else:
        ways = rng.sample(talk["arguing"], rng.randint(0, 2) if view.clue.guesses else rng.randint(2, 4))
        for index, way in enumerate(ways):
            card, other = rng.sample(view.unguessed, 2)
            text = _sentence(way, card=card, other=other, clue=view.clue.word)
            move.talk.append(((move.mate, move.voice)[(len(ways) - index + 1) % 2], text))
        if rng.random() < 0.08:
            asked = rng.choice(sorted(LINES["calls"]))
            move.call = Act(asked), rng.choice(LINES["calls"][asked])
    if act is Act.GUESS:
        if rng.random() < 0.08:
            hasty = Command(act, rng.choice([card for card in view.unguessed if card != move.command.word]))
            move.hasty = hasty, _put(LINES["taught"][act], hasty)
        if rng.random() < 0.15:
            move.cheer = move.mate, rng.choice(LINES["replies"]["cheer"])
        if rng.random() < 0.6:
            right = view_after.revealed[move.command.word] is view.team.agent
            move.reaction = move.mate, rng.choice(talk["pleased" if right else "dismayed"])
    move.eager = not (move.talk or move.call or move.hasty)
    if rng.random() < 0.2:
        move.aside = rng.choice(opponents), rng.choice(talk["aside"])
