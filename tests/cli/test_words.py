import pytest

from voicecodenames.cli import main

MINE = "Zorblax\nQuuxly = quick lee\nGrzl = grzl ee\nknight\nnight\ncat\nbat\nR2D2\numbrella\n"


@pytest.fixture
def report(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "mine.txt").write_text(text, encoding="utf-8")
        assert main(["words", str(tmp_path / "mine.txt"), *options]) == 0
        output = capsys.readouterr().out
        return [line.strip() for line in output.splitlines() if line.startswith("  ")], " ".join(
            output.split()
        )

    return run


def test_vosk_is_asked_and_each_finding_has_its_cure(report, vosk_model):
    found, text = report(MINE, "--vosk-model", str(vosk_model))
    assert found == [
        "zorblax",
        'grzl (and its "sounds like", grzl ee)',
        "knight / night (the same sound)",
        "cat / bat",
    ]
    assert all(cure in text for cure in ("Siobhan = shove on", "second recognizer", "row and column"))
    assert "A deal needs 25" in text and "estimate" not in text


def test_without_vosk_common_words_stand_in(report):
    found, text = report(MINE)
    assert "zorblax" in found and "cat / bat" in found and "umbrella" not in found
    assert "estimate" in text


def test_a_good_list_is_told_so(report):
    found, text = report("whale\numbrella\n")
    assert found == [] and "knows every word" in text and "No two words sound alike" in text


def test_a_long_report_is_cut_short(report):
    found, text = report("\n".join(f"ж{n}" for n in range(1100)))
    assert len(found) == 2000 and "the first 1000" in text


def test_a_list_by_name_and_a_missing_one(capsys):
    assert main(["words", "food"]) == 0
    assert "knows every word" in capsys.readouterr().out
    assert main(["words", "fod"]) == 1
    assert "no word list or file fod" in capsys.readouterr().err
