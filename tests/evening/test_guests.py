"""Names, teams, the match and the story of the evening, as a table would type them."""

import itertools
from collections import Counter

import pytest

from tests.evening.host import Host
from tests.support.playing import QUIETLY, of_kind, play, run
from voicecodenames.evening.changes import BoardTyped, Chose, Forgot
from voicecodenames.game.deal import Role
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command

SEVEN = ("Ana", "Ben", "Cy", "Di", "Eve", "Fay", "Gus")


def invite(host, *names):
    return host.party.step(signals.Touched(Command(Act.GUEST_JOINED, ", ".join(names))))


@pytest.fixture
def party(host):
    invite(host, *SEVEN[:6])
    return host


def teams(host):
    return host.evening.company.teams


def find(host, count, clue="riddle"):
    """A turn that finds so many agents."""
    agents = host.party.referee.game.hidden(host.view.team.agent)[:count]
    return host.type(
        f"{clue} {count}", *agents, "pass" * (count < host.view.agents_left[host.view.team.agent])
    )


def test_a_table_with_no_names_hears_nothing_of_them():
    events = play(typed=["give up", "new game"])
    assert not of_kind(events, "teams")
    assert "name" not in " ".join(event["text"] for event in of_kind(events, "said"))


def test_the_flag_gives_teams_at_each_deal_and_each_change():
    events = play("--guests", "Ana, Ben, 李雷, Zoë", typed=["new game", "Referee, 李雷 has left", "undo"])
    first, second, third, fourth = ((it["red"], it["blue"]) for it in of_kind(events, "teams"))
    assert (first, second) == ((["Ana", "李雷"], ["Ben", "Zoë"]), (["李雷", "Ana"], ["Zoë", "Ben"]))
    assert (third, fourth) == ((["Ana"], ["Zoë", "Ben"]), second)
    assert any(event["text"].endswith(", your clue.") for event in of_kind(events, "said"))


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("Ana, ana", "already"),
        ("Ana,, Ben", "empty"),
        (",".join(map(str, range(31))), "30"),
        ("A\x1b[2J", "ordinary"),
    ],
)
def test_a_bad_list_gets_one_sentence(host, names, cause):
    result = run("play", "--input", "keyboard", *QUIETLY, "--guests", names)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert cause in invite(host, names)
    assert not teams(host).guests


@pytest.mark.parametrize("count", [4, 5, 6, 7])
@pytest.mark.parametrize("between_games", ["", "mix us up"])
def test_over_eight_games_everyone_is_spymaster_before_anyone_is_twice(host, count, between_games):
    invite(host, *SEVEN[:count])
    goes = Counter(dict.fromkeys(SEVEN[:count], 0))
    for _ in range(8):
        goes.update(teams(host).spymasters)
        assert max(goes.values()) < 2 or min(goes.values()) > 0
        host.hit_the_assassin()
        host.type(between_games, "new game")
    assert min(goes.values()) >= 2


def test_mixing_parts_those_who_have_played_together(host):
    invite(host, *SEVEN[:4])
    pairs = []
    for _ in range(3):
        pairs += teams(host).pairs()
        host.hit_the_assassin()
        host.type("shuffle the teams")
        assert host.view.over  # and no deal
        host.type("new game")
    assert set(pairs) == set(map(frozenset, itertools.combinations(SEVEN[:4], 2)))


def test_nobody_who_has_seen_the_key_is_mixed_in_with_the_guessers(party):
    spymasters = teams(party).spymasters
    party.type("riddle 2", "mix us up")
    assert teams(party).spymasters == spymasters
    assert "Ana has seen the key" in party.type(f"{teams(party).red[1]} is red spymaster")


def test_a_spymaster_who_is_named_after_a_game_is_the_next_ones(party):
    party.hit_the_assassin()
    party.type("Ana is blue spymaster", "new game")
    assert teams(party).blue[0] == "Ana"


def test_a_latecomer_joins_the_smaller_team(party):
    party.type("Ben has left")
    assert "Welcome, Gus. You're on blue." in party.type("Referee, Gus is here")


@pytest.mark.parametrize("side", ["red", "blue"])
@pytest.mark.parametrize("words", ["Sam just arrived, put him on {}", "Sam is here, and wants to be {}"])
def test_a_latecomer_joins_the_team_that_is_named(party, words, side):
    assert f"Welcome, Sam. You're on {side}." in party.type(f"Referee, {words.format(side)}")


def test_starting_again_with_the_same_names_keeps_those_who_came_since():
    def guests(names, *typed):
        last = of_kind(play("--guests", names, typed=list(typed)), "teams")[-1]
        return {*last["red"], *last["blue"]}

    assert guests("Ana, Ben, Cy, Di", "Referee, Eve has joined") == guests("Ana, Ben, Cy, Di") == {*SEVEN[:5]}
    assert guests("Ana, Ben, Cy") == {*SEVEN[:3]}


