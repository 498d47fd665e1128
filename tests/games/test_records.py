import codecs
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import GAMES, GameError, Move, find_game, leave, split_rules, tidy_name
from games.records import Record, RecordError, read_record, write_record
from games.records.reader import LARGEST_FILE

CLEAN = """\
game share-the-wealth
players Émile, Mary Ann
rule target 5000
rule must-take no
roll 1 1 3 4 4      # Émile
keep 1 1
bank
roll 4 4 5          # Mary Ann
leave Mary Ann
"""
SAMPLES = [path.read_text("utf-8") for path in sorted(Path(__file__).with_name("samples").glob("*.dice"))]


def rewritten(data):
    return write_record(read_record(data))


def error_in(text):
    with pytest.raises(RecordError) as caught:
        read_record(text if isinstance(text, bytes) else text.replace("/", "\n").encode())
    return caught.value.line, caught.value.reason


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_editors_file_reads_the_same(encoding, line_end):
    assert rewritten(CLEAN.replace("\n", line_end).encode(encoding)) == CLEAN
    assert error_in((CLEAN + "\nbank\n").replace("\n", line_end).encode(encoding))[0] == 11


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["ß€", "ÀÉÎÕÜ ÀÉÎÕÜ", "李雷", "👨‍👩‍👧", "Иван", "a!@$%^&*()"])
@pytest.mark.parametrize("turns", [0, 9])
def test_a_name_that_looks_odd_is_not_taken_for_another_encoding(encoding, name, turns):
    text = f"game cargo\nplayers Ann, {name}\n" + "roll 6 5 4 3 3\nstop\n" * turns
    assert read_record(text.encode(encoding)).start.players == ("Ann", name)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("game share-the-wealth", "GAME Share-the-Wealth"),
        ("game share-the-wealth", "\n\n# Friday\n  Game: share the wealth  "),
        ("game share-the-wealth", "Version 1\ngame share_the_wealth"),
        ("game share-the-wealth\nplayers Émile, Mary Ann", "players Émile, Mary Ann\ngame share-the-wealth"),
        ("players Émile, Mary Ann", "Players\tE\u0301mile ,Mary\u00a0 Ann,"),
        ("players Émile, Mary Ann", "players Émile\tMary Ann"),
        ("players Émile, Mary Ann", "players = Émile, Mary Ann"),
        ("rule target 5000", "Rule TARGET=5,000"),
        ("rule target 5000", "rule target: 5000\nrule target 5000"),
        ("rule must-take no", "rule Must Take  NO"),
        ("rule must-take no", "rule must_take = No"),
        ("roll 1 1 3 4 4", "roll 13144"),
        ("roll 1 1 3 4 4", "ROLL\t1,3, 1 ,4,4,"),
        ("roll 1 1 3 4 4", "Roll: 1;3;1;4;4"),
        ("roll 1 1 3 4 4", "roll１３１４４"),
        ("bank", "\ufeff Bank#done\u2028roll 6"),
        ("leave Mary Ann", "Leave MARY  ann"),
    ],
)
def test_as_people_type_it(clean, typed):
    assert rewritten(CLEAN.replace(clean, typed).encode()) == CLEAN


@pytest.mark.parametrize("typed", ["bid 10 4", "BID 10,4", "bid 10 x 4", "bid 10 × 4s", "bid\t10 4's"])
def test_a_bid_as_people_type_it(typed):
    assert read_record(f"game How Many?\nplayers A, B\n{typed}".encode()).moves == (Move("bid", (10, 4)),)


