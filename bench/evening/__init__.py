"""Thirty games by synthetic players, through the real canceller, ear and referee, in simulated time."""

import argparse
import asyncio
import json
import os
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from unittest import mock

from bench.evening import script
from bench.evening.players import Players
from bench.simulation.guests import VOICES
from bench.simulation.room import Room
from bench.simulation.scenes import ROOMS
from tests.support.models import ear_for_benchmarks
from voicecodenames.evening.dealing import Dealer, Order
from voicecodenames.evening.keeping import EveningFiles
from voicecodenames.evening.value import Evening
from voicecodenames.language.language import Language
from voicecodenames.party.listener import Listener
from voicecodenames.party.party import Party
from voicecodenames.store.settings import Settings

GAMES = 30


class Log:
    def __init__(self, transcript):
        self.events = []
        self.room = None
        self._transcript = transcript

    def event(self, event):
        self.events.append(event)
        if event["event"] == "said":
            self.note(f"    referee: {event['text']}")

    def show(self, table, language):
        pass

    def note(self, line):
        if self._transcript:
            print(f"{self.room.now:6.1f} {line}", flush=True)


def seat(room, seed, recognizer="auto", transcript=False):
    """A party that has just opened in that room, and its log."""
    log = Log(transcript)
    language = Language()
    screens = mock.Mock(table_is_open=True)
    party = Party(
        Evening(Settings()), EveningFiles(print), Dealer(), language, screens, log, Order(seed=seed)
    )
    party.screens.level = party.screens.show = lambda *_: None  # a mock would keep every call
    log.room = Room(room, seed, party, Listener(ear_for_benchmarks(recognizer), party))
    party.open("", offers_a_lesson=False)
    return party, log


async def play(number, args):
    room, seed = list(ROOMS)[number % len(ROOMS)], args.seed * 100 + number
    party, log = seat(room, seed, args.recognizer, args.transcript)
    players = Players(party, log.room, log.events, seed, log.note)
    await players.play(script.write(party.referee.game, seed))
    seconds = {"seconds": round(log.room.now), "narrator's seconds": round(log.room.narrator.seconds)}
    return {"game": number, "room": room, "counts": {**players.counts, **seconds}}


def play_in_a_new_home(args, number):
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICECODENAMES_HOME"] = home
        return asyncio.run(play(number, args))


def summary(games):
    counts = sum((Counter(game["counts"]) for game in games), Counter())

    def share(part, whole):
        return f"{100 * counts[part] / max(1, counts[whole]):.0f} % of {counts[whole]}"

    kinds = ("clue", "guess", "pass", "over the narrator", "across talk", *VOICES)
    each = ("narrator's seconds", "repeats", "questions", "needless questions", "talk taken for a move")
    in_all = ("objections", "tapped", "other moves undone by hand", "wrong cards")
    return {
        "games": len(games),
        "minutes": round(counts["seconds"] / 60),
        "first try": share("first try", "moves"),
        "said once": share("said once", "moves"),
        **{f"{it} seconds": round(counts[f"{it} seconds"] / counts[f"{it} moves"], 1) for it in kinds[:3]},
        **{kind: share(f"{kind} first try", f"{kind} moves") for kind in kinds},
        **{f"{name} a game": round(counts[name] / len(games), 1) for name in each},
        "calls answered": share("calls answered", "calls"),
        **{name: counts[name] for name in in_all},
    }


def main(argv):
    parser = argparse.ArgumentParser(prog="script/bench evening", description=__doc__)
    parser.add_argument("--games", type=int, nargs="*", default=range(GAMES), help="their numbers, from 0")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--recognizer", default="auto")
    parser.add_argument("--transcript", action="store_true")
    parser.add_argument("--keep", type=Path, help="a file of the games so far, to run the evening in parts")
    parser.add_argument("--jobs", type=int, default=2, help="games at a time")
    args = parser.parse_args(argv)
    games = json.loads(args.keep.read_text()) if args.keep and args.keep.exists() else []
    numbers = sorted(set(args.games) - {game["game"] for game in games})
    with ProcessPoolExecutor(1 if args.transcript else args.jobs, max_tasks_per_child=1) as pool:
        for game in pool.map(partial(play_in_a_new_home, args), numbers):
            games.append(game)
            if args.keep:
                args.keep.write_text(json.dumps(games))
    for room in [*ROOMS, "all"]:
        if chosen := [game for game in games if room in (game["room"], "all")]:
            print(json.dumps({"room": room, **summary(chosen)}))
