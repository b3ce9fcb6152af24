import argparse
import contextlib
import functools
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voicecodenames.cli import game_flags, recognizer_flags, scan
from voicecodenames.errors import UserError
from voicecodenames.evening import company
from voicecodenames.evening.dealing import Order
from voicecodenames.evening.keeping import EveningFiles
from voicecodenames.evening.value import Evening
from voicecodenames.game import choosing
from voicecodenames.game.house import SEATS
from voicecodenames.language.language import Language
from voicecodenames.party.run import Plan
from voicecodenames.party.run import run as run_party
from voicecodenames.referee.commands import Act
from voicecodenames.referee.wording import Refused
from voicecodenames.screens import secrets
from voicecodenames.screens.terminal import JsonLog, TerminalLog
from voicecodenames.store import lock, models, schema
from voicecodenames.store import settings as stored
from voicecodenames.store.settings import Settings
from voicecodenames.words import lists

if TYPE_CHECKING:
    from voicecodenames.hearing.ear import Ear

_TEAMS = ("red", "blue")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--new", action="store_true", help="deal afresh, even if a game is unfinished")
    add(
        "--input", default="mic", metavar="mic|keyboard|FILE.wav", help="where moves come from (default: mic)"
    )
    game_flags.add_arguments(parser)
    add("--board", type=Path, metavar="FILE|PHOTO", help=f"play these {choosing.WORD_CARDS} words, in order")
    add("--key", type=Path, metavar="PHOTO", help="play with this key card")
    add("--wordlist", dest="wordlists", action="append", metavar="NAME|FILE", help="may be repeated")
    add("--seed", type=int, metavar="N", help="the same deal and key again")
    add(
        "--players", type=int, metavar="N", help="1 or 2: one team; 3: a shared guesser; 4 or more: two teams"
    )
    add("--computer", action="append", choices=(*SEATS, *_TEAMS, "none"), metavar="SEAT", help=_seats_help())
    add("--guests", metavar="NAMES", help='tonight\'s people, for teams: "Ana, Ben, Cy, Di"')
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
    flags = flags_from(args)
    guests = None if args.guests is None else _guests(args.guests)
    is_a_photo = bool(args.board) and args.board.suffix.lower() in scan.PHOTO_SUFFIXES
    board = (scan.read_board if is_a_photo else lists.read_board)(args.board, warn) if args.board else None
    key = scan.read_key(args.key) if args.key else None
    new = bool(args.new or args.game or args.board or args.wordlists or args.seed is not None)
    script = None
    if args.input not in ("mic", "keyboard"):
        from voicecodenames.audio import wav
        from voicecodenames.party.recording import play_through

        script = functools.partial(play_through, wav.blocks(args.input))
    with lock.only_copy():
        files = EveningFiles(warn, secrets.keeper())
        evening = files.open(flags, new=new)
        for notice in files.notices:
            warn(notice)
        settings = evening.settings
        language = _language(evening, files, args)
        new = new or (files.resumes(evening) and language.code != evening.current.game.deal.language)
        dealer = game_flags.read_photos(settings, warn, named=bool(args.photos))
        # Lists that were only remembered may have gone, and must not stop the game.
        (lists.pool if args.wordlists else lists.usable)(settings.wordlists, settings.deal_short_lists, warn)
        game = choosing.with_words(settings.game) if args.wordlists else settings.game
        ear = _ear(args, settings, language)
        plan = Plan(
            evening=evening,
            files=files,
            dealer=dealer,
            language=language,
            log=JsonLog() if args.json else TerminalLog(language, tips=True),
            order=Order(game, board, args.step, args.seed, real=is_a_photo, key=key) if new else None,
            guests=guests,
            flags=flags,
            ear=ear,
            script=script,
            until_end_of_input=args.input == "keyboard",
            narrate=not (args.mute or script),
            browser=not args.no_browser,
        )
        return run_party(plan)


def _language(evening: Evening, files: EveningFiles, args: argparse.Namespace) -> Language:
    """A game that goes on keeps its own, unless the flag names another."""
    saved = evening.current.game.deal.language if files.resumes(evening) else None
    language = Language(args.language or saved or evening.settings.language)
    recognizer_flags.check(args, language.code)
    if args.players == 1 or set(args.computer or ()) - {"none"}:
        language.require(Act.SEAT_COMPUTER)
    return language


def _guests(text: str) -> tuple[str, ...]:
    try:
        return company.checked(company.names_in(text))
    except Refused as refusal:
        raise UserError(" ".join(Language().sentences(refusal.line))) from None


def flags_from(args: argparse.Namespace) -> dict[str, Any]:
    """Those that overrule a setting of the same name. Raises UserError."""
    flags = {name: value for name in schema.SCHEMA if (value := getattr(args, name, None)) is not None}
    if named := flags.get("computer"):
        flags["computer"] = [seat for seat in SEATS if seat in named or seat.partition("-")[0] in named]
    if named := flags.get("wordlists"):
        flags["wordlists"] = [lists.lasting_name(name) for name in named]
    if flags.get("players") == 1:  # it names the computer's seat too, which a resumed game must not overrule
        flags.setdefault("computer", stored.changed(Settings(), flags).rules.computer)
    stored.changed(Settings(), flags)  # for its refusals
    if flags.get("microphone") or flags.get("speaker"):
        from voicecodenames.audio.devices import check_name

        check_name("microphone", flags.get("microphone", ""))
        check_name("speaker", flags.get("speaker", ""))
    return flags


def _ear(args: argparse.Namespace, settings: Settings, language: Language) -> "Ear | None":
    """With none, a party that has a microphone gets one while the game goes on, or says why it can't."""
    names = models.to_hear(language.code, settings.recognizer)
    if args.input == "keyboard" or (args.input == "mic" and any(map(models.is_a_large_download, names))):
        return None
    from voicecodenames.hearing.loading import open_ear

    if meanings := language.folder.about.meanings:
        with contextlib.suppress(models.Unavailable):  # it loads later, and says then what is wrong
            models.fetch(meanings)
    try:
        return open_ear(settings.recognizer, language.phrases, warn)
    except models.Unavailable:
        if args.input != "mic" or settings.recognizer != "auto":
            raise
        return None