def test_games_are_found_by_their_printed_names():
    for game in GAMES.values():
        assert find_game(game.name) is find_game(game.id.upper()) is game


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("", None, "a record needs a game line"),
        ("game cargo", None, "a record needs a players line"),
        ("game cargo/roll 12345", 2, "a record needs a players line"),
        ("gmae cargo", 1, "no line starts with 'gmae' (did you mean game?)"),
        ("game cargo/player Ann, Bob", 2, "(did you mean players?)"),
        ("game frozn", 1, "there is no game 'frozn' (did you mean frozen?)"),
        ("game cargo/game frozen", 2, "second game line"),
        ("version 2/game chess", 1, "this record is version 2, and only 1 is known: upgrade dicetray"),
        ("version one", 1, "the version is a whole number"),
        ("players Ann/game cargo", 1, "Cargo is for 2 to 5 players, not 1"),
        ("game cargo/players Ann Bob", 2, "put commas between the players' names"),
        ("game cargo/players Ann, ann", 2, "two players are called ann"),
        ("game cargo/players Ann,, Bob", 2, "name cannot be empty"),
        ("game cargo/players Ann, " + "B" * 101, 2, "at most 100 characters"),
        ("game cargo/players A, B\x1b", 2, "control character"),
        ("game cargo/players A, B/players C, D", 3, "second players line"),
        ("game cargo/rule round 3", 2, "there is no house rule 'round' (did you mean rounds?)"),
        ("game cargo/rule rounds 0", 2, "must be a whole number from 1 to 1,000,000, not '0'"),
        ("game cargo/rule rounds -3", 2, "must be a whole number"),
        ("game cargo/rule rounds 2.5", 2, "must be a whole number"),
        ("game cargo/rule reroll some", 2, "must be any, both or none, not 'some'"),
        ("game cargo/rule rounds", 2, "a name and a value"),
        ("game cargo/rule rounds 2/rule rounds 3", 3, "set twice"),
        ("game cargo/players A, B/roll 12345/rule rounds 2", 4, "must come before the first move"),
        ("game cargo/players A, B/#//rol 12345", 5, "Cargo has no move 'rol' (did you mean roll?)"),
        ("game cargo/players A, B/1 2 3 4 5", 3, "Cargo has no move '1 2 3 4 5'"),
        ("game cargo/players A, B/roll 1 2 3 4 7", 3, "a die shows 1 to 6, not 7"),
        ("game cargo/players A, B/roll 1 2 3 4 five", 3, "write dice as digits"),
        ("game cargo/players A, B/roll 65433/stop 6", 4, "nothing comes after stop"),
        ("game cargo/players A, B/leave C", 3, "the name of a player: A, B"),
        ("game cargo/players A, B/roll 1/nonsense", 3, "throw 5 dice, not 1"),
        ("game cargo/players A, B/roll " + "1" * 1000, 3, "the limit is 1,000 characters"),
        ("game how-many/players A, B/bid 34", 3, "a quantity and then a face"),
        (b"\x89PNG\r\n\x1a\n\0\0", None, "not plain text"),
        (codecs.BOM_UTF16_LE + b"g\0a", None, "cut short"),
        (b"{\\rtf1 game cargo}", None, "rich text"),
    ],
)
def test_errors_give_the_line_and_the_cause(text, line, reason):
    found_line, found_reason = error_in(text)
    assert found_line == line
    assert reason in found_reason


def test_a_file_past_the_limit_is_refused():
    assert error_in(b"\n" * (LARGEST_FILE + 1)) == (
        None,
        "the file is too large for a record: the limit is 16 MiB",
    )


def test_an_unfinished_record_is_valid_and_has_no_winners():
    end = read_record(b"game cargo\nplayers Ann, Bob").end
    assert (end.over, end.scores, end.winners) == (False, (0, 0), ())


@given(st.text(min_size=1, max_size=12))
def test_any_name_that_is_accepted_survives_a_record(text):
    with suppress(GameError):
        tidy_name(text)
        for players in ([text], [text, "Someone Else"], ["Someone Else", text]):
            record = Record(GAMES["plus-minus"].start(players), [leave(players.index(text))])
            try:
                assert read_record(write_record(record).encode()).end == record.end
            except RecordError as error:
                pytest.fail(str(error))


@pytest.mark.parametrize("name", [":-)", ": A", "=1+1", "A;B", "Mary Ann", "\u200bAnn", "花" * 100, "👩‍🚀"])
def test_odd_names_survive_a_record(name):
    record = Record(GAMES["plus-minus"].start([name]), [leave(0)])
    assert read_record(write_record(record).encode()).end == record.end


def read_or_refuse(data):
    try:
        record = read_record(data)
    except RecordError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 1000
    else:
        assert read_record(write_record(record).encode()).end == record.end


@given(st.binary(max_size=60))
def test_fuzzing_with_bytes(data):
    read_or_refuse(data)
    read_or_refuse(b"game cargo\nplayers A, B\n" + data)


SCRAPS = st.one_of(
    st.text(max_size=4),
    st.sampled_from([*"#,\n\t 0167-=:²٣", "leave ", "rule ", "time", "players ", "version ", "9" * 30, ""]),
)


@settings(max_examples=400)
@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), SCRAPS), max_size=3))
def test_fuzzing_with_damaged_samples(text, edits):
    for place, length, scrap in edits:
        at = int(place * len(text))
        text = text[:at] + scrap + text[at + length :]
    read_or_refuse(text.encode())


def test_rules_on_a_command_line():
    assert GAMES["cargo"].read_rules(split_rules(["Rounds=3", "reroll=ANY"])).changed == {"rounds": "3"}
    with pytest.raises(GameError, match="NAME=VALUE, not 'rounds'"):
        split_rules(["rounds"])


@pytest.mark.parametrize(
    ("typed", "box"),
    [
        ("3 of a kind", "three-alike"),
        ("Four-of-a-Kind", "four-alike"),
        ("YAHTZEE!", "five-alike"),
        ("Aces", "ones"),
        ("Lg. Straight", "large-straight"),
        ("sm straight", "small-straight"),
        ("6s", "sixes"),
        ("5’s", "fives"),
    ],
)
def test_a_box_in_peoples_usual_words(typed, box):
    record = read_record(f"game Yahtzee\nplayers A\nroll 12345\nscore {typed}".encode())
    assert record.moves[-1] == Move(f"score {box}")


@pytest.mark.parametrize(
    ("players", "typed", "seat"),
    [("A, O’Neil", "O'Neil", 1), ("A, O'Neil", "o’neil", 1), ("O'Neil, O’Neil", "O’Neil", 1)],
)
def test_either_apostrophe_names_a_player(players, typed, seat):
    assert read_record(f"game cargo\nplayers {players}\nleave {typed}".encode()).moves == (leave(seat),)
