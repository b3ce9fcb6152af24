"""A whole game by voice, through the real recognizers."""

import json
import os

import numpy as np
import pytest

from tests.support import room
from tests.support.playing import QUIETLY, Playing, cards, key, of_kind, play, run
from tests.support.speech import silence, speak
from voicecodenames.audio import wav
from voicecodenames.audio.samples import RATE, resample
from voicecodenames.language.language import Language
from voicecodenames.party import demo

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


def test_over_the_narrator_into_a_microphone_that_hears_it(deal, sound_card, vosk_model, whisper_model, home):
    """Each line is said once, and must get just what it asks for."""
    flags, script, _, (agent, _, hasty, assassin) = deal
    sound_card.echo_through(room.EchoPath(room.response(np.random.default_rng(0)), gain=0.3, delay=0))
    sound_card.hiss()
    recorded = sound_card.record()
    with Playing(*flags, "--vosk-model", vosk_model) as game:
        team = game.expect("dealt")["team"]
        game.type("ocean 2")  # the lines that follow quote a command
        game.expect("clue")
        game.expect("listening")
        sound_card.speak(np.concatenate([speak(TALK[0], "awb"), silence(1)]))
        sound_card.speak(speak(f"We guess {hasty}."))
        game.expect("pending", word=hasty)
        sound_card.speak(speak("No, wait!", "rms"))
        game.expect("said", text="Cancelled.")
        game.type("referee, read the board")
        game.expect("said", text="Row one.")
        for index, (move, outcome) in enumerate([*script[1:4], script[-1]]):
            if index:  # a command that the narrator is quoting is ignored, until a second after
                game.expect("listening")
            sound_card.speak(np.concatenate([silence(0.8), speak(move, ("rms", "slt")[index % 2])]))
            game.expect(outcome)
        game.expect("won", team=team)
    assert [event["word"] for event in of_kind(game.events, "revealed")] == [agent, assassin]
    assert not [event for event in game.events if event["event"] in ("asked", "refused", "undone")]
    assert len(of_kind(game.events, "cancelled")) == 1
    reading = game.events[[event.get("text") for event in game.events].index("Row one.") :]
    cut_short_by = next(event["event"] for event in reading if event["event"] != "said")
    assert cut_short_by == "pending"

    narrated = recorded()
    loudness = np.abs(narrated[: len(narrated) // 1600 * 1600]).reshape(-1, 1600).max(axis=1)
    assert (loudness > 0.05).sum() / 10 > 6  # seconds of speech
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
    said = [event["text"] for event in of_kind(events, "said")]
    assert said[said.index("Tunnel.") + 1] == "Cancelled."
    assert [event["text"] for event in of_kind(events, "player") if event["text"] != "Yes."] == [
        text for cue in demo.Script(Language()).cues for text in (cue.text, cue.objection) if text
    ]
    assert [(event["word"], event["number"]) for event in of_kind(events, "clue")] == [
        ("ocean", 2),
        ("music", 2),
    ]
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
