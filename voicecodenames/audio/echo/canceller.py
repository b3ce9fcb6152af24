"""Given all that is played and all that is heard, gives what would have been heard with the speaker off."""

import math
import statistics
from collections import deque

import numpy as np

from voicecodenames.audio.echo import timing
from voicecodenames.audio.echo.played import Played
from voicecodenames.audio.echo.residue import Residue
from voicecodenames.audio.echo.room_filter import HOP, LEAD, TAPS, RoomFilter
from voicecodenames.audio.samples import RATE, Samples

LONGEST_DELAY = RATE
"""From `played` to `clean`, with both devices' buffers."""

_JITTER = RATE // 10
_REVERBERATION = TAPS + RATE // 10
_LONGEST_WAIT = RATE // 2
_SEARCHED_HOPS = 20
_HOPS_BETWEEN_SEARCHES = 4
_SEARCHES_TO_GIVE_UP = 14
_BAD_MISFIT = 0.4
_MUCH_LEFT = 0.1
"""Of a hop's power. Someone is talking, or the echo has slipped by too few samples for the misfit to show."""
_A_SLIP = 0.75  # samples
_MOST_VARIANCE = 0.25  # of the offset, in samples squared


class EchoCanceller:
    """`played` and `clean` may each have a thread. Call both as the sound comes, silence too."""

    def __init__(self) -> None:
        self._played = Played()
        self._residue = Residue()
        self._waiting: Samples = np.zeros(0, np.float32)
        self._recent: deque[Samples] = deque(maxlen=_SEARCHED_HOPS)
        self._now = 0
        """The count of heard samples that have been cleaned."""
        self._leads: deque[int] = deque(maxlen=21)
        """How far the count of played samples was ahead as heard ones came. The offset is a little less."""
        self._last_played = 0, 0
        """The counts of played and of heard samples when the speaker last took any."""
        self._path: tuple[RoomFilter, timing.Offset] | None = None
        self._candidate = math.inf
        self._failed_searches = 0
        self._given_up_at = 0
        self._search_at = 0
        self._hidden_hops = 0

    def played(self, samples: Samples) -> None:
        self._played.add(samples)

    def clean(self, heard: Samples, switched_off: bool = False) -> tuple[Samples, float]:
        """Gives whole hops, one hop late, and the seconds of them in which voices were hidden with the echo.

        It holds sound back for a moment if `played` is behind. A microphone that is `switched_off` tells
        nothing of the room's noise.
        """
        self._residue.hears_the_room = not switched_off
        self._hidden_hops = 0
        self._waiting = np.concatenate([self._waiting, heard])
        self._leads.append(self._played.count - self._now - len(self._waiting))
        if self._played.count != self._last_played[0]:
            self._last_played = self._played.count, self._now
        hops = [self._waiting[:0]]
        while len(self._waiting) >= HOP and not self._awaits_played():
            hop, self._waiting = self._waiting[:HOP], self._waiting[HOP:]
            self._now += HOP
            self._recent.append(hop)
            hops.append(self._clean_hop(hop))
        return np.concatenate(hops), self._hidden_hops * HOP / RATE

    def _awaits_played(self) -> bool:
        count = self._played.count
        if len(self._waiting) > _LONGEST_WAIT:
            self._given_up_at = count
        if self._path is None or count == self._given_up_at:
            return False
        return self._now + self._path[1].samples + HOP + LEAD > count

    def _clean_hop(self, heard: Samples) -> Samples:
        latest = self._now + round(statistics.median(self._leads)) + _JITTER
        earliest = latest - LONGEST_DELAY - _JITTER
        if self._path:
            self._path[1].advance()
        if not heard.any() or self._now - self._last_played[1] > LONGEST_DELAY:  # a device is off
            return self._residue.let_through(heard)
        echoing = earliest, latest
        if self._path and earliest <= (end := self._now + self._path[1].samples + LEAD) <= latest + _JITTER:
            echoing = round(end) - _REVERBERATION, round(end)
            room, offset = self._path
            if abs(room.misfit) < _BAD_MISFIT and not self._out_of_earshot:
                if not self._played.sounds(*echoing):
                    return self._residue.let_through(heard)
                played = self._played.between_samples(end - TAPS - HOP, TAPS + HOP)
                if offset.variance > _MOST_VARIANCE:  # after a long silence: too vague to subtract by
                    self._search(latest)
                    return self._residue.hide(heard, played[-2 * HOP :], 2 * room.echo_power(played))
                cancelled = room.cancel(played, heard, offset.variance)
                if abs(room.misfit) < _BAD_MISFIT:
                    offset.correct(cancelled.earliness, cancelled.precision)
                    much_is_left = cancelled.rest @ cancelled.rest > _MUCH_LEFT * (heard @ heard)
                    if not (much_is_left and self._follow_a_slip(latest)):
                        return self._residue.hide(cancelled.rest, played[-2 * HOP :], cancelled.missed)
        if self._played.sounds(earliest, latest):
            self._search(latest)
        if self._out_of_earshot or not self._played.sounds(*echoing):
            return self._residue.let_through(heard)
        self._hidden_hops += 1
        return self._residue.hide_all(heard)

    @property
    def _out_of_earshot(self) -> bool:
        """The microphone doesn't hear the speaker, so there is nothing to hide."""
        return self._failed_searches >= _SEARCHES_TO_GIVE_UP

    def _to_compare(self, latest: int) -> tuple[Samples, Samples, int] | None:
        """What was played and heard, and the offset between their starts. None if it is no time to search."""
        if self._now < self._search_at:
            return None
        seldom = self._out_of_earshot and self._candidate == math.inf
        self._search_at = self._now + _HOPS_BETWEEN_SEARCHES * HOP * (3 if seldom else 1)
        heard = np.concatenate(self._recent)
        if np.count_nonzero(heard) < len(heard) / 4:  # a scrap of sound between silences matches anything
            return None
        start = latest - LONGEST_DELAY - _JITTER - len(heard)
        return self._played.part(start, latest), heard, start - (self._now - len(heard))

    def _follow_a_slip(self, latest: int) -> bool:
        """Whether the echo had moved."""
        sounds = self._to_compare(latest)
        return sounds is not None and self._find_again(*sounds, least_move=_A_SLIP)

    def _find_again(self, played: Samples, heard: Samples, to_offset: int, least_move: float = 0) -> bool:
        if not self._path or (at := timing.find(played, heard, self._path[0].response())) is None:
            return False
        room, offset = self._path
        if abs(to_offset + at - LEAD - offset.samples) < least_move:
            return False
        moved = offset.jump_to(to_offset + at - LEAD)
        room.rescale(1.0 if moved else max(0.5, 1 + room.misfit))
        self._failed_searches = 0
        return True

    def _search(self, latest: int) -> None:
        if not (sounds := self._to_compare(latest)) or self._find_again(*sounds):
            return
        played, heard, to_offset = sounds
        if (at := timing.find(played, heard)) is not None:
            if abs(to_offset + at - self._candidate) < 2:
                source = played[round(at) :][: len(heard)]
                coupling = float(heard @ heard / (source @ source + 1e-6))
                self._path = RoomFilter(coupling), timing.Offset(to_offset + at)
                self._residue.expect(10 * coupling)
                self._failed_searches = 0
            self._candidate = to_offset + at
        elif self._played.sounds(latest - LONGEST_DELAY // 2, latest - LONGEST_DELAY // 4):
            self._failed_searches += 1
