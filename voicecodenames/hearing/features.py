"""Turns the evidence into numbers: how each command that any reading gave fared against the others."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from voicecodenames.hearing import clue_words
from voicecodenames.hearing.checking import Evidence
from voicecodenames.hearing.expected import SAMPLES, Expected, is_waiting, phrases
from voicecodenames.hearing.meaning import (
    FLAWED,
    FREE_WORD,
    PICKS,
    PUNCTUATION,
    Meaning,
    essence,
    meaning,
    named,
)
from voicecodenames.hearing.readings import Reading
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words.sounds import sound_alike

Features = dict[str, float]
_Key = TypeVar("_Key", bound=Hashable)

_UNLISTED = {"spotted": -9.0, "checked": -9.0, "forced": -6.0, "whisper": -15.0}
"""The score of what a look didn't list, in nats under its best reading."""
_MOST_PROPOSALS = 4
_UNLISTED_WORD = -6.0


def _add(scores: dict[_Key, float], key: _Key, score: float) -> None:
    scores[key] = float(np.logaddexp(scores.get(key, -np.inf), score))


class Look:
    """One recognizer's readings, summed by what they mean. Scores are nats under the best reading."""

    def __init__(self, name: str, readings: list[Reading], listening: Listening) -> None:
        self.unlisted = _UNLISTED[name]
        self.commands: dict[Command | None, float] = {}
        """None is talk."""
        self.meanings: dict[Command, Meaning] = {}
        self.words: dict[Command, dict[str, float]] = defaultdict(dict)
        self._firm: dict[tuple[Command, bool], float] = {}
        self._named: dict[str | int | None, float] = {}
        self._asked: dict[bool, float] = {}
        self._readings, self._listening = readings, listening
        for reading in readings:
            score, meant = reading.score - readings[0].score, meaning(reading, listening)
            command = essence(meant.heard.command) if meant else None
            _add(self.commands, command, score)
            _add(self._named, named(reading, listening), score)
            _add(self._asked, "?" in "".join(reading.words), score)
            if meant and command:
                self.meanings.setdefault(command, meant)
                _add(self._firm, (command, meant.heard.is_plain), score)
                if command.act in FREE_WORD and meant.heard.command.word:
                    _add(self.words[command], meant.heard.command.word, score)

    def score(self, command: Command | None) -> float:
        return max(self.commands.get(command, self.unlisted), self.unlisted)

    def firmness(self, command: Command) -> float:
        """The log odds that it was worded as a decision, and not as a maybe."""
        firm, maybe = (self._firm.get((command, sure), self.unlisted) for sure in (True, False))
        return min(max(firm - maybe, -6), 6) if command in self.meanings else 0

    def outline(self) -> Features:
        """What it shows whichever command was meant."""
        if not self._readings:
            return {}
        best = self._readings[0]
        first, last = best.near or (0, len(best.words))
        whole = [command for command in self.commands if command and command.act not in FLAWED]
        flawed = [command for command in self.commands if command and command.act in FLAWED]
        return {
            "any_command": self._best(self.commands, whole) - self.score(None),
            "any_flawed": self._best(self.commands, flawed),
            "any_named": self._best(self._named, [name for name in self._named if name is not None])
            - self._named.get(None, self.unlisted),
            "near_words": last - first,
            "faint_words": len(best.words) - (last - first),
            "close_readings": sum(reading.score > best.score - 3 for reading in self._readings),
            "ends_on_name": named(Reading(best.words[max(last - 1, 0) : last + 1], 0), self._listening)
            is not None,
            "grammar_words": sum(
                word.rstrip(",") in phrases().words.grammar for word in best.words[first:last]
            ),
        }

    def about(self, command: Command) -> Features:
        own = self.score(command)
        rivals = [other for other in self.commands if other and other != command and other.act not in FLAWED]
        flawed = [other for other in self.commands if other and other != command and other.act in FLAWED]
        found = {
            "score": own,
            "over_talk": own - self.score(None),
            "over_rival": own - self._best(self.commands, rivals),
            "over_flawed": own - self._best(self.commands, flawed),
            "firmness": self.firmness(command),
        }
        if (name := command.word if command.act in PICKS else command.number) is not None:
            others = [other for other in self._named if other not in (name, None)]
            own = self._best(self._named, [name])
            found |= {"name": own, "name_over_rival": own - self._best(self._named, others)}
            found |= {"name_over_none": own - self._best(self._named, [None])}
        return found

    def of_whisper(self) -> Features:
        """What only its scores and its punctuation can tell."""
        best = self._readings[0]
        return {
            "clarity": best.score,
            "clarity_per_word": best.score / (len(best.words) + 1),
            "question": self._best(self._asked, [True]) - self._best(self._asked, [False]),
            "full_stop": best.words[-1].endswith((".", "!")) if best.words else False,
            "commas": sum(word.endswith((",", ".")) for word in best.words[:-1]),
        }

    def _best(self, scores: Mapping[Any, float], keys: Iterable[object]) -> float:
        return max([self.unlisted, *(scores[key] for key in keys if key in scores)])


