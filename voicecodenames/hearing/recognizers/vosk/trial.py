"""Tries a Vosk model in a process of its own, since a file that is cut short can crash whoever loads it."""

import os
import random
import subprocess
import sys
from pathlib import Path

from voicecodenames.store import derived, models

_SECONDS = 300


def check(folder: Path) -> None:
    """A downloaded model has had its checksums checked. The host's own may be any."""
    if folder != models.own_folder("vosk"):
        return
    changed = {
        file for file, it in models.manifest()["vosk"].files.items() if not derived.intact(folder, {file: it})
    }
    # With the known graph it is the known model, where even a cut that Vosk lets pass is damage.
    cut = "graph/HCLr.fst" not in changed and changed & {
        "graph/disambig_tid.int",
        "graph/phones/word_boundary.int",
    }
    if cut or (changed and not _survives(folder)):
        raise models.Unavailable(f"The Vosk model in {folder} is damaged; unpack it again.")


def _survives(folder: Path) -> bool:
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-m", __name__, str(folder.absolute())]
    try:
        trial = subprocess.run(
            command, cwd=Path(__file__).parents[4], stdin=quiet, stdout=quiet, stderr=quiet, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        return False
    return trial.returncode == 0


def _try(folder: str) -> None:
    import vosk

    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.chdir(folder)  # on Windows, Vosk opens only paths that are ASCII
    decoder = vosk.KaldiRecognizer(vosk.Model("."), 16000, '["we guess", "pass", "[unk]"]')
    decoder.SetMaxAlternatives(2)
    decoder.SetWords(True)
    decoder.AcceptWaveform(random.Random(0).randbytes(32000))
    decoder.FinalResult()


if __name__ == "__main__":
    _try(sys.argv[1])
