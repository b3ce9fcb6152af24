import argparse
import contextlib
import os
import signal
import sys
import tempfile
from dataclasses import replace

from voicecodenames.audio.speaker import Speaker
from voicecodenames.cli.play import add_shared_arguments, settings_from, warn
from voicecodenames.game.house import HouseRules
from voicecodenames.hearing.loading import open_ear
from voicecodenames.language.catalogue import Catalogue
from voicecodenames.party import demo
from voicecodenames.party.evening import Evening
from voicecodenames.party.run import Plan
from voicecodenames.party.run import run as run_party
from voicecodenames.screens.terminal import JsonLog, TerminalLog
from voicecodenames.voice.cast import Cast
from voicecodenames.words.lists import WordList


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_shared_arguments(parser)
    parser.add_argument("--fast", action="store_true", help="in silence, and as fast as it can be heard")
    parser.set_defaults(port=0, local_only=True)


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    settings = replace(settings_from(args), rules=HouseRules())
    aloud = not (args.mute or args.fast)
    with contextlib.ExitStack() as parts:
        cast = parts.enter_context(contextlib.closing(Cast()))
        cast.speak(0, "Ready.")  # with no voice there is no demo, and this says why
        language = Catalogue()
        ear = open_ear(settings.recognizer, language.phrases, warn)
        speaker = None
        if aloud:  # the narrator reports a speaker's faults
            speaker = parts.enter_context(contextlib.closing(Speaker(settings.speaker, lambda fault: None)))
            speaker.start()
        # A home of its own, so that the demo leaves the host's game alone, even one that is running.
        os.environ["VOICECODENAMES_HOME"] = parts.enter_context(tempfile.TemporaryDirectory())
        evening, log = Evening(WordList(demo.DEAL.words)), JsonLog() if args.json else TerminalLog()
        evening.is_first = False
        players = demo.Players(cast, speaker, log, hurry=args.fast)
        plan = Plan(settings, language, evening, log, deal=demo.DEAL, ear=ear, script=players.perform)
        return run_party(replace(plan, narrate=aloud, browser=not args.no_browser))
