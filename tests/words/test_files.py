"""Word lists and boards as people save them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicecodenames.errors import UserError
from voicecodenames.store import paths
from voicecodenames.words import lists

WORDS = (
    *("whale", "ice cream", "café", "mother-in-law", "o'clock"),
    *("r2d2", "shoe", "anchor", "piñata", "7 up"),
    *("garden", "rocket", "tiger", "lemon", "violin"),
    *("castle", "dragon", "pillow", "magnet", "jungle"),
    *("button", "camera", "helmet", "island", "new york"),
)
SINGLE = tuple(word.replace(" ", "") for word in WORDS)


def each(form, end="\n", words=WORDS):
    return "".join(form.format(word, n=n) + end for n, word in enumerate(words, 1))


def rows(words=WORDS):
    return [words[start : start + 5] for start in range(0, len(words), 5)]


def grid(between, form="{}", words=WORDS):
    return "".join(between.join(map(form.format, row)) + "\n" for row in rows(words))


def aligned(gap):
    widths = [max(map(len, column)) for column in zip(*rows(), strict=True)]
    return "".join((" " * gap).join(map(str.ljust, row, widths)) + "\n" for row in rows())


CLEAN = each("{}")
TEXTS = {
    "one a line": CLEAN,
    "no last line end": CLEAN.strip(),
    "windows line ends": each("{}", "\r\n"),
    "old mac line ends": each("{}", "\r"),
    "dos end mark": CLEAN + "\x1a",
    "capitals": CLEAN.upper(),
    "blank lines": "\n \n" + each("{}", "\n\n"),
    "padding": each("  {}\u00a0 \t"),
    "tab indent": each("\t{}"),
    "double space": CLEAN.replace("ice cream", "ice  cream"),
    "typography": CLEAN.replace("'", "’").replace("-", "\u2011").replace(" ", "\u00a0"),
    "split accents": CLEAN.replace("é", "e\u0301"),
    "invisible marks": each("\u200b{}\u202c"),
    "comments": "# For Sam's party\n" + CLEAN + "// the end\n",
    "section labels": "Animals:\n" + CLEAN,
    "title": "Party words\n" + CLEAN,
    "title set off": "Sam's birthday\n\n" + CLEAN,
    "underlined title": "Sam's birthday\n=====\n" + CLEAN,
    "code fence": f"```text\n{CLEAN}```\n",
    **{
        f"each {form!r}": each(form)
        for form in (
            *("- {}", "* {}", "• {}", "•\t{}", "– {}", "- [ ] {}", "{n}. {}", "{n}) {}", "({n}) {}"),
            *("{n}.\t{}", "{n} {}", "{n:02} {}", "{n} - {}", "{n}: {}", "#{n} {}", "{n},{}", "{n}\t{}"),
            *('"{}"', "'{}'", "“{}”", "‘{}’", "**{}**", '{n}. "{}"', '- "{}",', "{},", "{};", "{}.", "{},,,"),
            *(",{}", "'{}',"),
        )
    },
    **{f"line of {between!r}": between.join(WORDS) for between in (",", ", ", ";", " ; ", "\t", " | ", "  ")},
    "line of quoted words": each('"{}"', " "),
    "line of numbered words": each("{n}. {}", " "),
    **{f"grid of {between!r}": grid(between) for between in (",", ", ", ";", "\t", "   ")},
    "mixed separators": grid(",").replace(",", ";", 6).replace(",", "\t", 3),
    "ragged lines": ", ".join(WORDS[:7]) + ",\n" + ", ".join(WORDS[7:]),
    "aligned grid": aligned(2),
    "tightly aligned grid": aligned(1),
    "right-aligned grid": grid("", "{:>16}"),
    "aligned grid with a title": "Sam's big birthday board\n" + aligned(2),
    "grid with quoted spaces": grid(" ", '"{}"'),
    "grid with a title": "Saturday\n" + grid(","),
    "grid with row labels": "".join(f"Row {n}: {', '.join(row)}\n" for n, row in enumerate(rows(), 1)),
    "markdown table": "|A|B|C|D|E|\n|--|:-:|--|--|--|\n"
    + "".join(f"| {' | '.join(row)} |\n" for row in rows()),
    "csv with quotes": grid(",", '"{}"'),
    "csv with a sep line": "sep=;\n" + grid(";"),
    "csv with empty edges": ",,,,,,\n" + "".join(f",{','.join(row)},\n" for row in rows()) + ",,,,,,\n",
    "csv with coordinates": ",A,B,C,D,E\n" + "".join(f"{n},{','.join(r)}\n" for n, r in enumerate(rows(), 1)),
    "csv with column names": "Column1,Column2,Column3,Column4,Column5\n" + grid(","),
    "csv with a heading": "Word\n" + CLEAN,
    "csv with a title and heading": 'Big report\n""\nWord\n' + CLEAN,
    "csv with other columns": "id,Word,Category,Added by\n" + each('{n},{},"things, mostly",Sam'),
    "csv with a broken cell": grid(",").replace("ice cream", '"ice\ncream"'),
    "json": json.dumps(WORDS, indent=1),
    "json grid": json.dumps({"words": rows()}),
}
FILES = {
    **{name: text.encode() for name, text in TEXTS.items()},
    **{
        encoding: each("{}", "\r\n").encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "big-endian mark": ("\ufeff" + grid("\t")).encode("utf-16-be"),
    "windows-1252 quotes": each("• “{}”").replace("'", "’").encode("cp1252"),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "mine.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return save


def parse_board(text):
    path = paths.home() / "board.txt"
    path.write_bytes(text.encode())
    return lists.read_board(path)


def refusal(read, source):
    with pytest.raises(UserError) as caught:
        read(source)
    message = str(caught.value)
    assert message.isprintable() and message.endswith(".") and len(message) < 400
    return message


@pytest.mark.parametrize("name", FILES)
def test_every_form_reads_as_the_clean_file_does(name, saved):
    path = saved(FILES[name])
    assert lists.load(path) == lists.read_board(path) == lists.WordList(WORDS)


@pytest.mark.parametrize("text", [grid(" ", words=SINGLE), " ".join(SINGLE)])
def test_single_spaces_part_single_words(text, saved):
    assert lists.load(saved(text)).words == parse_board(text).words == SINGLE


def test_a_wrapped_board_of_single_words():
    assert parse_board(f"{' '.join(SINGLE[:11])}\n{' '.join(SINGLE[11:])}").words == SINGLE


@pytest.mark.parametrize(
    "words",
    [
        ("007", "3.14", "24-7", "c++", "e=mc2", "u.s.a.", "<b>x</b>", "rock 'n' roll", "кот", "寿司", "🐳"),
        ("the lord of the rings",),
        tuple(f"the {'very ' * (n % 3)}big {word}" for n, word in enumerate(SINGLE)),
        ("a" * 40, "ab " * 19 + "ab", "b", "c", "d"),
        ("letter", "word", "name"),
    ],
)
def test_unusual_cards_are_kept(words, saved):
    assert lists.load(saved(each("{}", words=words))).words == words


def test_a_comma_can_be_part_of_a_card(saved):
    assert lists.load(saved(CLEAN + '"Paris, Texas"')).words[-1] == "paris, texas"
    assert parse_board(grid(";").replace("whale", "Paris, Texas")).words[0] == "paris, texas"


def test_cards_that_look_like_headings_are_kept(saved):
    numbered = tuple(f"word{n}" for n in range(25))
    assert lists.load(saved(grid(",", words=numbered))).words == numbered
    assert parse_board(CLEAN.replace("whale", "word")).words[0] == "word"


def test_a_list_drops_repeats(saved):
    assert lists.load(saved(CLEAN + CLEAN.upper())).words == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "Siobhan = shove on\nwhale",
        "Siobhan=shove on\nwhale",
        "- Siobhan    =  Shove On\n- whale",
        "Siobhan (sounds like shove on), whale",
        "word,sounds like\nSiobhan,shove on\nwhale,",
    ],
)
def test_sounds_like(text, saved):
    assert lists.load(saved(text)) == lists.WordList(("siobhan", "whale"), {"siobhan": "shove on"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (grid(" ", words=(*SINGLE[:10], "hot dog", *SINGLE[11:])), "Line 3 .* has 6 words"),
        (grid(" ", words=(*SINGLE * 6, "hot dog", *SINGLE[1:])), "Line 31 .* has 6 words"),
        (CLEAN + "Paris, Texas", "Line 26 .* one card or two"),
        (each("{},thing"), r'Line 1 .* 2 columns \(whale, thing\).* head the column of cards "word"'),
        (CLEAN + "Siobhan =", "Line 26 .*sounds like"),
        (CLEAN + "a" * 41, "Line 26 .* 40 letters"),
        (CLEAN + "\x1b[31mred", "Line 26 .* control character"),
        (CLEAN + "\u009b31m", "Line 26 .* control character"),
        (CLEAN + "a\ue000", "Line 26 .* can't be shown"),
        ('["whale", 3]', "Line 1 .* JSON"),
        ("", "no words"),
        ("# nothing\n,,,\n---\n", "no words"),
    ],
)
def test_a_doubtful_list_is_refused_with_its_line(text, cause, saved):
    with pytest.raises(UserError, match=cause):
        lists.load(saved(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (each("{}", words=WORDS[1:]), "has 24 words and a board needs 25: add 1."),
        (CLEAN + "zebra", "has 26 words and a board needs 25: remove 1."),
        (grid(",").replace("tiger,", ""), "add 1 (line 3 has 4)."),
        (grid(" ", words=SINGLE).replace("tiger ", ""), "add 1 (line 3 has 4)."),
        (" ".join(("ice cream", *SINGLE[2:])), '"ice cream", which could be one card or two'),
        (grid(" "), "has 6 words with only spaces between"),
        (CLEAN.replace("tiger", "WHALE"), '"whale" twice (lines 1 and 13)'),
        (CLEAN + "whale", '"whale" twice (lines 1 and 26)'),
        ("", "has 0 words"),
    ],
)
def test_a_bad_board_is_one_sentence(text, cause):
    assert cause in refusal(parse_board, text)


@pytest.mark.parametrize("read", [lists.load, lists.read_board])
def test_what_is_not_a_text_file(read, saved, tmp_path):
    for content in (
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"PK\x03\x04abc",
        b"{\\rtf1 whale}",
        bytes(100),
        "whale".encode("utf-16")[:-1],
    ):
        assert "isn't plain text" in refusal(read, saved(content))
    assert "is a folder" in refusal(read, str(tmp_path))
    assert "There is no" in refusal(read, str(tmp_path / "\x1b[2Jgone"))
    assert "There is no" in refusal(read, "a\0b")
    assert "mine.txt" in refusal(read, saved("") + "/x")


@pytest.mark.parametrize("between", ["\n", ",", " "])
def test_too_many_words(between, saved):
    assert "100,000 words" in refusal(lists.load, saved(between.join(f"w{n}" for n in range(100_001))))


def test_the_largest_list(saved):
    assert len(lists.load(saved("\n".join(f"w{n}" for n in range(100_000)))).words) == 100_000


def test_too_many_bytes(saved):
    assert "5 MB" in refusal(lists.load, saved(CLEAN + "\n" * 5_000_000))


RUSSIAN = ("лиса", "ключ", "якорь", "дождь", "книга")


def told(read, source):
    remarks = []
    return read(source, remarks.append).words, "\n".join(remarks)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ice cream\nhot dog\nlast words\nbook", ("ice cream", "hot dog", "last words", "book")),
        ("ice cream\n# mine\nwhale", ("ice cream", "whale")),
        ("\ufeffcodename\n" + CLEAN, WORDS),
        ("word,shelf,from_box,by,spare\n" + each("{},plain,loft,us,"), WORDS),
        ("name,word\n" + each("Sam,{}"), WORDS),
        ("score;word\n" + each("1,5;{}"), WORDS),
        (json.dumps([{"word": word, "level": 1} for word in WORDS]), WORDS),
        (json.dumps({"name": "Mine", "cards": WORDS}), WORDS),
        (json.dumps({"title": "Mine", "pack": {"tags": ["fun"], "all": {"words": WORDS}}}), WORDS),
        (json.dumps([[list(WORDS[:3]), [list(WORDS[3:])]]]), WORDS),
        (json.dumps([{"name": "Only", "cards": WORDS}]), WORDS),
        ("Names\nNoor\nPavel", ("noor", "pavel")),
        ("Given name,Surname,E-mail\nNoor,Khan,n@example.com\nPavel,Novak,p@example.com", ("noor", "pavel")),
        (
            "Town;Name;Cell;Likes\nLeeds;Noor;0113 496 0000;tea\nBrno;Pavel;+420 555 0100;ale",
            ("noor", "pavel"),
        ),
        *((mark.join(("鲸", "船", "马")), ("鲸", "船", "马")) for mark in "\uff0c\u3001\u060c"),
        (
            "น้ำ\n👩\u200d🚀\nمی\u200cروم\n\u200dcat\n\ufb01sh",
            ("น้ำ", "👩\u200d🚀", "می\u200cروم", "cat", "fish"),
        ),
        ('cat\n"-3 bears"\n"#1 fan"\n"#blessed"', ("cat", "-3 bears", "#1 fan", "#blessed")),
        ("\n".join(RUSSIAN).encode("cp1251"), RUSSIAN),
    ],
)
def test_shapes_from_elsewhere(text, words, saved):
    assert lists.load(saved(text)).words == words


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Party words\n" + CLEAN, '"party words" (a title)'),
        ("Sam's birthday\n\n" + CLEAN, "(a title)"),
        (CLEAN + "#blessed", '"#blessed" (a comment)'),
        (CLEAN + "Whale", '"whale" (a repeat of line 1)'),
        ("Animals:\n" + CLEAN, '"Animals:" (a label)'),
        ("#1 fan\n" + CLEAN, '"#1" (numbering)'),
        ("word,by\n" + each("{},Sam"), '"sam..." (column 2)'),
        ("word,by\n" + each("{},Sam") + ",Kim", "no card in its row"),
        ("word,by\nParis, Texas,Sam\nwhale,Sam", "under no heading"),
        (each("{n},{}"), "row numbers"),
        ("name\n" + CLEAN, '"name" (a likely heading)'),
        (CLEAN + "eat, pray, love", "taken as: Separate cards"),
        (grid(" ", words=SINGLE), "taken as: Each word is a card"),
        (("żółw\n" + each("{}", words=SINGLE[10:])).encode("cp1250"), "isn't UTF-8"),
    ],
)
def test_nothing_is_dropped_or_assumed_silently(text, remark, saved):
    assert remark in told(lists.load, saved(text))[1]


def test_a_clean_file_has_no_remarks(saved):
    assert told(lists.load, saved("# Ours\n" + each("- {}"))) == (WORDS, "")


GERMAN = ("wal", "schuh", "anker", "garten", "rakete", "zitrone", "geige", "drache")
ENGLISH = ("whale", "shoe", "anchor", "garden", "rocket", "lemon", "violin", "dragon")
PAIRS = "".join(f"{a},{b}\n" for a, b in zip(ENGLISH, GERMAN, strict=True))


@pytest.mark.parametrize(
    ("text", "answer", "words"),
    [
        (PAIRS, "Column 1: whale", ENGLISH),
        (PAIRS, "Column 2: wal", GERMAN),
        (PAIRS, "Each line is one card", PAIRS.replace(",", ", ").splitlines()),
        (CLEAN + "Paris, Texas", "One card", (*WORDS, "paris, texas")),
        (CLEAN + "Paris, Texas", "Separate cards", (*WORDS, "paris", "texas")),
        ("Noor,n@example.com\nPavel,p@example.com", "Column 1: noor", ("noor", "pavel")),
        (
            json.dumps({"decks": [{"name": "Easy", "words": ["cat"]}, {"words": ["lynx"]}]}),
            "decks / 1 Easy / words",
            ("cat",),
        ),
        ("=otter\ncat", "Leave the mark out", ("otter", "cat")),
        ("-3 bears\ncat", "It is part of the card", ("-3 bears", "cat")),
        (json.dumps({"Easy": ["cat"], "Hard": ["lynx"]}), "Hard", ("lynx",)),
        (json.dumps({"Easy": ["cat"], "Hard": ["lynx"]}), "All of them", ("cat", "lynx")),
        ("the red van\nmum at the zoo", "Each line is a card", ("the red van", "mum at the zoo")),
        ("ice cream\nhot dog\nword\ncat", "They are all cards", ("ice cream", "hot dog", "word", "cat")),
    ],
)
def test_two_meanings_are_refused_in_a_file_and_settled_by_an_answer(text, answer, words, saved):
    (question,) = lists.read(text, "it", {}, board=False).questions.values()
    assert question.cure in refusal(lists.load, saved(text))
    reading = lists.read(text, "it", {question.doubt: answer}, board=False)
    assert [card.word for card in reading.cards] == list(words)


@pytest.mark.parametrize(
    "text", ["['cat', 'dog']", "export default `cat\ndog`;", "pack = [\n{name: 'cat'},\n];", '["cat",\n"dog"']
)
def test_program_text_is_named(text, saved):
    assert "program text" in refusal(lists.load, saved(text))


@pytest.mark.parametrize("first", ["word", "last words", "a b c d", "name", "whale"])
def test_an_exported_list_reads_the_same(first, saved):
    odd = (
        "paris, texas",
        '6" nail',
        "-3 bears",
        "#1 fan",
        "#blessed",
        "to do:",
        "a|b",
        "e=mc2",
        "7 up",
        "[x] y",
    )
    mine = lists.WordList((first, *odd, *WORDS[11:]), {"paris, texas": "paris", "tiger": "tie grr"})
    assert lists.load(saved(mine.text())) == mine


PIECES = [*"\n\n\n,;\t|\"'“=#-.:()[1\x1b\0\u202e", " ", "  ", "word", "2. ", "whale", "é", " = ", "a b c d"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["", CLEAN[6:]]))
def test_any_text_gives_printable_cards_or_a_sentence(start, rest):
    try:
        words = parse_board(f"{start}\n{rest}").words
    except UserError as error:
        assert str(error).isprintable()
    else:
        assert len(set(words)) == 25
        assert all(word and word.isprintable() and word == word.strip() for word in words)
