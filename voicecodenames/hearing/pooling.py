"""Pools the readings by what they mean, into the two probabilities that the referee takes.

Each choice is a weighted sum of a few features. `script/refit` fits the weights.
"""

import json
import math
from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from voicecodenames.hearing.evidence import (
    OTHER,
    UNLISTED,
    WITH_A_CARD,
    WITH_A_CLUE,
    Evidence,
    Features,
    Support,
    Text,
    whole,
)
from voicecodenames.hearing.utterances import OTHER_VOICE
from voicecodenames.language.folder import Words
from voicecodenames.language.sentence import Meaning
from voicecodenames.language.vocabulary import Vocabulary
from voicecodenames.referee.commands import EVEN_ODDS, UNHEARD_CLUE, Act, Command, Heard, Strength
from voicecodenames.referee.confirming import is_heeded

_KINDS = {
    Act.GUESS: "guess",
    Act.COVER: "guess",
    Act.PASS: "guess",
    Act.CLUE: "clue",
    Act.YES: "answer",
    Act.NO: "answer",
    Act.SIDE: "answer",
    Act.NUMBER: "answer",
    Act.UNCLEAR: "call",
}
_SURE_WORD = 0.8
_NOT_FIRST = 0.65
"""The most that a command gets if no recognizer puts it first. It is worth a question."""
_AMID_TALK, _RARE_NUMBER = -1.0, -2.5
"""Nats against a clue with no lead in a conversation, of which an evening has far more than the fit does."""
_HALF_HEARD_NAME = 0.53
_USUAL_NUMBERS = (1, 2, 3, 4)
_TURNED = -3.0  # nats: about one guess in fifty is of a card that is already turned
_LINKED = 0.5  # not fitted, since the fit's clues have nothing to do with its boards
_A_CRY = 0.1  # how "short" it is: 0.8 s at most
_MISSING = 0.7
"""How likely it must be that no card or number was said, for the referee to ask for one."""


@cache
def weights() -> dict[str, dict[str, float]]:
    fitted: dict[str, dict[str, float]] = json.loads((files(__package__) / "weights.json").read_bytes())
    return fitted


def kind_of(act: Act) -> str:
    """Each kind has its own weights."""
    return _KINDS.get(act, "other")


def _odds(features: Features, choice: str) -> float:
    return sum(weight * features.get(name, 0.0) for name, weight in weights()[choice].items())


def _is_a_bare_one(meaning: Meaning) -> bool:
    return meaning.bare and meaning.heard.command.number == 1


def first_impression(evidence: Evidence, vocabulary: Vocabulary) -> Features:
    skimmed = Support(evidence.skimmed, evidence.listening, vocabulary)
    meanings = [meaning for found in skimmed.meanings.values() for meaning, _ in found]
    return evidence.sound | {
        "one": 1.0,
        "command": -skimmed.margin(None),
        "slot": skimmed.names_a_slot(evidence.due),
        "listed": bool(meanings),
        "called": any(meaning.called for meaning in meanings),
    }


def promise(evidence: Evidence, vocabulary: Vocabulary) -> float:
    """The probability that it is a command, on the skimming alone."""
    return 1 / (1 + math.exp(-_odds(first_impression(evidence, vocabulary), f"skimmed {evidence.due}")))


