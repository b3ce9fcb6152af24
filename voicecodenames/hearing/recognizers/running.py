"""What the recognizers that run on onnxruntime share."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicecodenames import libraries
from voicecodenames.audio.samples import RATE


def session(file: Path, threads: int = 1) -> Any:
    onnxruntime = libraries.load("onnxruntime")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Both of these hold on to memory for every shape of input that they meet.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])


def mel_filters(count: int, frequencies: int) -> NDArray[np.float32]:
    """Slaney's scale: linear up to 1 kHz and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(8) / step, count + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    bins = np.linspace(0, RATE / 2, frequencies)
    filters = [np.interp(bins, edges[n : n + 3], [0, 2 / (edges[n + 2] - edges[n]), 0]) for n in range(count)]
    return np.array(filters, np.float32)
