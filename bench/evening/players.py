"""Players who follow a script, and deal with the referee as people would: they answer, object and repeat."""

import random
from collections import Counter
from dataclasses import replace

from bench.evening.script import LINES
from voicecodenames.game.views import public_view
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act

_TRIES = 4
_PATIENCE = 2.5
"""Seconds that a player waits for the referee to react."""
_ASIDE_DB = -10
_UNNOTICED = 0.1
"""The share of wrong read-backs that nobody objects to."""


def _state(view):
    return tuple(view.revealed), view.team, view.phase, len(view.clues), view.clue and view.clue.number


def _means(heard, meant):
    """The room heard the clue's word for itself, so only its number must be right."""
    if meant is None or heard.act is not meant.act:
        return False
    return heard.number == meant.number if meant.act is Act.CLUE else heard.word == meant.word


class Players:
    def __init__(self, party, room, events, seed, note):
        """`events` is the party's growing log, and `note` takes a line of the transcript."""
        self.counts = Counter()
        self._party, self._referee, self._room = party, party.referee, room
        self._events, self._rng, self._note = events, random.Random(seed), note

    async def play(self, moves):
        await self._room.wait(30, self._narrator_is_quiet)
        for move in moves:
            self._move = move
            for at, (voice, text) in enumerate(move.talk, 1):
                await self._say(voice, text, then=self._rng.uniform(-0.3, 0.9))
                if at < len(move.talk) and self._referee.is_reading_back:
                    self.counts["talk taken for a move"] += 1  # people who are arguing aren't listening
                else:
                    await self._attend(None)
            if move.call:
                await self._call(*move.call)
            if move.hasty:
                await self._change_minds(*move.hasty)
            self._put_right(move.before)
            await self._make(move)
            if move.reaction:
                await self._room.wait(self._rng.uniform(0.6, 1.2))
                await self._say(*move.reaction, then=0.3)
            await self._room.wait(self._rng.uniform(0.8, 2.0))
            self._put_right(move.after)

    async def _make(self, move):
        room, kind, questions = self._room, move.command.act, self.counts["questions"]
        self.counts.update(["moves", f"{kind} moves"])
        over_narrator, said_at, objections = False, 0.0, self.counts["objections"]
        for tries in range(_TRIES):
            if move.eager and not tries:
                await room.wait(30, lambda: room.narrator.seconds_left() < 1.2)
                over_narrator = room.narrator.seconds_left() > 0.3
            else:
                await room.wait(30, self._narrator_is_quiet)
            if move.aside and not tries:
                room.say(*move.aside, _ASIDE_DB)
                self._note(f"{move.aside[0]} talks across")
                await room.wait(0.5)
            await self._say_and_wait(move.voice, move.taught if tries else move.words)
            said_at = said_at if tries else self._last_word
            if move.cheer and not tries and self._referee.is_reading_back:
                await room.wait(self._rng.uniform(0.6, 1.2))
                await self._say(*move.cheer)
            await self._attend(move.command)
            if made := _state(self._referee.view) == _state(public_view(move.after)):
                break
            self._put_right(move.before)
            self.counts["repeats"] += 1
            self._note("MISSED")
        else:
            self.counts["tapped"] += 1
            self._party.step(signal.Touched(move.command))
        first = made and not tries
        self.counts["first try"] += first
        self.counts[f"{kind} first try"] += first
        unchallenged = (self.counts["questions"], self.counts["objections"]) == (questions, objections)
        self.counts["said once"] += first and unchallenged
        self.counts[f"{kind} seconds"] += room.now - said_at
        settings = {"over the narrator": over_narrator, "across talk": bool(move.aside), move.voice: True}
        for name, applies in settings.items():
            self.counts[f"{name} moves"] += applies
            self.counts[f"{name} first try"] += applies and first

    async def _call(self, act, text):
        await self._room.wait(30, self._narrator_is_quiet)
        self.counts["calls"] += 1
        self.counts["calls answered"] += await self._say_and_wait(self._move.voice, text)
        await self._attend(None)

    async def _change_minds(self, hasty, text):
        await self._room.wait(30, self._narrator_is_quiet)
        await self._say_and_wait(self._move.voice, text)
        await self._attend(None, invited=hasty)

    async def _attend(self, meant, invited=None):
        """Until the referee is waiting for nothing: says yes to what is `meant`, and no to all else."""
        room, move, referee = self._room, self._move, self._referee
        for turn in range(6):
            listening = referee.listening()
            about = listening.about
            clue = public_view(move.after if meant else move.before).clue
            standing = about and about.act is Act.CLUE and not listening.asking
            if about is None or (standing and clue and clue.number == about.number):
                return
            if about.act is Act.PASS and not listening.asking and _means(about, meant):
                return
            right = _means(about, meant)
            needless = not (turn or meant or invited)
            if listening.asking or listening.needs_number or listening.needs_card:
                self.counts["needless questions" if needless else "questions"] += 1
                await room.wait(30, lambda: room.narrator.seconds_left() < 0.1)
                await room.wait(self._rng.uniform(0.1, 0.6))
                if listening.needs_number and meant and meant.number:
                    reply = f"{self._party.language.lines.number(meant.number)}."
                elif listening.needs_card and meant and meant.act is Act.GUESS:
                    reply = f"{meant.word}."
                else:
                    reply = self._reply("yes" if right else "no")
                await self._say_and_wait(move.voice, reply)
            elif right or (meant and referee.is_reading_back and self._rng.random() < _UNNOTICED):
                await room.wait(15, lambda listening=listening: referee.listening() != listening)
            else:
                self.counts["talk taken for a move"] += needless
                self.counts["objections"] += 1
                await room.wait(self._rng.uniform(0.5, 1.2))
                await self._say_and_wait(move.mate, self._reply("object"), patience=1.2)

    def _put_right(self, game):
        """The host takes back whatever the referee did that nobody meant."""
        view, meant, status = self._referee.view, public_view(game), self._referee.status(0)
        if _state(view) != _state(meant) or status.paused or status.lesson or status.dictated:
            cards = len(set(view.revealed) - set(meant.revealed))
            self.counts["wrong cards"] += cards
            self.counts["other moves undone by hand"] += not cards
            self._note("WRONG CARD" if cards else "WRONG MOVE")
            evening = self._party.evening  # no move of the table's could do this, so it goes round the door
            self._party._evening = replace(evening, rounds=(replace(evening.current, game=game),))
            self._party.step(signal.GameOpened(game, resumed=True))

    def _reply(self, kind):
        return self._rng.choice(LINES["replies"][kind])

    def _narrator_is_quiet(self):
        return not self._room.narrator.sounding

    async def _say(self, voice, text, then=0.0):
        self._note(f"{voice}: {text}")
        seconds = self._room.say(voice, text)
        self._last_word = self._room.now + seconds
        await self._room.wait(seconds + then)

    async def _say_and_wait(self, voice, text, patience=_PATIENCE):
        """Returns whether the referee reacted."""
        start = len(self._events)
        await self._say(voice, text)
        return await self._room.wait(
            patience, lambda: any(event["event"] == "said" for event in self._events[start:])
        )
