"""A whole game by voice, through the real recognizers."""

import contextlib
import json
import os

import numpy as np
import pytest

from tests.support.playing import QUIETLY, Playing, cards, key, of_kind, play, run
from tests.support.speech import silence, speak
from tests.support.waiting import wait_for
from voicecodenames.audio import wav
from voicecodenames.audio.samples import RATE, resample

BOARD = """garden mirror button rocket pencil castle lemon island dolphin piano trumpet tiger window doctor
candle bridge forest camel jacket ladder pepper robot tunnel wallet spider"""
TALK = ["I think it might be the tiger.", "Should we guess window?", "Can somebody open another bottle?"]


@pytest.fixture
def deal(tmp_path):
    """The flags for a known game, and its script: three turns, of which the last meets the assassin."""
    (tmp_path / "board").write_text("\n".join(BOARD.split()))
    flags = ["--board", tmp_path / "board", "--seed", 11]
    team, roles = play(*flags)[1]["team"], key()
    own, bystander = cards(roles, team), cards(roles, "bystander")[0]
    (assassin,) = cards(roles, "assassin")
    script = [
        ("My clue is ocean, two.", "clue"),
        (f"We guess {own[0]}.", "revealed"),
        ("We pass.", "turn"),
        ("The clue is winter, one.", "clue"),
        (f"Final answer, {bystander}.", "revealed"),
        ("My clue is music, infinity.", "clue"),
        (f"We'll go with {own[1]}.", "revealed"),
        (f"Lock in {assassin}.", "revealed"),
    ]
    return flags, script, {"red": "blue", "blue": "red"}[team], [own[0], bystander, own[1], assassin]


@pytest.mark.parametrize("recognizer", ["vosk", "whisper"])
def test_from_a_recording_with_table_talk(recognizer, deal, tmp_path, vosk_model, whisper_model):
    flags, script, winner, turned = deal
    parts = [silence(1)]
    for index, (move, _) in enumerate(script):
        talk = [speak(TALK[index // 2], "awb"), silence(2.5)] if index in (0, 2, 4) else []
        parts += [speak(move, ("slt", "rms")[index % 2]), silence(4), *talk]
    sound = np.concatenate(parts[:-1])  # it ends with the last word, whose card must still be turned
    sound += np.random.default_rng(0).normal(0, 0.002, len(sound)).astype(np.float32)
    wav.write(tmp_path / "game.wav", resample(sound, RATE, 44100), 44100)
    events = play(
        *flags, "--input", tmp_path / "game.wav", "--recognizer", recognizer, "--vosk-model", vosk_model
    )
    assert [event["word"] for event in of_kind(events, "revealed")] == turned
    assert [event["number"] for event in of_kind(events, "clue")] == [2, 1, "unlimited"]
    assert of_kind(events, "won") == [{"event": "won", "team": winner}]


def make_move(game, sound_card, speech, outcome):
    """Gives the number of tries. A busy machine breaks up live sound; a player confirms or repeats."""
    for tries in range(1, 5):
        start = len(game.events)

        def told(start=start):
            return {event["event"] for event in game.events[start:]}

        sound_card.speak(speech)
        with contextlib.suppress(AssertionError):  # it was missed
            wait_for(lambda: told() & {outcome, "asked", "cancelled"}, 15)
        if "asked" in told():
            game.type("yes")
        if told() & {outcome, "asked"}:
            game.expect(outcome)
            return tries + ("asked" in told())
        wait_for(lambda: game.events[-1]["event"] == "listening")
    pytest.fail(f"never heard: {game.events}")


def test_into_a_microphone_that_also_hears_the_speaker(deal, sound_card, vosk_model, whisper_model, home):
    flags, script, winner, turned = deal
    sound_card.echo()
    sound_card.hiss()
    recorded, tries = sound_card.record(), 0
    with Playing(*flags, "--vosk-model", vosk_model) as game:
        game.expect("listening")
        game.type("help")  # its lines quote commands
        for index, (move, outcome) in enumerate(script):
            game.expect("listening")
            if index == 1:
                sound_card.speak(np.concatenate([speak(TALK[0], "awb"), silence(1)]))
            tries += make_move(game, sound_card, speak(move, ("slt", "rms")[index % 2]), outcome)
        game.expect("won", team=winner)
        game.expect("listening")
    assert [event["word"] for event in of_kind(game.events, "revealed")] == turned
    assert tries <= len(script) + 4
    assert not [event for event in game.events if event["event"] in ("refused", "undone")]

    loudness = np.abs(recorded()[: len(recorded()) // 1600 * 1600]).reshape(-1, 1600).max(axis=1)
    assert (loudness > 0.05).sum() / 10 > len(of_kind(game.events, "said")) * 0.4  # seconds of speech
    kept = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert len(kept) < 10_000
    assert b"might" not in kept
    assert "might" not in str(game.events)


def test_the_demo_is_heard_to_its_end_and_leaves_the_saved_game_alone(whisper_model):
    play("--seed", 1)
    before = key()
    result = run("demo", "--fast", "--json", "--no-browser")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert [event["word"] for event in of_kind(events, "revealed")] == [
        "dolphin",
        "island",
        "piano",
        "conductor",
    ]
    assert of_kind(events, "won") == [{"event": "won", "team": "red"}]
    assert "types it" not in result.stdout
    assert (result.returncode, key()) == (0, before)


def test_with_its_models_on_disk_it_makes_no_network_request(tmp_path, vosk_model, whisper_model):
    """Every Python process of the product reports each look-up and connection that it attempts."""
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "WATCHED = ('connect', 'getaddrinfo', 'gethostbyname', 'sendto', 'bind')\n"
        "def watch(event, arguments):\n"
        "    if event.removeprefix('socket.') in WATCHED:\n"
        f"        with open({str(tmp_path / 'network')!r}, 'a') as log:\n"
        "            print(event, file=log)\n"
        "        if event != 'socket.bind':\n"
        "            raise OSError('no network')\n"
        "sys.addaudithook(watch)\n"
    )
    wav.write(tmp_path / "clue.wav", np.concatenate([silence(1), speak("My clue is ocean, two.")]))
    flags = ["--json", *QUIETLY, "--input", tmp_path / "clue.wav", "--vosk-model", vosk_model]
    result = run(*flags, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert '"event": "clue"' in result.stdout
    assert set((tmp_path / "network").read_text().split()) == {"socket.bind"}
