"""Answers the start panel's requests, and carries out what the host chose there."""

import asyncio
import functools
import json
import time
from collections.abc import Mapping
from dataclasses import replace

from voicecodenames import textfile
from voicecodenames.errors import problem
from voicecodenames.evening.changes import BoardTyped, Chose, changed
from voicecodenames.evening.dealing import Order
from voicecodenames.language.language import Language
from voicecodenames.messages import Message
from voicecodenames.party.hearing import Hearing
from voicecodenames.party.panel import edits, form, own_lists, preview
from voicecodenames.party.panel.typed import UNREAD, Typed, word_list
from voicecodenames.party.party import Party
from voicecodenames.party.threads import in_background
from voicecodenames.pictures import photos
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act
from voicecodenames.referee.wording import Line
from voicecodenames.scanning import apart
from voicecodenames.store import precedence
from voicecodenames.store.schema import ON_THE_PANEL, SCHEMA, Applies
from voicecodenames.words import lists, saved
from voicecodenames.words.lists import WordList
from voicecodenames.words.reader.reading import Card

_NARRATOR = {"speaker", "voice", "rate", "volume"}
_POOL = {"wordlists", "deal_short_lists"}

Answer = Mapping[str, object]


class StartPanel:
    def __init__(self, party: Party) -> None:
        self.hearing: Hearing | None = None
        self._party = party
        self._files = [name for name in party.settings.wordlists if not name.startswith(saved.PREFIX)]
        self._folder = party.settings.photos
        self._machine: form.Machine | None = None
        self._one_at_a_time = asyncio.Lock()

    async def answer(self, action: str, body: bytes) -> Answer:
        """Raises UserError, having changed nothing."""
        if action == "scan-board":  # it takes seconds, in which other requests are answered
            return await in_background(lambda: _scan_board(body))
        async with self._one_at_a_time:
            if action == "add-photo":
                return await in_background(lambda: _add_photo(body))
            if action == "decode-file":
                return (
                    await in_background(lambda: textfile.decode(body, Message("subject.that-file")))
                )._asdict()
            return await self._answer(action, _parsed(body))

    async def delete_unused_photos(self) -> None:
        """For as long as the party lasts: a removed photo goes with the last game that showed it."""
        while True:
            async with self._one_at_a_time:
                shown = await self._delete_unused_photos()
            await self._party.until(functools.partial(self._shows_other_than, shown))

    def _shown(self) -> set[str]:
        """The pictures of every game that a restart or an undo can bring to the table."""
        return {picture.id for each in self._party.evening.rounds for picture in each.game.deal.pictures}

    def _shows_other_than(self, shown: set[str]) -> bool:
        return self._shown() != shown

    async def _delete_unused_photos(self) -> set[str]:
        shown = self._shown()
        await in_background(lambda: photos.delete_unused(shown))
        return shown

    async def _answer(self, action: str, request: object) -> Answer:
        language = self._party.language
        match action, request:
            case "open", _:
                self._machine = await in_background(form.look_at_machine)
                return await self._describe()
            case "save", {"settings": dict(changes), "deal": bool(deal)}:
                return await self._save(changes, deal=deal)
            case "save-for-dictation", {"settings": dict(changes)}:
                language.require(Act.DICTATE)
                return await self._save(changes, deal=False, dictating=True)
            case "deal-board", {"settings": dict(changes), "typed": typed}:
                return await self._save(changes, deal=True, board=await _words(typed, board=True))
            case "open-board", _:
                return {"text": lists.as_text([Card(*card) for card in self._party.evening.board])}
            case "keep-board", {"typed": typed}:
                cards = (await _words(typed, board=True)).cards() if typed else []
                self._party.change(BoardTyped(tuple((card.word, card.sounds_like) for card in cards)))
                self._party.report_the_disk()
                return {"board": self._party.evening.board}
            case "preview", {"typed": typed, "board": bool(board)}:
                text = Typed.of(typed, board=board)
                return await in_background(
                    lambda: preview.describe(text.read(), language.folder.spelling, self._party.knows)
                )
            case "mend", {
                "typed": typed,
                "board": bool(board),
                "card": {"place": int(place), "word": str(was)},
                "word": str(word),
                "sound": str(sound),
            }:
                text = Typed.of(typed, board=board)
                return {
                    "text": await in_background(lambda: edits.mend(text, place, was, word, sound, language))
                }
            case "add-file", {"typed": typed, "file": file}:
                return await in_background(lambda: _add_file(Typed.of(typed), Typed.of(file), language))
            case "export", {"typed": typed}:
                return {"text": await in_background((await _words(typed)).text)}
            case "open-list", {"name": str(name)}:
                return await in_background(lambda: own_lists.opened(name))
            case "save-list", {"name": str(name), "was": str(was), "version": str(version), "typed": typed}:
                words = await _words(typed)
                kept, replaces = await in_background(lambda: own_lists.save(name, was, version, words))
                old = saved.PREFIX + was if replaces else None
                return await self._follow_list(old, [kept]) | {"id": kept, "is_new": not replaces}
            case "delete-list", {"name": str(name)}:
                saved.delete(name)
                return await self._follow_list(saved.PREFIX + name, [])
            case "list-photos", _:
                return {"photos": await in_background(photos.added)}
            case "remove-photo", {"id": str(card)}:
                photos.remove(card)
                await self._delete_unused_photos()
                return {"count": len(photos.added())}
        raise problem("refused.unreadable")

    def _lists(self) -> list[str]:
        return own_lists.offered([*self._files, *self._party.settings.wordlists], self._party.language)

    async def _look_at_machine(self) -> form.Machine:
        self._machine = self._machine or await in_background(form.look_at_machine)
        return self._machine

    async def _describe(self) -> dict[str, object]:
        party, machine = self._party, await self._look_at_machine()
        described = await in_background(
            lambda: [own_lists.describe(it, party.language) for it in self._lists()]
        )
        return form.describe(party.evening, machine, self._folder, party.language) | {"lists": described}

    async def _save(
        self,
        changes: dict[str, object],
        *,
        deal: bool,
        board: WordList | None = None,
        dictating: bool = False,
    ) -> Answer:
        party, machine = self._party, await self._look_at_machine()
        needs_lists = not (board or dictating or party.evening.board)
        if not needs_lists and changes.get("wordlists") == []:  # the game after the board will need one
            del changes["wordlists"]
        new = form.accept(changes, party.settings, machine, self._lists(), self._folder, party.language)
        if needs_lists and _POOL & changes.keys():
            await in_background(lambda: lists.pool(new.wordlists, new.deal_short_lists))  # for its refusals
        # Afresh, since seats or the volume may have been changed by voice in the meantime. Whatever can fail
        # comes before anything is changed.
        chosen = changed(party.evening, Chose(changes), time.time())
        order = Order(board=board, real=bool(board))
        dealt = party.dealer.deal(chosen, order, party.files.next_number()) if deal else None
        if dealt and board:  # it is the one that was waiting, or takes its place
            dealt = replace(dealt, uses_the_board=True)
        party.change(Chose(changes))
        # All that the panel shows, a flag's choice too. Lines that the host has since edited are left.
        new, in_file = party.settings, party.files.settings.values.flat()
        values = new.flat()
        self._remember({n: values[n] for n in ON_THE_PANEL if n in changes or values[n] != in_file[n]})
        if _NARRATOR & changes.keys() and party.narration.is_open:
            party.change_voice(Line("voice.changed"))
        game = party.referee.game
        if dealt:
            party.deal(dealt)
        elif (rules := precedence.for_game_in_play(game, new, changes)) != game.rules:
            party.step(signal.RulesChosen(rules))
        if "microphone" in changes and self.hearing:
            await self.hearing.change_microphone(new.microphone)
        waiting = any(SCHEMA[name].applies is Applies.NEXT_DEAL for name in changes)
        waits = not deal and (waiting or not precedence.has_teams_of(game, new))
        return {"waits": waits, "board": party.evening.board}

    async def _follow_list(self, old: str | None, new: list[str]) -> dict[str, object]:
        """Later deals and starts go by a list's change, new name or deletion. With no `old`, it is ticked."""
        party = self._party

        def replaced(names: tuple[str, ...]) -> list[str]:
            kept = [each for name in names for each in (new if name == old else [name])]
            return list(dict.fromkeys(kept if old else kept + new))

        in_file, before = party.files.settings.values.wordlists, party.settings.wordlists
        after = before
        if old is None or old in before:
            wanted, short = replaced(before), party.settings.deal_short_lists
            enough, _ = await in_background(lambda: lists.usable(wanted, short))
            after = tuple(dict.fromkeys([*wanted, *enough]))  # one that can't be opened just now stays ticked
            party.change(Chose({"wordlists": after}))
        if old is None or old in in_file:
            self._remember({"wordlists": after if in_file == before else tuple(replaced(in_file)) or after})
        return {"form": await self._describe()}

    def _remember(self, values: dict[str, object]) -> None:
        self._party.files.settings.keep(values)
        self._party.files.keep(self._party.evening)  # what the file now has is no longer tonight's alone
        self._party.report_the_disk()


def _add_photo(original: bytes) -> Answer:
    photos.add(original)
    return {"count": len(photos.added())}


def _scan_board(photo: bytes) -> Answer:
    scan = apart.scan("board", photo)
    words = [word or UNREAD.format(place) for place, word in enumerate(scan.cells, 1)]
    return {
        "text": lists.as_text([Card(it, "") for it in words]),
        "doubtful": [words[at - 1] for at in scan.doubtful],
    }


def _add_file(typed: Typed, file: Typed, language: Language) -> Answer:
    """Or the questions that must be answered first."""
    reading = file.read(Message("subject.the-file"))
    if reading.open_questions:
        return {"questions": preview.questions(reading)}
    return {"text": edits.add(typed, reading, language), "note": edits.not_added(reading, language)}


async def _words(typed: object, *, board: bool = False) -> WordList:
    return await in_background(lambda: word_list(Typed.of(typed, board=board).read()))


def _parsed(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None
