"""Starts the party's parts, runs them until the input ends or a signal comes, and stops them."""

import asyncio
import contextlib
import functools
import os
import subprocess
import sys
from collections.abc import Awaitable, Callable, Collection, Coroutine
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from voicecodenames.evening.dealing import Dealer, Order
from voicecodenames.evening.keeping import EveningFiles
from voicecodenames.evening.value import Evening
from voicecodenames.language.language import Language
from voicecodenames.party import computer, keyboard
from voicecodenames.party.ending import Ending
from voicecodenames.party.hearing import Hearing
from voicecodenames.party.hosting import Hosting
from voicecodenames.party.panel.start_panel import StartPanel
from voicecodenames.party.party import Log, Party
from voicecodenames.party.remote import Remote
from voicecodenames.referee.signals import Announce, RulesChosen
from voicecodenames.referee.wording import Line
from voicecodenames.screens import output
from voicecodenames.screens.server import Screens
from voicecodenames.store import lock, precedence

if TYPE_CHECKING:
    from voicecodenames.hearing.ear import Ear
    from voicecodenames.party.listener import Listener

Script = Callable[[Party, "Listener"], Awaitable[None]]

_RETRY_SAVE_SECONDS = 2.0


@dataclass(frozen=True)
class Plan:
    """What the command line asks for, checked as far as can be without the port and the saved game."""

    evening: Evening
    files: EveningFiles
    dealer: Dealer
    language: Language
    log: Log
    order: Order | None = None
    """For a first deal. With none, an unfinished game goes on."""
    guests: tuple[str, ...] | None = None
    flags: Collection[str] = ()
    """The settings that the command line chose."""
    ear: "Ear | None" = None
    script: Script | None = None
    """Feeds the ear in place of the microphone. The party ends when it returns."""
    until_end_of_input: bool = False
    offers_a_lesson: bool = True
    narrate: bool = True
    browser: bool = True


def run(plan: Plan) -> int:
    ending = Ending()
    with output.never_blocking(lambda: ending.signalled):
        return asyncio.run(_run(plan, ending))


async def _run(plan: Plan, ending: Ending) -> int:
    ending.watch()
    remote = Remote()
    evening, files, settings = plan.evening, plan.files, plan.evening.settings
    resumes = not plan.order and files.resumes(evening)
    rules = precedence.at_start(settings, plan.flags, evening.current.game if resumes else None)
    screens = Screens(remote, plan.language, port=settings.port, local_only=settings.local_only)
    async with contextlib.AsyncExitStack() as parts:
        address = await screens.start()
        parts.push_async_callback(screens.close)
        # Nothing is awaited from here until the party is open, so no page or device finds it half made.
        lock.note_address(address)
        order = None if resumes else replace(plan.order or Order(), guests=plan.guests)
        party = remote.party = Party(evening, files, plan.dealer, plan.language, screens, plan.log, order)
        remote.start_panel = StartPanel(party)
        parts.callback(files.catch_up)
        if plan.narrate:
            party.narration.open(settings, plan.language.code)
            parts.callback(party.narration.close)
        main, others = _jobs(plan, remote, parts)
        chores = (_load_topics(party), _keep_saving(party), remote.start_panel.delete_unused_photos())
        for job in (main, *others, *chores):
            task = asyncio.ensure_future(job)
            task.add_done_callback(functools.partial(ending.job_done, last=job is main))
            parts.callback(task.cancel)

        party.open(address, offers_a_lesson=plan.offers_a_lesson and not evening.rounds)
        parts.callback(party.close)
        if resumes and rules != party.referee.game.rules:
            party.step(RulesChosen(rules))
        # The same command again, as after a crash, doesn't send away those who came since.
        if resumes and plan.guests is not None and not party.evening.has_had(plan.guests):
            party.host(Hosting(party.evening).invite(plan.guests))
        last = party.evening.tonight[-2:-1]
        if plan.order and last and last[0].game.depth and not last[0].game.over:
            print(*party.language.sentences(Line("offer.set-aside")), file=sys.stderr)
            party.say(Line("offer.set-aside"))
        for notice in files.notices:
            party.step(Announce(party.language.worded(notice).partition(";")[0].removesuffix(".") + "."))
        if plan.browser:
            _open_browser(address)
        return await ending.status


def _jobs(
    plan: Plan, remote: Remote, parts: contextlib.AsyncExitStack
) -> tuple[Awaitable[None], list[Coroutine[Any, Any, None]]]:
    """The job whose end is the party's, and the rest."""
    party = remote.party
    scripted = plan.script or (plan.until_end_of_input and not keyboard.stdin_is_terminal())
    seats = computer.take_turns(party, paced=not scripted)
    if plan.until_end_of_input:
        return keyboard.read_moves(party), [seats, keyboard.wall_clock(party)]
    if plan.script and plan.ear:
        from voicecodenames.party.listener import Listener

        party.knows = plan.ear.knows
        return plan.script(party, Listener(plan.ear, party)), [seats]
    hearing = remote.start_panel.hearing = Hearing(party, plan.ear, _warn)
    parts.callback(hearing.close)
    return hearing.run(), [seats, keyboard.read_moves(party)]


def _warn(sentence: str) -> None:
    print(sentence, file=sys.stderr)


async def _load_topics(party: Party) -> None:
    """Again for each language that comes to the table."""
    loaded = None
    while True:
        await party.until(lambda: party.questions is not loaded)
        await (loaded := party.questions).load(_warn)


async def _keep_saving(party: Party) -> None:
    """So that a disk which has recovered doesn't wait for the next move."""
    while True:
        await asyncio.sleep(_RETRY_SAVE_SECONDS)
        party.files.catch_up()
        party.report_the_disk()


def _open_browser(address: str) -> None:
    # With no desktop, Python would start a text browser in this very terminal.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return
    # In a process of its own, so that nothing of it reaches standard output.
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-m", "webbrowser", "-t", address]
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
