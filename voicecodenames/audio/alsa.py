"""What Linux says of its sound cards. Elsewhere there are none."""

import contextlib
import re
from pathlib import Path

from voicecodenames.audio.portaudio import Kind

CARDS = Path("/proc/asound")


def busy_devices(kind: Kind) -> list[str]:
    """Those with no stream to spare, named as PortAudio would name them."""
    names = []
    with contextlib.suppress(OSError):
        cards = dict(re.findall(r"^ *(\d+) \[.*?\]: .*? - (.*)$", _read(CARDS / "cards"), re.MULTILINE))
        for file in sorted(CARDS.glob(f"card[0-9]*/pcm*{'c' if kind == 'microphone' else 'p'}/info")):
            facts = dict(re.findall(r"^(\w+): (.*)$", _read(file), re.MULTILINE))
            if facts.get("subdevices_avail") == "0" and (card := cards.get(facts["card"])):
                names.append(f"{card}: {_without_card(facts['name'], card)}")
    return names


def _without_card(device: str, card: str) -> str:
    """PortAudio drops the device's first words if the card's name has them."""
    words = device.split()
    for word in card.split():
        if words[:1] == [word]:
            del words[0]
    return " ".join(words) or "-"


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")
