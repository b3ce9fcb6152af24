"""Vosk, with a grammar of the open phrases and of common words to compete with them."""

import json
import shutil
import string
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from voicecodenames.audio.samples import RATE
from voicecodenames.errors import UserError
from voicecodenames.hearing import talk
from voicecodenames.hearing.grammar import ANY_WORD, ANY_WORDS, LETTERS, Grammar, OverNarration
from voicecodenames.hearing.readings import Clip, Reading
from voicecodenames.hearing.spoken import Words
from voicecodenames.referee.commands import Act
from voicecodenames.referee.phrases import Stage

# The model's own settings keep so few runners-up that no margin could be measured.
_SEARCH = "\n--beam=13\n--lattice-beam=8\n--max-active=3000\n"
_NO_ENDPOINTS = "".join(f"--endpoint.rule{rule}.min-utterance-length=1000\n" for rule in range(1, 6))
_TALK_WORDS = 2000
_READS_PER_DECODER = 150  # a decoder's graph grows with all that it has heard
_KEPT_DECODERS = 4
# Vosk counts the word pairs in its sentences. A word that nobody says stands in for a free slot, so that the words
# around the slot are counted, and the slot itself falls back on the counts of single words.
_STAND_IN = "telecommunications"


def _load(folder: Path) -> Any:
    import vosk

    vosk.SetLogLevel(-2)
    # The search settings can only be given in the model's folder, which may be the host's own.
    with tempfile.TemporaryDirectory(prefix="voicecodenames-") as scratch:
        try:
            for part in ("am", "graph", "ivector"):
                try:
                    Path(scratch, part).symlink_to((folder / part).resolve(), target_is_directory=True)
                except OSError:  # Windows allows links to administrators only
                    shutil.copytree(folder / part, Path(scratch, part))
            Path(scratch, "conf").mkdir()
            for file in (folder / "conf").iterdir():
                extra = _SEARCH + _NO_ENDPOINTS if file.name == "model.conf" else ""
                Path(scratch, "conf", file.name).write_bytes(file.read_bytes() + extra.encode())
            (folder / "graph" / "HCLr.fst").stat()  # without it, a model ignores grammars
            return vosk.Model(scratch)
        except Exception:  # Vosk raises nothing more exact
            raise UserError(
                f"The Vosk model in {folder} is damaged or takes no grammar; use vosk-model-small-en-us-0.15."
            ) from None


@dataclass
class _Decoder:
    kaldi: Any
    reads: int = 0
    seconds: float = 0.0
    """All that it has heard, from which its results count their times."""


class Vosk:
    name = "vosk"
    depth = 8.0

    def __init__(self, folder: Path) -> None:
        self._model = _load(folder)
        self._common = [(word, zipf) for word, zipf in talk.common_words() if self.knows((word,))]
        self._decoders: dict[object, _Decoder] = {}

    def knows(self, words: Words) -> bool:
        return all(self._model.vosk_model_find_word(word) >= 0 for word in words)

    def read(self, clip: Clip, grammar: Grammar, hints: Sequence[str] = ()) -> list[Reading]:
        readings = self._decode(clip, grammar, spelling=False)
        if any("spelled" in reading.words for reading in readings[:5]):
            return self._decode(clip, grammar, spelling=True)
        return readings

    def _decode(self, clip: Clip, grammar: Grammar, spelling: bool) -> list[Reading]:
        decoder = self._decoder(grammar, spelling)
        decoder.kaldi.AcceptWaveform((clip.cleaned * 32767).astype(np.int16).tobytes())
        readings = []
        for alternative in json.loads(decoder.kaldi.FinalResult()).get("alternatives", ()):
            timed = alternative.get("result", [])
            times = tuple((word["start"] - decoder.seconds, word["end"] - decoder.seconds) for word in timed)
            readings.append(Reading(tuple(word["word"] for word in timed), alternative["confidence"], times))
        decoder.reads += 1
        decoder.seconds += len(clip.cleaned) / RATE
        return readings

    def _decoder(self, grammar: Grammar, spelling: bool) -> _Decoder:
        import vosk

        decoder = self._decoders.pop((grammar, spelling), None)
        if decoder is None or decoder.reads >= _READS_PER_DECODER:
            sentences = json.dumps(self._sentences(grammar, spelling), ensure_ascii=False)
            decoder = _Decoder(vosk.KaldiRecognizer(self._model, RATE, sentences))
            decoder.kaldi.SetMaxAlternatives(40)
            decoder.kaldi.SetWords(True)
        self._decoders[grammar, spelling] = decoder
        if len(self._decoders) > _KEPT_DECODERS:
            del self._decoders[next(iter(self._decoders))]
        return decoder

    def _sentences(self, grammar: Grammar, spelling: bool) -> list[str]:
        """A sentence weighs as much as it is repeated."""
        if isinstance(grammar, OverNarration):
            line = " ".join(word for word in grammar.line if self.knows((word,)))
            objections = [f"{word} {word}" for _, ((word,),) in grammar.sentences]
            return [line] * 300 + objections * 40 + [word for word, _ in self._common[:300]]
        stage = grammar.listening.stage
        open_vocabulary = stage in (Stage.CLUE, Stage.DICTATION) and not spelling
        sentences = []
        for word, zipf in self._common[: None if open_vocabulary else 300 if spelling else _TALK_WORDS]:
            sentences += [word] * round(
                10 ** (0.5 * max(0, min(zipf, 6.5) - (3.6 if open_vocabulary else 4.7)))
            )
        scale = len(sentences) / 4000
        sentences += [*talk.NEAR_MISSES, *talk.HESITATIONS, *talk.OPENERS, *talk.CLOSERS] * round(
            10 * scale + 1
        )
        for match, ways in grammar.sentences:
            ways = [
                tuple(_STAND_IN if word in (ANY_WORD, ANY_WORDS, LETTERS) else word for word in way)
                for way in ways
            ]
            said = next((" ".join(way) for way in ways if self.knows(way)), None)
            if said:
                act = match.command.act
                weight = 8.0
                if match.out_of_turn or " column " in said:
                    weight = 0.5
                elif act in (Act.YES, Act.NO):
                    weight = 150
                elif act is Act.PASS:
                    weight = 30
                elif act is Act.CLUE:
                    weight = (100 if match.bare else 20) * (0.3 if " for " in said else 1)
                    weight *= {1: 1, 2: 2, 3: 1.5}.get(match.command.number, 0.6)  # type: ignore[arg-type]
                elif act in (Act.ROW, Act.MEND_ROW):
                    weight = 50
                sentences += [said] * max(1, round(weight * scale))
        if spelling:
            letters = string.ascii_lowercase
            sentences += [f"spelled {a} {b} {a}" for a in letters for b in letters]
        return sorted(sentences)
