"""Who gets in, and what they may ask for, on the real `play`."""

import http.client
import json
import socket
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.screens.games import Game, Line
from tests.screens.pages import ELSEWHERE, from_elsewhere
from tests.support.playing import of_kind
from voicecodenames.screens.guard import WRONG_CODES
from voicecodenames.screens.messages import LARGEST_MESSAGE


def get(address, source="127.0.0.1", **headers):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc, source_address=(source, 0), timeout=30)
    connection.request("GET", parts.path, headers={name.replace("_", "-"): headers[name] for name in headers})
    with connection.getresponse() as response:
        connection.close()
        return response.status


def socket_status(address, **options):
    try:
        with Line(address, **options):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


def test_each_secret_opens_its_own_door_only(game):
    root, seat = f"http://127.0.0.1:{game.port}", game.seat_address()
    doors = {"table": game.table, "seat": seat, "key": game.key_screen}
    for door in doors:
        for owner, address in doors.items():
            tried = f"{root}/{door}/{address.rpartition('/')[2]}"
            assert (get(tried), socket_status(tried)) == ((200, 101) if door == owner else (404, 404))
    assert get(f"{root}/table/%C3%A9") == get(f"{root}/pages/../secrets.py") == 404
    assert socket_status(seat, name="guessable") == 400

    for address in (game.key_screen, seat.replace("/seat/", "/display/")):
        assert get(address) == 200
        assert get(address, ELSEWHERE) == socket_status(address, source=ELSEWHERE) == 403
        assert get(from_elsewhere(address), Host=f"localhost:{game.port}") == 403

    assert get(game.table, Host=f"localhost:{game.port}") == 200
    assert get(game.table, Host=f"rebound.example:{game.port}") == 403
    assert get(game.table, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="image") == 403
    assert get(game.table, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document") == 200
    assert socket_status(game.table, origin=root) == 101
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"{root}.example"):
        assert socket_status(game.table, origin=origin) == 403

    for _ in range(2 * WRONG_CODES):  # a forgotten tab
        assert get(f"{root}/table/old", "127.0.0.3") == 404
    for number in range(WRONG_CODES):
        assert get(f"{root}/table/{number}", ELSEWHERE) == 404
    assert get(game.table, ELSEWHERE) == socket_status(seat, source=ELSEWHERE) == 429
    assert get(game.table, "127.0.0.3") == 200


def test_local_only_listens_on_one_address():
    with Game(local_only=True) as game, Line(game.table) as table:
        assert table.state["table_link"] is table.state["seats"]["link"] is None
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((ELSEWHERE, game.port))


def test_the_key_needs_a_seat_and_seats_run_out(game):
    address = game.seat_address()
    phones = [Line(address, name=digit * 32, source=ELSEWHERE) for digit in "123"]
    with phones[0], phones[1], phones[2] as late, Line(game.table, source=ELSEWHERE) as television:
        late.send("command", act="clue", word="ocean", number=2, seen=television.state["board_stamp"])
        assert "take a seat" in late.refusal()
        for count, phone in enumerate(phones[:2], 1):
            phone.send("sit")
            cards = phone.next("state", lambda state: state["seated"])["scene"]["cards"]
            assert {card["name"]: card["role"] for card in cards} == game.key
            game.expect("said", text=f"A spymaster's seat is taken. That makes {count}.")
        late.send("sit")
        assert "No seat is free" in late.refusal()
        assert all("scene" not in message and "game" not in message for message in late.received)
        seats = television.next("state", lambda state: state["seats"]["taken"] == 2)["seats"]
        assert seats["link"] is seats["display"] is None

        for manner in ("look", "peek"):
            television.send(manner)
            assert "only on the computer" in television.refusal()
        phones[0].command("guess", word="whale")
        assert "can't do that" in phones[0].refusal()

        game.type("referee add a spymaster")
        late.next("state", lambda state: state["free"] == 1)
        late.send("sit")
        late.next("state", lambda state: state["seated"])

        game.type("referee reset the key screens")
        assert "scene" not in late.next("state", lambda state: state.get("thrown_out"))
        late.send("sit")
        assert "reset" in late.refusal()
        assert get(address) == 404
        assert game.seat_address() != address


def test_bad_or_late_messages_change_nothing(game):
    first, second = game.cards(game.first)[:2]
    with Line(game.table) as table:
        for data in ["", "[]", "{", "[" * 9000, b"\xff", '{"type": []}', '{"type": "sit"}']:
            table.socket.send(data)
            assert "made no sense" in table.refusal()
        clues = [("ocean", 10), ("ocean", True), ("ocean", 2.0), ("ocean", None), (None, 2), (7, 2), ("", 2)]
        for word, number in [*clues, ("x" * 41, 2), ("\x1b[2J", 2), ("\ud800", 2)]:
            table.command("clue", word=word, number=number)
            assert table.refusal()
        for act, word in [
            ("guess", "absent"),
            ("guess", ["whale"]),
            ("mend", None),
            ("row", "a"),
            ({}, None),
        ]:
            table.command(act, word=word)
            assert table.refusal()

        table.command("clue", word=" Ocean ", number=2)
        table.next("state", lambda state: state["game"]["phase"] == "guess")
        old = table.state["board_stamp"]
        table.command("guess", word=first, seen=old)
        table.command("guess", word=second, seen=old)
        assert "moved on" in table.refusal()
        table.send("typed", text=second, seen=old)
        assert "moved on" in table.refusal()
        table.command("yes")  # a yes must name the question, not just the board
        assert "moved on" in table.refusal()

        table.socket.send(json.dumps({"type": "typed", "text": "x" * LARGEST_MESSAGE}))
        with pytest.raises(ConnectionClosed):
            table.refusal()
    with socket.create_connection(("127.0.0.1", game.port)) as https_first:
        https_first.sendall(b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n\r\n")
        assert b" 400 " in https_first.recv(100)
    game.stop()
    assert [event["word"] for event in of_kind(game.events, "clue")] == ["ocean"]
    assert [event["word"] for event in of_kind(game.events, "revealed")] == [first]
    assert len(of_kind(game.events, "dealt")) == 1