class Pool:
    """All the looks at one candidate."""

    def __init__(self, evidence: Evidence) -> None:
        self.listening = listening = evidence.listening
        self._looks = {name: Look(name, readings, listening) for name, readings in evidence.readings.items()}
        self.outline: Features = {
            **evidence.sound,
            "clue_is_due": listening.stage is Stage.CLUE,
            "waiting": is_waiting(listening),
        }
        for name, look in self._looks.items():
            found = look.outline() | (look.of_whisper() if name == "whisper" else {})
            self.outline |= {f"{name}.{key}": value for key, value in found.items()}
        best = (readings[0].words for readings in evidence.readings.values() if readings)
        self.has_a_lead = any(Expected.at(listening).lead_in(words[:3]) is not None for words in best)
        """Some look heard it begin as the usual moves do."""
        last = evidence.readings.get("whisper") or evidence.readings.get("checked") or []
        self.has_a_call = any(
            word.rstrip(PUNCTUATION) in phrases().words.calls for one in last[:1] for word in one.words
        )
        """The last look heard the referee's name. The spotter finds it in much plain talk."""
        commands = dict.fromkeys(command for look in self._looks.values() for command in look.meanings)
        self.proposals = sorted(commands, key=self.score, reverse=True)[:_MOST_PROPOSALS]
        if "forced" in self._looks:
            nearest = list(self._looks["forced"].meanings)[:1]
            self.proposals += [command for command in nearest if command not in self.proposals]

    def score(self, command: Command | None) -> float:
        return sum(look.score(command) for name, look in self._looks.items() if name != "forced")

    def is_forced(self, command: Command) -> bool:
        """No look that was free to hear something else gave it."""
        return [name for name, look in self._looks.items() if command in look.meanings] == ["forced"]

    def firmness(self, command: Command) -> float:
        return sum(look.firmness(command) for look in self._looks.values())

    def meaning(self, command: Command) -> Meaning:
        """From the look that favours it most, of those that word it as firmly as all do together."""
        looks, firm = (
            (look for look in self._looks.values() if command in look.meanings),
            self.firmness(command) > 0,
        )
        best = max(
            looks, key=lambda look: (look.meanings[command].heard.is_plain == firm, look.score(command))
        )
        return best.meanings[command]

    def words(self, command: Command) -> list[tuple[str, float]]:
        """The words for its free slot, likeliest first."""
        # The other looks have too few words to know a clue.
        heard = [
            look.words[command]
            for name, look in self._looks.items()
            if name in ("checked", "whisper") and look.words[command]
        ]
        heard = heard or [look.words[command] for look in self._looks.values() if look.words[command]]
        scores = {
            word: clue_words.prior(word, self.listening.board)
            - 2 * (word in SAMPLES)
            + sum(
                max(words[word] - max(words.values()), -10) if word in words else _UNLISTED_WORD
                for words in heard
            )
            for word in dict.fromkeys(word for words in heard for word in words)
        }
        return sorted(scores.items(), key=lambda pair: -pair[1])

    def features(self, command: Command) -> Features:
        meant, act = self.meaning(command), command.act
        found = dict(self.outline)
        abouts = {name: look.about(command) for name, look in self._looks.items()}
        for name, about in abouts.items():
            found |= {f"{name}.{key}": value for key, value in about.items()}
        abouts.pop("forced", None)  # it has no word for talk, so its margins are of another kind
        for key in next(iter(abouts.values())):
            found[f"all.{key}"] = sum(about[key] for about in abouts.values())
            found[f"least.{key}"] = min(about[key] for about in abouts.values())
        others = [other for other in self.proposals if other != command]
        found["all.lead"] = self.score(command) - max(map(self.score, [*others, None]))
        found |= {"is_card": act in PICKS, "is_clue": act is Act.CLUE, "is_flawed": act in FLAWED}
        found |= {"is_answer": act in (Act.YES, Act.NO, Act.CHEER), "is_pass": act is Act.PASS}
        found |= {"bare": meant.bare, "called": meant.called, "phrase_words": meant.weight}
        if act in PICKS:
            found["look_alikes"] = min(
                len(Expected.at(self.listening).look_alikes.get(command.word or "", ())), 6
            )
            said = command.word or ""
            found["twins"] = any(card != said and sound_alike(card, said) for card in self.listening.board)
        if isinstance(command.number, int):
            found["everyday_number"] = command.number in (1, 2, 4)  # also "to" and "for"
        if words := self.words(command):
            word = words[0][0]
            found["word_prior"] = sum(map(clue_words.by_itself, word.split()))
            found["word_agreed"] = sum(word in look.words[command] for look in self._looks.values())
        return {key: float(value) for key, value in found.items() if not math.isnan(value)}
