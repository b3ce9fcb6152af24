"""Vosk: quick, and good in noise, since it can be held to the words that are expected.

It doesn't hold to the phrases that it is given. It counts their pairs of words, and falls back on single
words for any other order. So a phrase weighs as much as it is repeated.
"""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from voicecodenames.audio.samples import RATE
from voicecodenames.errors import UserError
from voicecodenames.hearing.recognizer import Expected, Hints, Reading, Sound
from voicecodenames.hearing.recognizers.vosk import trial
from voicecodenames.language.folder import Words
from voicecodenames.memory import give_back
from voicecodenames.store import paths

# The model's own settings keep so few runners-up that no margin could be measured.
_SEARCH = "\n--beam=11\n--lattice-beam=7\n--max-active=1200\n--frames-per-chunk=51\n"
_SMALL_LATTICES = "--max-mem=1000000\n"  # or some babble takes seconds to sort into readings
_NO_ENDPOINTS = "".join(f"--endpoint.rule{rule}.min-utterance-length=1000\n" for rule in range(1, 6))
_NO_DITHER = "\n--dither=0\n"  # a sound has its own hiss
_SETTINGS = {"model.conf": _SEARCH + _SMALL_LATTICES + _NO_ENDPOINTS, "mfcc.conf": _NO_DITHER}
_SECONDS_PER_DECODER = 600  # its graph grows with all that it has heard
_KEPT_DECODERS = 8


def load(folder: Path) -> "Vosk":
    import vosk

    trial.check(folder)
    vosk.SetLogLevel(-2)
    # The search settings can only be given in the model's folder, which may be the host's own.
    # On Windows, it opens only paths that are ASCII (vosk-api 1072).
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
            return Vosk(vosk.Model(scratch))
        except Exception:  # Vosk raises nothing more exact
            raise UserError(
                f"The Vosk model in {folder} is damaged or takes no grammar; use vosk-model-small-en-us-0.15."
            ) from None


class Vosk:
    def __init__(self, model: Any) -> None:
        self._model = model
        self._decoders: dict[Expected, _Decoder] = {}

    def knows(self, words: Words) -> bool:
        return all(self._model.vosk_model_find_word(word) >= 0 for word in words)

    def prepare(self, expected: Expected) -> None:
        decoder = self._decoders.pop(expected, None)
        if decoder is None or decoder.seconds >= _SECONDS_PER_DECODER:
            weights = {phrase: round(weight) for phrase, weight in expected.phrases().items()}
            unknown = {word for word in set(" ".join(weights).split()) if not self.knows((word,))}
            known = (phrase for phrase in weights if unknown.isdisjoint(phrase.split()))
            sentences = [sentence for phrase in known for sentence in [phrase] * weights[phrase]]
            decoder = _Decoder(self._model, sentences, 40 if expected.close else 12)
        self._decoders[expected] = decoder
        if len(self._decoders) > _KEPT_DECODERS:
            del self._decoders[next(iter(self._decoders))]

    def read(self, sound: Sound, hints: Hints) -> list[Reading]:
        self.prepare(hints.expected)
        # The filter helps as often as it harms, so the two readings of one sound take it each way.
        return self._decoders[hints.expected].read(sound.samples if hints.expected.close else sound.cleaned)


class _Decoder:
    def __init__(self, model: Any, sentences: list[str], most_readings: int) -> None:
        import vosk

        self._kaldi = vosk.KaldiRecognizer(model, RATE, json.dumps(sentences, ensure_ascii=False))
        self._kaldi.SetMaxAlternatives(most_readings)
        self._kaldi.SetWords(True)
        self.seconds = 0.0
        """All that it has heard, from which its results count their times."""
        give_back()

    def read(self, samples: Any) -> list[Reading]:
        self._kaldi.AcceptWaveform((samples * 32767).astype(np.int16).tobytes())
        readings = []
        for alternative in json.loads(self._kaldi.FinalResult()).get("alternatives", ()):
            timed = alternative.get("result", [])
            times = tuple((word["start"] - self.seconds, word["end"] - self.seconds) for word in timed)
            readings.append(Reading(tuple(word["word"] for word in timed), alternative["confidence"], times))
        self.seconds += len(samples) / RATE
        return readings
