"""Vosk: its model, and decoders that each lean towards a list of sentences."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from voicecodenames.audio.samples import RATE, Samples
from voicecodenames.errors import UserError
from voicecodenames.hearing.memory import give_back
from voicecodenames.hearing.readings import Reading
from voicecodenames.language.folder import Words
from voicecodenames.store import paths

# The model's own settings keep so few runners-up that no margin could be measured.
_SEARCH = "\n--beam=11\n--lattice-beam=7\n--max-active=1200\n--frames-per-chunk=51\n"
_NO_ENDPOINTS = "".join(f"--endpoint.rule{rule}.min-utterance-length=1000\n" for rule in range(1, 6))
_NO_DITHER = "\n--dither=0\n"  # a clip has its own hiss, and so the same sound always reads the same
_SETTINGS = {"model.conf": _SEARCH + _NO_ENDPOINTS, "mfcc.conf": _NO_DITHER}


def _load(folder: Path) -> Any:
    import vosk

    vosk.SetLogLevel(-2)
    # The search settings can only be given in the model's folder, which may be the host's own.
    with tempfile.TemporaryDirectory(prefix="voicecodenames-", dir=paths.ascii_temp()) as scratch:
        try:
            for part in ("am", "graph", "ivector"):
                try:
                    Path(scratch, part).symlink_to((folder / part).resolve(), target_is_directory=True)
                except OSError:  # Windows allows links to administrators only
                    shutil.copytree(folder / part, Path(scratch, part))
            Path(scratch, "conf").mkdir()
            for file in (folder / "conf").iterdir():
                extra = _SETTINGS.get(file.name, "")
                Path(scratch, "conf", file.name).write_bytes(file.read_bytes() + extra.encode())
            (folder / "graph" / "HCLr.fst").stat()  # without it, a model ignores grammars
            return vosk.Model(scratch)
        except Exception:  # Vosk raises nothing more exact
            raise UserError(
                f"The Vosk model in {folder} is damaged or takes no grammar; use vosk-model-small-en-us-0.15."
            ) from None


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path) -> None:
        self.model = _load(folder)
        self._known: set[str] = set()

    def knows(self, words: Words) -> bool:
        return not self.unknown(words)

    def unknown(self, words: Iterable[str]) -> set[str]:
        new = set(words) - self._known
        unknown = {word for word in new if self.model.vosk_model_find_word(word) < 0}
        self._known |= new - unknown
        return unknown

    def decoder(self, sentences: Sequence[str], most: int = 40) -> "Decoder":
        """One that gives at most so many readings."""
        return Decoder(self.model, sentences, most)


class Decoder:
    def __init__(self, model: Any, sentences: Sequence[str], most_readings: int) -> None:
        import vosk

        self._kaldi = vosk.KaldiRecognizer(model, RATE, json.dumps(sentences, ensure_ascii=False))
        self._kaldi.SetMaxAlternatives(most_readings)
        self._kaldi.SetWords(True)
        self.seconds = 0.0
        """All that it has heard, from which its results count their times."""
        give_back()

    def read(self, samples: Samples) -> list[Reading]:
        """Best first."""
        self._kaldi.AcceptWaveform((samples * 32767).astype(np.int16).tobytes())
        readings = []
        for alternative in json.loads(self._kaldi.FinalResult()).get("alternatives", ()):
            timed = alternative.get("result", [])
            times = tuple((word["start"] - self.seconds, word["end"] - self.seconds) for word in timed)
            readings.append(Reading(tuple(word["word"] for word in timed), alternative["confidence"], times))
        self.seconds += len(samples) / RATE
        return readings
