"""The project installs outside its checkout, and plays there."""

import re
import shutil
import site
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest

from tests.support import playing

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]
SHIPPED = ("voicecodenames", "wordlists", "models")


def call(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def wheel(scratch):
    call(*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
    return next(scratch.glob("*.whl"))


def git_address(scratch):
    """Of a fresh repository, so that changes that aren't committed yet are tested too."""
    for name in SHIPPED:
        shutil.copytree(ROOT / name, scratch / "copy" / name)
    for file in filter(Path.is_file, ROOT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, scratch / "copy")
    git = ["git", "-C", scratch / "copy", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init", "--quiet"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "Copy"]):
        call(*git, *step)
    return f"git+{(scratch / 'copy').as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_address])
def test_an_installed_copy_plays_with_its_own_lists_and_pages(source, tmp_path, monkeypatch):
    environment = tmp_path / "environment"
    call(sys.executable, "-m", "venv", "--without-pip", environment)
    call(*PIP, "--python", environment, "install", "--no-deps", source(tmp_path))
    # The dependencies are borrowed, for speed. The checkout isn't: only a .pth file over there names it.
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)

    where = "from voicecodenames.resources import shipped; print(shipped('wordlists'), shipped('models'))"
    assert call(environment / "bin/python", "-c", where).count(str(packages)) == 2
    for name in SHIPPED:
        installed = packages / "voicecodenames" / name.removeprefix("voicecodenames")
        files = [file for file in (ROOT / name).rglob("*") if file.is_file() and file.suffix != ".pyc"]
        assert [file for file in files if not (installed / file.relative_to(ROOT / name)).is_file()] == []

    monkeypatch.setattr(playing, "COMMAND", [environment / "bin/voicecodenames"])
    with playing.Playing("--input", "keyboard", "--mute", "--wordlist", "food", cwd=tmp_path) as game:
        assert game.process.args[0] == environment / "bin/voicecodenames"
        word = game.expect("dealt")["words"][0]
        game.type("weather 2")
        game.type(word)
        game.expect("revealed", word=word)
        with urlopen(game.table) as page:
            script = re.search(r'<script[^>]* src="([^"]+)"', page.read().decode())[1]
        with urlopen(urljoin(game.table, script)) as code:
            assert code.read()
