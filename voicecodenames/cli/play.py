import argparse
import contextlib
import functools
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voicecodenames.cli import game_flags, recognizer_flags
from voicecodenames.game import choosing
from voicecodenames.game.house import SEATS
from voicecodenames.language.catalogue import Catalogue
from voicecodenames.party.evening import Evening
from voicecodenames.party.run import Plan
from voicecodenames.party.run import run as run_party
from voicecodenames.screens.terminal import JsonLog, TerminalLog
from voicecodenames.store import lock, models, schema
from voicecodenames.store import settings as stored
from voicecodenames.store.settings import Settings
from voicecodenames.words import lists

if TYPE_CHECKING:
    from voicecodenames.hearing.ear import Ear

_TEAMS = ("red", "blue")
_TIPS = (
    "The key: see the table screen, or run `voicecodenames key` out of sight.",
    "Moves can be typed here too: ocean 2, whale, pass, undo, help.",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--new", action="store_true", help="deal afresh, even if a game is unfinished")
    add(
        "--input", default="mic", metavar="mic|keyboard|FILE.wav", help="where moves come from (default: mic)"
    )
    game_flags.add_arguments(parser)
    add("--board", type=Path, metavar="FILE", help=f"play these {choosing.WORD_CARDS} words, in this order")
    add("--wordlist", dest="wordlists", action="append", metavar="NAME|FILE", help="may be repeated")
    add("--seed", type=int, metavar="N", help="the same deal and key again")
    add(
        "--players", type=int, metavar="N", help="1 or 2: one team; 3: a shared guesser; 4 or more: two teams"
    )
    add("--computer", action="append", choices=(*SEATS, *_TEAMS, "none"), metavar="SEAT", help=_seats_help())
    add("--bold", action="store_true", default=None, help="the computer gives riskier clues")
    add(
        "--timer", dest="turn_seconds", type=int, metavar="SECONDS", help="a limit for every turn; 0 for none"
    )
    add("--mic", dest="microphone", metavar="NAME", help="part of the microphone's name")
    add("--voice", choices=schema.VOICES, help="the narrator's speech engine")
    add_shared_arguments(parser)


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    """Those that `demo` takes too."""
    add = parser.add_argument
    recognizer_flags.add_arguments(parser)
    add("--speaker", metavar="NAME", help="part of the speaker's name")
    add("--mute", action="store_true", help="show the referee's lines without saying them")
    add("--no-browser", action="store_true", help="don't open the table screen")
    add("--port", type=int, metavar="N", help="the screens' port; 0 picks a free one")
    add("--local-only", action="store_true", default=None, help="keep the screens off the network")
    add("--json", action="store_true", help="print a line of JSON for each public event, and nothing else")


def _seats_help() -> str:
    return f"a seat for the computer: {', '.join(SEATS)}, a whole team (red, blue), or none; may be repeated"


def warn(sentence: str) -> None:
    print(sentence, file=sys.stderr)


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    game_flags.settle(args)
    settings, photos = game_flags.read_photos(settings_from(args), warn, named=bool(args.photos))
    if args.board or args.wordlists:
        settings = replace(settings, game=choosing.with_words(settings.game))
    board = lists.read_board(args.board, warn) if args.board else None
    if args.wordlists:
        pool = lists.pool(settings.wordlists, settings.deal_short_lists, warn)
    else:
        _, pool = lists.usable(settings.wordlists, settings.deal_short_lists, warn)
    script = None
    if args.input not in ("mic", "keyboard"):
        from voicecodenames.audio import wav
        from voicecodenames.party.recording import play_through

        script = functools.partial(play_through, wav.blocks(args.input))
    with lock.only_copy():
        faults: dict[str, str] = {}
        language = Catalogue()
        ear = _ear(args, settings, language, faults)
        plan = Plan(
            settings=settings,
            language=language,
            evening=Evening(pool, args.seed, photos),
            log=JsonLog() if args.json else TerminalLog(*_TIPS),
            new=bool(args.new or args.game or args.board or args.wordlists or args.seed is not None),
            board=board,
            step=args.step,
            flags=_flags(args),
            ear=ear,
            script=script,
            until_end_of_input=args.input == "keyboard",
            narrate=not (args.mute or script),
            browser=not args.no_browser,
            faults=faults,
        )
        return run_party(plan)


def _flags(args: argparse.Namespace) -> dict[str, Any]:
    """Those that overrule a setting of the same name."""
    flags = {name: value for name in schema.SCHEMA if (value := getattr(args, name, None)) is not None}
    if named := flags.get("computer"):
        flags["computer"] = [seat for seat in SEATS if seat in named or seat.partition("-")[0] in named]
    if named := flags.get("wordlists"):
        flags["wordlists"] = [lists.lasting_name(name) for name in named]
    if flags.get("players") == 1:  # it names the computer's seat too, which a resumed game must not overrule
        flags.setdefault("computer", stored.changed(Settings(), flags).rules.computer)
    return flags


def settings_from(args: argparse.Namespace) -> Settings:
    settings, flags = stored.load(warn), _flags(args)
    settings = stored.changed(settings, flags)
    if flags.get("microphone") or flags.get("speaker"):
        from voicecodenames.audio.devices import check_name

        check_name("microphone", flags.get("microphone", ""))
        check_name("speaker", flags.get("speaker", ""))
    return settings


def _ear(
    args: argparse.Namespace, settings: Settings, language: Catalogue, faults: dict[str, str]
) -> "Ear | None":
    if args.input == "keyboard":
        return None
    from voicecodenames.hearing.loading import open_ear

    with contextlib.suppress(models.Unavailable):  # it loads later, and says then what is wrong
        models.fetch("minilm")
    try:
        return open_ear(settings.recognizer, language.phrases, warn)
    except models.Unavailable as error:
        if args.input != "mic" or settings.recognizer != "auto":
            raise
        warn(str(error))
        faults["microphone"] = (
            "I have no speech model, so type or tap your moves; `voicecodenames models` gets one."
        )
        return None
