"""Starts the party's parts, runs them until the input ends or a signal comes, and stops them."""

import asyncio
import contextlib
import functools
import os
import subprocess
import sys
from collections.abc import Awaitable, Callable, Collection, Coroutine
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from voicecodenames.errors import UserError
from voicecodenames.game.deal import Deal
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import Game
from voicecodenames.party import computer, keyboard
from voicecodenames.party.ending import Ending
from voicecodenames.party.evening import Evening
from voicecodenames.party.party import Log, Party
from voicecodenames.party.remote import Remote
from voicecodenames.referee.signals import Announce, RulesChosen
from voicecodenames.screens import output
from voicecodenames.screens.server import Screens
from voicecodenames.store import lock
from voicecodenames.store.settings import HOUSE_RULES, Settings
from voicecodenames.words.lists import WordList

if TYPE_CHECKING:
    from voicecodenames.hearing.ear import Ear
    from voicecodenames.party.listener import Listener

Script = Callable[[Party, "Listener"], Awaitable[None]]

_RETRY_SAVE_SECONDS = 2.0


@dataclass(frozen=True)
class Plan:
    """What the command line asks for, checked as far as can be without the port and the saved game."""

    settings: Settings
    evening: Evening
    log: Log
    new: bool = False
    board: WordList | None = None
    deal: Deal | None = None
    """The words with their key, in place of a drawn one."""
    flags: Collection[str] = ()
    """The settings that the command line chose."""
    ear: "Ear | None" = None
    script: Script | None = None
    """Feeds the ear in place of the microphone. The party ends when it returns."""
    until_end_of_input: bool = False
    narrate: bool = True
    browser: bool = True
    faults: dict[str, str] = field(default_factory=dict)


def run(plan: Plan) -> int:
    ending = Ending()
    with output.never_blocking(lambda: ending.signalled):
        return asyncio.run(_run(plan, ending))


async def _run(plan: Plan, ending: Ending) -> int:
    ending.watch()
    remote = Remote()
    screens = Screens(remote, port=plan.settings.port, local_only=plan.settings.local_only)
    async with contextlib.AsyncExitStack() as parts:
        address = await screens.start()
        parts.push_async_callback(screens.close)
        # Nothing is awaited from here until the party is open, so no page or device finds it half made.
        lock.note_address(address)
        notices: list[str] = []
        resumed = None if plan.new else plan.evening.resume(notices.append)
        rules = _rules(resumed, plan)
        seats = replace(plan.settings.rules, players=rules.players, computer=rules.computer)
        settings = replace(plan.settings, rules=seats)  # the same people play the next game
        given = plan.deal and plan.evening.lay_out(plan.deal, rules)
        game = given or resumed or plan.evening.deal(rules, plan.board)
        party = remote.party = Party(game, plan.evening, settings, screens, plan.log)
        parts.callback(plan.evening.catch_up)
        if plan.narrate:
            party.narration.open(settings)
            parts.callback(party.narration.close)
        main, others = _jobs(plan, remote, parts)

        party.open(address, resumed=resumed is not None)
        parts.callback(party.close)
        if rules != game.rules:
            party.step(RulesChosen(rules))
        for notice in notices:
            print(notice, file=sys.stderr)
            party.step(Announce(notice.partition(";")[0].removesuffix(".") + "."))
        for part, sentence in plan.faults.items():
            party.fault(part, sentence)
        if plan.browser:
            _open_browser(address)

        for job in (main, *others, _keep_saving(plan.evening)):
            task = asyncio.ensure_future(job)
            task.add_done_callback(functools.partial(ending.job_done, last=job is main))
            parts.callback(task.cancel)
        return await ending.status


def _rules(resumed: Game | None, plan: Plan) -> HouseRules:
    """A resumed game keeps its own, but for those that the command line names."""
    rules = plan.settings.rules
    if resumed:
        named = {name: getattr(rules, name) for name in HOUSE_RULES if name in plan.flags}
        rules = replace(resumed.rules, **named)
        if rules.one_team != resumed.rules.one_team:
            raise UserError("The unfinished game has another number of teams; add --new, or drop --players.")
    if rules.one_team and "computer" in plan.flags and any("blue" in seat for seat in rules.computer):
        raise UserError("The two-player game has only the red team; pick a red seat, or use --players 4.")
    return rules


def _jobs(
    plan: Plan, remote: Remote, parts: contextlib.AsyncExitStack
) -> tuple[Awaitable[None], list[Coroutine[Any, Any, None]]]:
    """The job whose end is the party's, and the rest."""
    party = remote.party
    scripted = plan.script or (plan.until_end_of_input and not keyboard.stdin_is_terminal())
    seats = computer.take_turns(party, paced=not scripted)
    if plan.until_end_of_input:
        return keyboard.read_moves(party), [seats, keyboard.wall_clock(party)]
    if plan.ear is None:
        return keyboard.wall_clock(party), [seats, keyboard.read_moves(party)]

    from voicecodenames.party.listener import Listener
    from voicecodenames.party.live import LiveAudio

    if plan.script:
        return plan.script(party, Listener(plan.ear, party)), [seats]
    audio = remote.audio = LiveAudio(party, Listener(plan.ear, party))
    parts.callback(audio.close)
    return audio.run(), [seats, keyboard.read_moves(party)]


async def _keep_saving(evening: Evening) -> None:
    """So that a disk which has recovered doesn't wait for the next move."""
    while True:
        await asyncio.sleep(_RETRY_SAVE_SECONDS)
        evening.catch_up()


def _open_browser(address: str) -> None:
    # With no desktop, Python would start a text browser in this very terminal.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return
    # In a process of its own, so that nothing of it reaches standard output.
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-m", "webbrowser", "-t", address]
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
