"""Imports a compiled library, which may be installed and still lack a part of the system."""

import importlib
import sys
from typing import Any

from voicecodenames.errors import UserError

_PACKAGES = {"cv2": "opencv-python-headless"}


def load(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except (ImportError, OSError) as error:
        raise UserError(f"{name} doesn't load ({str(error).rstrip('. ')}); {_cure(name, error)}.") from None


def _cure(name: str, error: Exception) -> str:
    if "DLL load failed" in str(error):  # Windows doesn't say which, but a fresh one lacks this
        return "install Microsoft's Visual C++ runtime from https://aka.ms/vs/17/release/vc_redist.x64.exe"
    if "libatomic" in str(error):
        return "run `sudo apt install libatomic1`"
    return f"run `{sys.executable} -m pip install --force-reinstall {_PACKAGES.get(name, name)}`"
