import ast
import graphlib
from pathlib import Path

import pytest

import voicecodenames

PACKAGE = Path(voicecodenames.__file__).parent
WITHOUT_IO = {"collections", "contextlib", "dataclasses", "enum", "functools", "itertools", "random", "re"}
WITHOUT_IO |= {"difflib", "typing", "unicodedata"}


def names_imported(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports(folder):
    found = {name for file in (PACKAGE / folder).rglob("*.py") for name in names_imported(file)}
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


def test_no_modules_import_each_other_in_a_circle():
    files = {
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): file
        for file in PACKAGE.rglob("*.py")
    }
    needs = {
        module: {name if name in files else name.rpartition(".")[0] for name in names_imported(file)}
        for module, file in files.items()
    }
    order = list(graphlib.TopologicalSorter(needs).static_order())  # raises on a circle
    assert order.index("voicecodenames.game.rules") < order.index("voicecodenames.referee.referee")


def test_no_packages_import_each_other_in_a_circle():
    packages = {folder.name for folder in PACKAGE.iterdir() if (folder / "__init__.py").is_file()}
    needs = {name: imports(name) & packages - {name} for name in packages}
    assert list(graphlib.TopologicalSorter(needs).static_order())[-1] == "cli"  # raises on a circle
