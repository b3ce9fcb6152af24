"""`script/run` in a scratch checkout, with stand-ins for apt and for pip that take notes."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

PROGRAMS = {
    "bin/id": "echo 1000",
    "bin/sudo": 'echo "sudo $*" >>"$NOTES"; exit 1',
    "bin/dpkg-query": 'case $* in *libportaudio2) exit 1 ;; *) echo "installed " ;; esac',
    ".venv/bin/python": '[ "$3" != install ] || { cat; echo pip | tee -a "$NOTES"; exit "${OFFLINE-0}"; }',
    ".venv/bin/voicecodenames": 'printf "%s|" "$PWD" "$@"; cat',
}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    folder = tmp_path / "game night"
    shutil.copytree(Path(__file__).parents[1] / "script", folder / "script")
    (folder / "pyproject.toml").write_text("# first")
    for name, script in PROGRAMS.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder / 'bin'}:{os.environ['PATH']}")
    monkeypatch.setenv("NOTES", str(folder / "notes"))
    return folder


def run(checkout, script="run", flags=("--board", "our words.txt")):
    (checkout / "notes").write_text("")
    command = [checkout / "script" / script, *flags]
    result = subprocess.run(command, cwd=checkout.parent, input="pass", capture_output=True, text=True)
    return result, (checkout / "notes").read_text()


def test_the_game_gets_the_arguments_the_folder_and_both_streams(checkout):
    result, notes = run(checkout)
    assert result.stdout == f"{checkout.parent}|--board|our words.txt|pass"
    assert "sudo apt-get install libportaudio2\n" in result.stderr
    assert "apt-get install" in notes
    assert "pip" in notes


def test_a_second_run_installs_nothing_until_the_dependencies_change(checkout):
    run(checkout)
    assert run(checkout)[1] == ""
    (checkout / "pyproject.toml").write_text("# second")
    assert run(checkout)[1] == "pip\n"


def test_without_a_network_only_a_first_install_stops_the_game(checkout, monkeypatch):
    monkeypatch.setenv("OFFLINE", "1")
    assert run(checkout)[0].returncode == 1
    monkeypatch.setenv("OFFLINE", "0")
    run(checkout)
    monkeypatch.setenv("OFFLINE", "1")
    (checkout / "pyproject.toml").write_text("# second")
    assert run(checkout)[0].stdout.endswith("pass")


def test_the_tests_do_not_start_without_their_system_packages(checkout):
    result, _ = run(checkout, "test")
    assert result.returncode == 1
    assert "sudo apt-get install libportaudio2\n" in result.stderr


@pytest.mark.parametrize("flags", [["--voice", "piper"], ["doctor", "--voice=piper"], ["models", "piper"]])
def test_naming_piper_installs_it_once_and_says_its_licence(checkout, flags):
    assert "GPL" not in run(checkout, flags=["--wordlist", "piper"])[0].stderr
    result, notes = run(checkout, flags=flags)
    assert (notes, "GPL-3" in result.stderr) == ("pip\n", True)
    assert (checkout / ".venv/installed[piper]").exists()
    assert run(checkout, flags=flags)[1] == ""


def test_without_a_network_the_game_starts_without_piper(checkout, monkeypatch):
    run(checkout)
    monkeypatch.setenv("OFFLINE", "1")
    assert run(checkout, flags=["--voice", "piper"])[0].stdout.endswith("pass")
