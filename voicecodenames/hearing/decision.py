"""Decides between a command, a question and nothing, with the fitted trees in weights/."""

import json
import math
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from voicecodenames.hearing.checking import Evidence
from voicecodenames.hearing.expected import Expected, is_waiting, plain
from voicecodenames.hearing.features import Features, Pool
from voicecodenames.hearing.meaning import PICKS
from voicecodenames.hearing.stretches import OTHER_VOICE
from voicecodenames.referee.commands import Act, Command, Heard, Strength
from voicecodenames.referee.confirming import is_enquiry
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words.lexicon import english

_LACKING = (Act.NO_NUMBER, Act.NO_SUCH_CARD)
"""A question about a likely move serves better than saying one of these."""
_CLUES = (Act.CLUE, Act.NO_NUMBER)
_ADJUSTMENTS = (Act.LOUDER, Act.QUIETER, Act.SLOWER, Act.FASTER)
_WORD_MARGIN = 1.5
_CLOSE_SECOND = 2.0  # nats
_LONG_PAUSE, _NO_PAUSE = 0.7, 0.08  # seconds
_INSISTED = 0.4
"""The share of the usual evidence that a question needs, when a move that was ignored is said again."""
_LEAST_WHEN_ADDRESSED = 0.15
_UNCLEAR = Heard(Command(Act.UNCLEAR), strength=Strength.CALL)


class Model:
    """A tree is a log odds, or [feature, limit, whether a missing value is low, low tree, high tree]."""

    def __init__(self, trees: list[Any], thresholds: dict[str, Any]) -> None:
        self._trees, self.thresholds = trees, thresholds

    def probability(self, features: Features) -> float:
        odds = 0.0
        for tree in self._trees:
            while isinstance(tree, list):
                name, limit, low_if_missing, low, high = tree
                value = features.get(name)
                tree = low if (low_if_missing if value is None else value <= limit) else high
            odds += tree
        return 1 / (1 + math.exp(-odds))


@cache
def fitted(name: str) -> Model:
    return Model(**json.loads((files(__package__) / "weights" / f"{name}.json").read_bytes()))


def model_name(evidence: Evidence) -> str:
    looks = evidence.readings
    return "vosk" if "whisper" not in looks else "both" if "spotted" in looks else "whisper"


def kind_of(act: Act) -> str:
    """Each kind has its own thresholds."""
    kinds = dict.fromkeys(PICKS, "card") | dict.fromkeys(_LACKING, "flawed")
    kinds |= dict.fromkeys(_ADJUSTMENTS, "adjustment")
    kinds |= {Act.CLUE: "clue", Act.YES: "yes", Act.NO: "no", Act.UNCLEAR: "unclear"}
    return kinds.get(act, "enquiry" if is_enquiry(act) else "other")


def worth_checking(evidence: Evidence) -> bool:
    """Each look costs more than the one before, and most candidates are plainly talk."""
    pool, model = Pool(evidence), fitted("checked" if "checked" in evidence.readings else "spotted")
    # What follows a lead is often beyond one look, and plain to the next.
    expected = pool.listening.addressed or pool.has_a_lead
    return expected or model.probability(pool.outline) >= model.thresholds["check"]


def nearly_heard(pool: Pool, model: Model) -> Command | None:
    """The likeliest move, if it would be asked about when said again."""
    moves = (command for command in pool.proposals if command.act in (*PICKS, Act.CLUE, Act.PASS))
    chances = {command: model.probability(pool.features(command)) for command in moves}
    command = max(chances, key=chances.__getitem__, default=None)
    is_near = command and chances[command] >= _INSISTED * model.thresholds[_case(pool, command)][0]
    return command if is_near else None


