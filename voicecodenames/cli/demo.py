import argparse
import contextlib
import os
import signal
import sys
import tempfile
from dataclasses import replace

from voicecodenames.audio.speaker import Speaker
from voicecodenames.cli import recognizer_flags
from voicecodenames.cli.play import add_shared_arguments, flags_from, warn
from voicecodenames.evening.dealing import Dealer, Order
from voicecodenames.evening.keeping import EveningFiles
from voicecodenames.evening.value import Evening
from voicecodenames.game.house import HouseRules
from voicecodenames.hearing.loading import open_ear
from voicecodenames.language.language import Language
from voicecodenames.party import demo
from voicecodenames.party.run import Plan
from voicecodenames.party.run import run as run_party
from voicecodenames.screens.terminal import JsonLog, TerminalLog
from voicecodenames.store import settings as stored
from voicecodenames.voice.cast import Cast


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_shared_arguments(parser)
    parser.add_argument("--fast", action="store_true", help="in silence, and as fast as it can be heard")
    parser.set_defaults(port=0, local_only=True)


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    settings = replace(stored.changed(stored.load(warn), flags_from(args)), rules=HouseRules())
    aloud = not (args.mute or args.fast)
    language = Language(settings.language)
    recognizer_flags.check(args, language.code)
    script = demo.Script(language)
    with contextlib.ExitStack() as parts:
        cast = parts.enter_context(contextlib.closing(Cast(language.code)))
        cast.speak(0, "1")  # with no voice there is no demo, and this says why
        ear = open_ear(settings.recognizer, language.phrases, warn)
        speaker = None
        if aloud:  # the narrator reports a speaker's faults
            speaker = parts.enter_context(contextlib.closing(Speaker(settings.speaker, lambda fault: None)))
            speaker.start()
        # A home of its own, so that the demo leaves the host's game alone, even one that is running.
        os.environ["VOICECODENAMES_HOME"] = parts.enter_context(tempfile.TemporaryDirectory())
        log = JsonLog() if args.json else TerminalLog(language)
        players = demo.Players(script, cast, speaker, log, hurry=args.fast)
        plan = Plan(Evening(settings), EveningFiles(warn), Dealer(), language, log, Order(deal=script.deal))
        plan = replace(plan, guests=script.guests, ear=ear, script=players.perform, offers_a_lesson=False)
        return run_party(replace(plan, narrate=aloud, browser=not args.no_browser))