def test_the_boxs_cards_in_place_of_an_unplayed_deal_keep_the_spymasters(party):
    before = teams(party)
    party.party.change(BoardTyped(tuple((word, "") for word in party.view.words)))
    party.type("new game")
    assert party.evening.current.game.deal.real and teams(party) == before


def test_another_language_before_the_first_clue_keeps_the_spymasters(party):
    before = teams(party)
    party.party.change(Chose({"language": "es"}))
    party.type("new game")
    assert party.evening.current.game.deal.language == "es" and teams(party) == before


def test_a_guest_with_a_cards_name_turns_no_card(party):
    word = next(word for word in party.view.words if word.isalpha())
    invite(party, word.title())
    party.type("riddle 2", f"{word} is blue spymaster", f"{word} has left")
    assert (party.view.revealed, len(party.view.clues), len(teams(party).guests)) == ({}, 1, 6)


def test_undo_takes_back_moves_and_changes_in_their_order_over_a_restart(party):
    seen = []
    for line in ("make teams", "best of three", "riddle 2", "Cy has left", "that's it for tonight"):
        seen.append((party.evening.company, party.view))
        party.type(line)
    party.restart()
    for before in reversed(seen):
        party.type("undo")
        assert (party.evening.company, party.view) == before


def test_a_match_ends_with_its_second_win(party):
    party.type("let's play best of three")
    said = [party.type("red gives up", "new game"), party.type("blue gives up", "new game")]
    assert "Blue leads the match, one to zero." in said[0]
    assert "level, one all" in said[1]
    assert "Red takes the match, two to one!" in party.type("blue gives up")
    assert "match" not in party.type("new game", "red gives up")


def test_the_evening_is_summed_up(party):
    giver, team = party.evening.spymasters()[party.view.team], party.view.team
    find(party, 3, "splendid")
    find(party, 1)
    assert "Best clue: splendid, with three agents." in party.type(f"{team.other} gives up")
    said = party.type("Referee, that's it for tonight")
    assert f"{team} one" in said
    assert f"Best clue: splendid, with three, from {giver}. Top spymaster: {giver}, with 3 a clue." in said


def test_what_was_missed_takes_two_sentences(host):
    first = host.view.team
    find(host, 2)
    host.type("ocean 3", "Referee, what did I miss?")
    state, move = (event["text"] for event in host.events if event.get("about") == "story")
    assert ("seven" in state, "eight" in state) == (True, True)
    assert move == f"{first.other.title()} is guessing on ocean, three."


def test_two_or_three_are_offered_the_games_that_fit(host):
    invite(host, "Ana", "Ben")
    assert any("let's play Duet" in event.get("text", "") for event in host.events)
    host.type("let's play as one team")
    assert (teams(host).blue, len(host.view.sides)) == ((), 1)


def test_last_evenings_names_are_offered_and_can_be_forgotten(party, home):
    party.hit_the_assassin()
    party.now += 86400
    party.restart()
    assert (teams(party).guests, set(party.evening.last_guests)) == ((), set(SEVEN[:6]))
    party.party.change(Forgot())
    assert not any(b'"Ana"' in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_a_word_is_swapped_before_the_first_clue_and_undone(host):
    words = host.view.words
    host.type(f"swap {words[7]}")
    assert [at for at in range(25) if host.view.words[at] != words[at]] == [7]
    host.restart()
    host.type("undo")
    assert host.view.words == words
    assert "before any clue" in host.type("riddle 2", f"swap {words[7]}")


def test_a_game_with_the_food_words(host):
    host.type("new game with the food words")
    assert host.evening.settings.wordlists == ("food",)


@pytest.mark.parametrize("players", [2, 4])
def test_the_small_board_has_no_assassin_and_is_played_to_the_end(host, players):
    host.party.change(Chose({"players": players}))
    host.type("make it easier for the kids")
    host.restart()
    key = host.party.referee.game.deal.key
    assert (len(key), host.view.columns, Role.ASSASSIN in key) == (16, 4, False)
    find(host, 6)
    assert host.view.over


def test_the_computer_plays_the_small_board():
    events = play("--game", "small", "--computer", "red", "--computer", "blue")
    assert of_kind(events, "won")


def test_the_narrator_does_not_cheer_the_board(monkeypatch):
    host = Host(monkeypatch, players=2)
    said = ""
    while not host.view.over:
        game = host.party.referee.game
        host.type("riddle 1", (game.hidden(Role.BYSTANDER) or game.hidden(Role.RED))[0], "pass")
        said += host.type(f"cover {game.hidden(Role.BLUE)[0]}")
    assert "Careful" in said
    assert "!" not in said
