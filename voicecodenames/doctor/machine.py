"""Checks the libraries, the models, the disk and the port."""

import os
import shutil
from collections.abc import Iterator

from voicecodenames.audio import devices, sound_server
from voicecodenames.doctor.finding import Finding, Health
from voicecodenames.errors import UserError
from voicecodenames.libraries import load
from voicecodenames.screens import network
from voicecodenames.store import lock, models, paths
from voicecodenames.store.files import private_folder
from voicecodenames.store.settings import Settings

NATIVE_LIBRARIES = ("numpy", "soxr", "cv2", "soundfile", "onnxruntime", "tokenizers")
"""The manifest adds those of the recognizers."""


def libraries() -> Iterator[Finding]:
    listed = (model.library for model in models.manifest().values() if model.library)
    names = dict.fromkeys([*NATIVE_LIBRARIES, *listed])
    try:
        for name in names:
            load(name)
    except UserError as error:
        yield Finding(Health.BAD, "libraries", str(error))
        return
    if devices.portaudio_installed():
        yield Finding(Health.GOOD, "libraries", f"PortAudio, {', '.join(names)}")
    else:
        yield Finding(Health.BAD, "libraries", f"PortAudio is missing; {devices.INSTALL_PORTAUDIO}.")


def sound_server_tools() -> Iterator[Finding]:
    if not sound_server.is_running():
        return
    if not shutil.which("pactl"):
        cure = "run `sudo apt install pulseaudio-utils`"
        yield Finding(
            Health.BAD, "sound", f"pactl is missing, so a muted speaker would go unnoticed; {cure}."
        )
    if not {"pulse", "pipewire"} & set(devices.speakers()):
        # Not pipewire-alsa: on Raspberry Pi OS, installing it is reported to remove the desktop.
        cure = "run `sudo apt install libasound2-plugins`, and use `--mic pulse --speaker pulse`"
        yield Finding(
            Health.NOTE, "sound", f"ALSA has no bridge to the sound server; if a card is busy, {cure}."
        )


def downloaded_models() -> Iterator[Finding]:
    from voicecodenames.hearing import loading  # only now that its libraries are known to load

    for name, model in models.manifest().items():
        cure = f"run `voicecodenames models {name}`"
        try:
            if own := models.own_folder(name):
                loading.load(name, own)
                yield Finding(Health.GOOD, "model", f"Your {name.title()} model in {own}")
            elif models.damaged(name):
                yield Finding(Health.BAD, "model", f"{model.title} is damaged; {cure}.")
            elif models.folder(name):
                yield Finding(Health.GOOD, "model", f"{model.title}, {model.purpose}")
            elif not model.optional:
                yield Finding(Health.NOTE, "model", f"{model.title}, {model.purpose}, is missing; {cure}.")
        except UserError as error:
            yield Finding(Health.BAD, "model", str(error))


def disk() -> Finding:
    home = paths.home()
    try:
        # Not tempfile, which on Windows tries name after name where it may not write (cpython 66305).
        probe = private_folder(home) / f".probe-{os.getpid()}"
        try:
            probe.write_bytes(bytes(4096))
        finally:
            probe.unlink(missing_ok=True)
    except OSError as error:
        cure = "make room there, or set VOICECODENAMES_HOME to another folder"
        return Finding(Health.BAD, "saving", f"Can't write in {home} ({error.strerror}); {cure}.")
    return Finding(Health.GOOD, "saving", f"Games and settings are kept in {home}")


def port(settings: Settings) -> Finding:
    try:
        with lock.only_copy(), network.listen(settings.port, settings.local_only) as listener:
            number = listener.getsockname()[1]
    except UserError as error:
        return Finding(Health.BAD, "port", str(error))
    if settings.local_only:
        return Finding(Health.GOOD, "port", f"{number} is free, for this machine only")
    if address := network.lan_address():
        return Finding(Health.GOOD, "port", f"{number} is free; phones will use {address}")
    return Finding(Health.NOTE, "port", f"{number} is free, but there is no network; join one to use phones.")
