"""No test installs a real service: the units go to a folder of its own, and systemd only takes notes."""

import os
import shlex
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.support.playing import Playing
from tests.support.waiting import wait_for
from voicecodenames.cli import main, service
from voicecodenames.store import models


@pytest.fixture
def machine(tmp_path, monkeypatch, vosk_model):
    for folder in ("bin", "units"):
        (tmp_path / folder).mkdir()
    programs = {
        "systemctl": f'echo "$*" >>{tmp_path}/systemctl.log; echo graphical.target',
        "loginctl": f"""case $1 in
            enable-linger) touch {tmp_path}/lingers-$2 ;;
            disable-linger) rm {tmp_path}/lingers-$2 ;;
            show-user) test -e {tmp_path}/lingers-$2 && echo Linger=yes ;;
        esac""",
        "sudo": 'exec "$@"',
        "chromium": f'printf "%s\\n" "$@" >{tmp_path}/chromium.log',
    }
    for name, script in programs.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("VOICECODENAMES_HOME", str(tmp_path / "100% game night"))
    monkeypatch.setenv("VOICECODENAMES_VOSK_MODEL", str(vosk_model))
    monkeypatch.delenv("SUDO_USER", raising=False)
    monkeypatch.setattr(service, "UNITS", tmp_path / "units")
    recognizers = {name: models.manifest()[name] for name in models.to_hear("en", "auto")}
    monkeypatch.setattr(models, "manifest", lambda: recognizers)
    return tmp_path


def installed(machine):
    return sorted(path.name for path in machine.rglob("voicecodenames*"))


def entries(file, name):
    values = [line.partition("=")[2] for line in file.read_text().splitlines() if line.startswith(f"{name}=")]
    return [word.replace("%%", "%") for value in values for word in shlex.split(value)]


def test_without_a_desktop_the_key_goes_on_the_console_and_systemd_accepts_the_units(machine):
    assert main(["service"]) == 0
    assert installed(machine) == ["voicecodenames-key.service", "voicecodenames.service"]
    assert (machine / f"lingers-{os.getuid()}").exists()
    for unit in (machine / "units").iterdir():
        assert f"enable --quiet {unit.name}" in (machine / "systemctl.log").read_text()
        assert entries(unit, "Restart") == ["on-failure"]
        verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
        assert verdict.returncode == 0, verdict.stderr
        assert "voicecodenames" not in verdict.stdout + verdict.stderr  # a bad line is only a warning


def test_the_units_own_commands_deal_a_game_and_hide_its_key_until_ready(machine):
    main(["service", "--key", "console"])
    (machine / "100% game night").mkdir(exist_ok=True)
    (machine / "100% game night/settings.toml").write_text('port = 0\nlocal_only = true\nrecognizer = "vosk"')

    def start(name, **pipes):
        unit = machine / "units" / name
        env = {name: os.environ[name] for name in ("PATH", "ALSA_CONFIG_PATH", "PULSE_SERVER")}
        env |= dict(variable.split("=", 1) for variable in entries(unit, "Environment"))
        return subprocess.Popen(
            entries(unit, "ExecStart"), env=env, cwd="/", stdin=subprocess.DEVNULL, **pipes
        )

    with (machine / "console").open("w") as console:
        game = start("voicecodenames.service", stdout=subprocess.DEVNULL)
        key = start("voicecodenames-key.service", stdout=console)
    try:
        wait_for(lambda: "spymasters ready" in (machine / "console").read_text(), 60)
    finally:
        for process in (game, key):
            process.terminate()
    assert game.wait(30) == key.wait(30) == 0


def test_with_a_desktop_a_kiosk_waits_for_the_game_and_opens_its_key_screen(machine):
    (machine / "units/display-manager.service").touch()
    assert main(["service"]) == 0
    assert installed(machine) == ["voicecodenames-key.desktop", "voicecodenames.service"]
    entry = machine / "config/autostart/voicecodenames-key.desktop"
    kiosk = subprocess.Popen(entries(entry, "Exec"))
    try:
        with Playing("--input", "keyboard", "--mute"):
            assert kiosk.wait(60) == 0
            options = (machine / "chromium.log").read_text().splitlines()
            assert {"--kiosk", "--start-maximized"} <= set(options)
            assert "/key/" in options[-1]
            with urlopen(options[-1].removeprefix("--app=")) as page:
                assert page.status == 200
    finally:
        kiosk.kill()


def test_a_second_run_replaces_the_first_and_remove_leaves_nothing(machine):
    main(["service", "--key", "console"])
    main(["service", "--key", "kiosk"])
    assert installed(machine) == ["voicecodenames-key.desktop", "voicecodenames.service"]
    assert main(["service", "--remove"]) == 0
    assert installed(machine) == []
    assert "disable --quiet --now voicecodenames.service" in (machine / "systemctl.log").read_text()


@pytest.mark.parametrize("before", [False, True])
def test_remove_leaves_lingering_as_it_was_before_the_first_install(machine, before):
    lingers = machine / f"lingers-{os.getuid()}"
    if before:
        lingers.touch()
    for _ in range(2):
        assert main(["service"]) == 0
        assert lingers.exists()
    assert main(["service", "--remove"]) == 0
    assert lingers.exists() == before


def test_a_dry_run_changes_nothing(machine, capsys):
    assert main(["service", "--dry-run", "--key", "none"]) == 0
    assert f'ExecStart="{sys.executable}" -m voicecodenames play' in capsys.readouterr().out
    assert installed(machine) == []


def test_nothing_is_installed_without_a_speech_model(machine, monkeypatch, capsys):
    monkeypatch.delenv("VOICECODENAMES_VOSK_MODEL")
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(machine))
    for name in models.to_hear("en", "auto"):
        models.failure_note(name).touch()
    assert main(["service"]) == 1
    assert "No speech model is installed" in capsys.readouterr().err
    assert installed(machine) == []