def decide(pool: Pool, model: Model, ignored: Command | None = None) -> Heard | None:
    listening = pool.listening
    chances = {command: model.probability(pool.features(command)) for command in pool.proposals}
    ranked = sorted(chances, key=lambda command: -chances[command] / (3 if command.act in _LACKING else 1))
    if not ranked or (listening.addressed and chances[ranked[0]] < _LEAST_WHEN_ADDRESSED):
        return _UNCLEAR if listening.addressed and pool.outline["prominence"] > 3 else None
    command, chance = ranked[0], chances[ranked[0]]
    ask, act = model.thresholds[_case(pool, command)]
    ask *= _INSISTED if command == ignored else 1
    heard = pool.meaning(command).heard
    sure = heard.is_plain and chance >= act and not _is_never_sure(pool, command)
    any_such = sum(chances[other] for other in ranked if other.act in _alike(command.act))
    if not (sure or listening.addressed or (any_such >= ask and _is_due(command.act, listening))):
        called = sum(chances[other] for other in ranked if pool.meaning(other).called)
        return _UNCLEAR if pool.has_a_call and called >= 2 * model.thresholds["called unclear"][0] else None
    heard = replace(heard, meant=1.0 if sure else 0.5)
    if command.act in PICKS:
        others = [other.word for other in ranked[1:] if other.act is command.act and other.word]
        return _with_runners_up(heard, others, listening)
    return _with_word(heard, pool.words(command))


def _alike(act: Act) -> tuple[Act, ...]:
    """Where the doubt is only about which card or number it was, a question is still due."""
    if act in PICKS:
        return act, Act.NO_SUCH_CARD
    return _CLUES if act in _CLUES else (act,)


def _case(pool: Pool, command: Command) -> str:
    if command.act in PICKS and not _is_due(command.act, pool.listening):
        return "card out of turn"
    if command.act in _CLUES and pool.listening.stage is Stage.CLUE and pool.has_a_lead:
        return "clue with a lead" if command.act is Act.CLUE else "lead with no number"
    if command.act is Act.CLUE and pool.meaning(command).bare and pool.outline["over_earlier"] < OTHER_VOICE:
        return "bare clue in talk"
    if command.act is Act.YES and len(said := plain(" ".join(pool.meaning(command).words))) == 1:
        return "plain yes" if said in map(plain, Expected.at(pool.listening).answers) else "okay"
    if kind_of(command.act) in ("enquiry", "other", "unclear") and pool.has_a_call:
        return f"called {kind_of(command.act)}"
    return "objection" if command.act is Act.NO and pool.listening.objectable else kind_of(command.act)


def _is_never_sure(pool: Pool, command: Command) -> bool:
    """These mistakes are too rare for a fit to learn, and too costly to make."""
    found = pool.features(command)
    other_word = found.get("checked.over_flawed", 0) + found.get("whisper.over_flawed", 0) < 0
    # Vosk's grammars lean so far towards a clue's number that they can find one in noise or in a rhyme.
    spotter_doubts = found.get("spotted.name_over_none", 0) < 0
    whisper_doubts = found.get("whisper.name_over_none", 0) < 0
    after_a_call = found["called"] and found.get("longest_pause", 0) > _LONG_PAUSE  # it may be another's talk
    return bool(
        found.get("weakened_by_context")
        or pool.is_forced(command)
        or found.get("gap_before", 1) < _NO_PAUSE  # only a change of pitch parts it from the words before
        or (command.act in PICKS and (other_word or after_a_call))
        or (command.act is Act.CLUE and whisper_doubts and (spotter_doubts or not pool.has_a_lead))
        or (command.act is Act.NO and not is_waiting(pool.listening) and found["gap_after"] < _LONG_PAUSE)
        or (command.number == 1 and _case(pool, command) == "bare clue in talk")  # "Purple one."
        or (found.get("twins") and found["least.name_over_rival"] < _CLOSE_SECOND)
    )


def _is_due(act: Act, listening: Listening) -> bool:
    """A move out of turn is only refused, which isn't worth a question."""
    if listening.stage is Stage.CLUE:
        return listening.may_cover or act not in (*PICKS, Act.PASS, Act.NO_SUCH_CARD)
    return act is not Act.CLUE


def _with_runners_up(heard: Heard, others: list[str], listening: Listening) -> Heard:
    """Between two cards that sound the same, a recognizer's choice is only one of spelling."""
    said, turned = heard.command.word or "", listening.turned
    same = [card for card in listening.board if card != said and english().sound_the_same(card, said)]
    cards = dict.fromkeys(card for card in (*same, *heard.runners_up, *others) if card not in turned)
    return replace(heard, which=heard.which if turned.issuperset(same) else 0.5, runners_up=tuple(cards)[:3])


def _with_word(heard: Heard, words: list[tuple[str, float]]) -> Heard:
    if not words:
        return heard
    (word, score), *others = words
    rival = next((score for other, score in others if not english().sound_the_same(other, word)), -math.inf)
    return replace(heard, command=replace(heard.command, word=word), word_sure=score - rival >= _WORD_MARGIN)