class PooledReadings:
    def __init__(self, evidence: Evidence, vocabulary: Vocabulary) -> None:
        self._evidence, self._vocabulary = evidence, vocabulary
        self._skimmed = Support(evidence.skimmed, evidence.listening, vocabulary)
        self._close = [Support(texts, evidence.listening, vocabulary) for texts in evidence.close]
        self._all = [*self._close, self._skimmed]
        worded = (act for support in self._all for act in support.meanings)
        has_its_slot = any(support.names_a_slot(evidence.due) > UNLISTED / 2 for support in self._close)
        is_called = any(True in support.calls for support in self._all)
        self.acts = list(dict.fromkeys((*worded, *[evidence.due] * has_its_slot, *[Act.UNCLEAR] * is_called)))
        """Here UNCLEAR stands for any call."""

    def heard(self) -> Heard | None:
        heard = self._likeliest_command()
        if not self._evidence.listening.reading_back:
            return heard
        is_doubtful_no = heard and heard.command.act is Act.NO and heard.meant <= EVEN_ODDS
        return heard if heard and is_heeded(heard) and not is_doubtful_no else self._protest()

    def _likeliest_command(self) -> Heard | None:
        if not self.acts:
            return None
        odds = {
            act: math.exp(_odds(self.features(act), kind_of(act)) + self._prior(act)) for act in self.acts
        }
        # A call is answered by its topic, unless one request has most of the odds that it was a call.
        called = 1 - 1 / (1 + odds.pop(Act.UNCLEAR, 0.0))
        chances = {act: odds[act] / (1 + sum(odds.values())) for act in odds}  # they can't all be meant
        act = max(chances, key=chances.__getitem__, default=Act.UNCLEAR)
        if chances.get(act, 0.0) <= called / 2:
            return self._by_its_topic(called)
        is_firm = self._is_firm(act)
        if self._is_a_remark_to_some and not is_firm:
            return self._by_its_topic(called)
        if act in WITH_A_CARD:
            heard = self._with_its_card(act)
        else:
            heard = self._with_its_number(act) if act in WITH_A_CLUE else self._meaning(act).heard
        is_first = any(support.puts_first(act) for support in self._all)
        meant = chances[act] * (EVEN_ODDS if not is_firm else 1.0 if is_first else _NOT_FIRST)
        return replace(heard, meant=meant, strength=heard.strength if is_firm else Strength.MAYBE)

    def features(self, act: Act) -> Features:
        """For whether it was meant."""
        margins = [support.margin(act) for support in self._close]
        slots = [support.names_a_slot(act) for support in self._close]
        meaning = self._meaning(act)
        return self._evidence.sound | {
            "one": 1.0,
            "alone": len(margins) < 2,
            "skimmed": self._skimmed.margin(act),
            "most": max(margins),
            "least": min(margins),
            "slot": sum(slots) / len(slots) * (act is self._evidence.due),
            "bare": meaning.bare,
            "words": min(meaning.weight, 5),
            "bare one": _is_a_bare_one(meaning),
            "denied": self._in_its_breath(act) is None,
            "a call for nothing": meaning.called and self._is_a_remark_to_some,
        }

    def options(self, choice: str) -> dict[Hashable, Features]:
        """For each of the "cards", the "numbers" or the clue's "words"."""
        supports: list[Mapping[Hashable, float]] = [getattr(support, choice) for support in self._all]
        found: dict[Hashable, Features] = {}
        for key in dict.fromkeys((OTHER, *(key for support in supports for key in support))):
            *close, skimmed = (max(support.get(key, UNLISTED), UNLISTED) for support in supports)
            scores = {"most": max(close), "least": min(close), "skimmed": skimmed}
            scores["alone"] = close[0] * (len(close) < 2)
            if key == OTHER:  # it gathers all that was misheard, so its scores say less
                found[key] = {"other": 1.0} | {f"other {name}": score for name, score in scores.items()}
                continue
            found[key] = scores
            if choice == "words":
                found[key] |= self._vocabulary.as_a_clue(str(key), self._evidence.listening.board)
            if choice == "numbers":
                found[key]["usual"] = key in _USUAL_NUMBERS
        return found

    def _shares(self, choice: str) -> dict[Any, float]:
        """The probability of each, best first."""
        options, listening = self.options(choice), self._evidence.listening
        known: dict[str, float] = {}
        # The board and the clue say which it was, and never whether it was a move.
        if choice == "cards":
            known = self._vocabulary.fitting_the_clue(listening) | dict.fromkeys(listening.turned, _TURNED)
        if choice == "words":
            fitting = self._vocabulary.fitting_the_board
            known = {word: _LINKED * fitting(word, listening.board) for word in map(str, options)}
        scores = {key: _odds(features, choice) + known.get(str(key), 0) for key, features in options.items()}
        total = np.logaddexp.reduce(list(scores.values()))
        return {key: math.exp(scores[key] - total) for key in sorted(scores, key=lambda key: -scores[key])}

    def _prior(self, act: Act) -> float:
        meaning = self._meaning(act)
        if act is not Act.CLUE or not meaning.bare or self._evidence.breaks_a_silence:
            return 0.0
        return _AMID_TALK + _RARE_NUMBER * (meaning.heard.command.number not in _USUAL_NUMBERS)

    @property
    def _is_a_remark_to_some(self) -> bool:
        """To a recognizer, it is a call that asks for nothing."""
        return any(support.puts_first(Act.UNCLEAR) for support in self._close)

    def _by_its_topic(self, called: float) -> Heard:
        best = [words for words in reversed(self._evidence.best) if words]
        heard = self._vocabulary.phrases.topic(best, self._evidence.listening)
        all_hear_the_name = all(support.calls.get(True, UNLISTED) >= 0 for support in self._close)
        if heard.command.act in (Act.UNCLEAR, Act.ASK_NOTHING) and not all_hear_the_name:
            called *= _HALF_HEARD_NAME  # it has nothing else of a call, and "rough" sounds much like "ref"
        return replace(heard, meant=min(heard.meant, called))

    def _protest(self) -> Heard | None:
        """Short of a plain objection, it takes a sharp cry, or a protest in a recognizer's best reading."""
        evidence, sound = self._evidence, self._evidence.sound
        if sound["over earlier"] < -OTHER_VOICE and sound["prominence"] < OTHER_VOICE:
            return None  # a voice from elsewhere, or what is left of the narrator's
        stands_out = min(sound["over just before"], sound["over just after"]) >= OTHER_VOICE
        is_worded = self._vocabulary.phrases.objects(evidence.best, evidence.listening)
        if is_worded or (sound["short"] > _A_CRY and stands_out and not sound["amid words"]):
            return Heard(Command(Act.NO), EVEN_ODDS, strength=Strength.MAYBE)
        return None

    def _is_denied(self, act: Act) -> bool:
        """A recognizer that leans towards commands may drop the very word that refuses one."""
        denies, (meaning, words) = self._vocabulary.phrases.denies, self._reading(act)
        is_refused = any(support.puts_first(Act.NO) for support in self._close)
        stands_with_it = denies(words) and meaning.heard.is_plain  # "Not ship. We guess whale."
        is_negated = any(map(denies, self._evidence.best)) and not stands_with_it
        return act is not Act.NO and (is_refused or is_negated)

    def _is_firm(self, act: Act) -> bool:
        """Whether it was worded as a decision, and not as a maybe."""
        odds = 0.0
        for support in (support for support in self._all if act in support.acts):
            firm = math.exp(support.firm[act] - support.acts[act])
            odds += math.log((firm + 0.02) / (1.02 - firm)) * math.exp(support.acts[act] / 4)
        if _is_a_bare_one(self._meaning(act)) and not self._evidence.breaks_a_silence:
            return False  # in a conversation, "the purple one" is far commoner than a clue
        if odds <= 0 or self._is_denied(act):
            return False
        in_its_breath = self._in_its_breath(act)
        return in_its_breath is not None and in_its_breath.meant >= self._meaning(act).heard.meant

    def _in_its_breath(self, act: Act) -> Heard | None:
        """What is left of it among the words on either side, such as "don't"."""
        evidence, (meaning, words) = self._evidence, self._reading(act)
        if words and (evidence.before or evidence.after):
            among = self._vocabulary.meaning((*evidence.before, *words, *evidence.after), evidence.listening)
            return among.heard if among and whole(among.heard.command.act) is act else None
        return meaning.heard

    def _meaning(self, act: Act, fits: Command | None = None) -> Meaning:
        return self._reading(act, fits)[0]

    def _reading(self, act: Act, fits: Command | None = None) -> tuple[Meaning, Words]:
        """The best that gives the act, and if it can, that card or number."""

        def rank(pair: tuple[Meaning, Text]) -> tuple[bool, bool, float]:
            meaning, (_, score) = pair
            command = meaning.heard.command
            same = fits is not None and fits.word in (None, command.word) and fits.number == command.number
            return same, meaning.is_whole, score

        found = (pair for support in self._all for pair in support.meanings.get(act, ()))
        unworded = Meaning(Heard(Command(act)), 0, 0, bare=True), ((), 0.0)
        meaning, (words, _) = max(found, key=rank, default=unworded)
        return meaning, words

    def _likeliest(self, choice: str) -> tuple[list[Any], dict[Any, float]]:
        """Best first, and none where it is likely that none was said."""
        shares = self._shares(choice)
        return [key for key in shares if key != OTHER and shares[OTHER] < _MISSING], shares

    def _with_its_card(self, act: Act) -> Heard:
        unturned, (cards, shares) = self._evidence.listening.unturned, self._likeliest("cards")
        if not cards:
            return Heard(Command(Act.NO_SUCH_CARD))
        card, *others = cards
        heard = self._meaning(act, Command(act, card)).heard
        # Between two cards that sound the same, a recognizer's choice is only one of spelling.
        same = [it for it in unturned if it != card and self._vocabulary.sound_the_same(it, card)]
        same += heard.runners_up if heard.command.word == card else ()
        others = [it for it in dict.fromkeys((*same, *others)) if it in unturned]
        # Another card's share counts twice, so that two close cards are asked about.
        rivals = 1 - shares[card] - shares[OTHER]
        which = min(shares[card] / (1 + rivals), EVEN_ODDS if same else 1)
        command = replace(heard.command, act=act, word=card)
        return replace(heard, command=command, which=which, runners_up=tuple(others[:3]))

    def _with_its_number(self, act: Act) -> Heard:
        numbers, shares = self._likeliest("numbers")
        number = numbers[0] if numbers else None
        heard = self._meaning(act, Command(act, None, number)).heard
        command = heard.command
        if act is Act.CLUE:
            command = replace(command, act=Act.CLUE if numbers else Act.NO_NUMBER, number=number)
        which = 1.0 if command.number is None else shares.get(command.number, 0.0)
        heard = replace(heard, command=command, which=which)
        return self._with_its_word(heard) if command.word or act is Act.CLUE else heard

    def _with_its_word(self, heard: Heard) -> Heard:
        vocabulary, shares = self._vocabulary, self._shares("words")
        # The narrator would say it to a family, so a rude word is never guessed at.
        word = next((word for word in shares if word != OTHER and not vocabulary.is_rude(word)), UNHEARD_CLUE)
        share = sum(
            share for other, share in shares.items() if other and vocabulary.sound_the_same(other, word)
        )
        return replace(heard, command=replace(heard.command, word=word), word_sure=share >= _SURE_WORD)
