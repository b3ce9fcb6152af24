import ast
from pathlib import Path

import pytest

import voicecodenames

PACKAGE = Path(voicecodenames.__file__).parent
WITHOUT_IO = {"collections", "contextlib", "dataclasses", "enum", "functools", "itertools", "random", "re"}
WITHOUT_IO |= {"difflib", "typing", "unicodedata"}


def imports(folder):
    found = set()
    for file in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
    assert found
    return {name.removeprefix("voicecodenames.").partition(".")[0] for name in found}


@pytest.mark.parametrize(("folder", "allowed"), [("game", {"game"}), ("referee", {"game", "referee"})])
def test_the_core_imports_only_inward_and_does_no_io(folder, allowed):
    assert imports(folder) - WITHOUT_IO == allowed


@pytest.mark.parametrize(
    "folder", ["audio", "hearing", "pictures", "players", "screens", "store", "voice", "words"]
)
def test_no_part_imports_what_joins_them(folder):
    assert not imports(folder) & {"party", "cli"}
