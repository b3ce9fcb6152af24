import tomllib
from pathlib import Path

import pytest

from voicecodenames.errors import UserError
from voicecodenames.store import settings
from voicecodenames.store.settings import Settings

SAMPLE = (Path(__file__).parent / "samples" / "settings-1.toml").read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_version_1_opens_whole_however_it_was_saved(encoding, line_end):
    settings.path().write_text(SAMPLE, encoding=encoding, newline=line_end)
    expected = {name: tuple(v) if isinstance(v, list) else v for name, v in tomllib.loads(SAMPLE).items()}
    assert {"format": 1, **settings.load(pytest.fail).flat()}.items() >= expected.items()


def test_every_setting_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [name for name in Settings().flat() if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    "line", ["rate = 9", 'names = "yes"', "colour = 1", "computer = [1]", "wordlists = []"]
)
def test_a_mistake_costs_one_setting(line):
    settings.path().write_text(f"{line}\nturn_seconds = 30\n")
    warnings = []
    assert settings.load(warnings.append) == settings.changed(Settings(), {"turn_seconds": 30})
    assert len(warnings) == 1
    assert line.split()[0] in warnings[0]


@pytest.mark.parametrize("line", ["voice = piper", "rate = 2", 'wordlists = ["food"', "volume: 1"])
def test_a_line_that_is_no_toml_is_named_and_never_overwritten(line):
    settings.path().write_text(broken := f"rate = 1\n{line}\nlocal_only = true\n")
    warnings = []
    assert settings.load(warnings.append) == Settings(local_only=True)
    assert warnings[0].startswith("Line 2 of")
    with pytest.raises(UserError):
        settings.remember({"rate": 2})
    assert settings.path().read_text() == broken


@pytest.mark.parametrize("path", [r"C:\Users\me\family.txt", r"C:\temp\names.txt"])
def test_a_windows_path_is_told_its_cure(path):
    settings.path().write_text(f'wordlists = ["{path}"]\nrate = 2\n')
    warnings = []
    assert settings.load(warnings.append) == Settings(rate=2)
    assert "backslash" in warnings[0] and "single quotes" in warnings[0]


def test_remembering_keeps_the_hosts_comments():
    settings.path().write_text("# mine\nrate = 1.5\n")
    settings.remember({"wordlists": ("food",)})
    assert settings.path().read_text().startswith("# mine\nrate = 1.5\n")
    assert settings.load(pytest.fail) == Settings(rate=1.5, wordlists=("food",))


def test_a_quote_that_is_left_open_is_not_blamed_on_a_backslash(home):
    (home / "settings.toml").write_text('speaker = "Kitchen\nrate = 1.5\n')
    warnings = []
    assert settings.load(warnings.append).rate == 1.5
    assert "Line 1" in warnings[0] and "backslash" not in warnings[0]


def test_a_file_that_is_a_link_stays_one(home, tmp_path):
    (tmp_path / "mine.toml").write_text("rate = 1.5\n")
    (home / "settings.toml").symlink_to(tmp_path / "mine.toml")
    settings.remember({"volume": 0.5})
    assert (home / "settings.toml").is_symlink()
    assert "volume = 0.5" in (tmp_path / "mine.toml").read_text()
