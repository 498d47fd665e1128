import csv
import io
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.cli import main
from firmware.errors import FormError
from firmware.stats.league.actions import act
from firmware.stats.league.dispatch import Tray
from firmware.stats.league.model import PAPER, Stage
from firmware.stats.league.organiser import HERE
from firmware.stats.league.standings import night_standings, season_standings, winners
from firmware.stats.league.storage import change_league, read_league
from firmware.stats.league.summary import league_cards, league_json
from firmware.stats.regulars import Regulars
from firmware.store.backup import has_new_games, write_backup, write_daily_backup
from firmware.store.games import GameStore
from firmware.store.model import Status
from firmware.store.repair import open_games
from firmware.store.restore import restore_backup
from tests.firmware.league.club import NAMES, PLAN, Club, game_for, paper_season, typed
from tests.firmware.sidecar.night import cargo, first_moves, report

SAMPLE = Path(__file__).parent / "samples/league-1.json"
SPRING = {"name": "Spring", "first": "2027-01-01", "last": "2027-03-31", "best": "2"}
WINDOW = Tray("w", "Window", busy=False)


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "data")


@pytest.fixture
def dicetray(club, capsys):
    def run(*words):
        status = main([*words, "--data", str(club.data)])
        out, err = capsys.readouterr()
        assert (status, err.count("\n")) in [(0, 0), (1, 1)]
        return out + err

    return run


def offered(club):
    club.league  # noqa: B018 (reading it takes in the stored games)
    return {tray: offer.title for tray, offer in club.organiser.offers.items()}


def test_one_tray_takes_the_tables_in_turn_and_leaves_the_paper_one(club):
    club.begin(NAMES[:9], seats="3", paper="1")
    first, second, third = club.tables
    assert offered(club) == {HERE: "Round 1, table 1"} and third.tray == PAPER
    club.store("one", first_moves(game_for(first, 9, 5, 3), 1))
    assert offered(club) == {}
    club.store("one", game_for(first, 9, 5, 3))
    assert offered(club) == {HERE: "Round 1, table 2"}
    club.store("two", game_for(second, 4, 4, 8))
    assert offered(club) == {}
    with pytest.raises(FormError, match="no result yet from round 1, table 3"):
        club.do("draw")
    club.do("result", third, **typed([2, 1, 1]))
    names = [name for table in club.tables for name in table.players]
    assert [club.points[name] for name in names] == [12, 6, 0, 3, 3, 12, 0, 9, 9]


def test_a_tray_that_is_cut_off_keeps_its_table_and_one_in_another_game_gives_it_up(club):
    club.organiser.take_reports([], [WINDOW])
    club.begin(NAMES[:6], seats="3")
    first, second = club.tables
    club.organiser.take_reports([], [])
    club.store("one", game_for(first, 9, 5, 3))
    assert offered(club) == {"w": "Round 1, table 2"}
    club.organiser.take_reports([], [WINDOW._replace(busy=True)])
    assert offered(club) == {HERE: "Round 1, table 2"} and club.tables[1].id == second.id


def test_an_undo_and_a_fix_correct_the_standings_in_whatever_order_they_arrive(club):
    club.begin(NAMES[:3])
    (table,) = club.tables
    won, fixed = game_for(table, 9, 5, 3), game_for(table, 9, 5, 11)
    revisions = [report(game, "g", at) for at, game in enumerate([won, first_moves(won, -1), fixed])]
    for heard, points in ([0], [12, 6, 0]), ([1], [0, 0, 0]), ([2, 0, 1], [6, 0, 12]):
        club.organiser.take_reports([revisions[at] for at in heard], [])
        assert [club.points[name] for name in table.players] == points


def test_a_quit_game_counts_for_nothing_until_it_is_replayed_or_typed(club):
    club.begin(NAMES[:3], rounds="1", finalists="0")
    (table,) = club.tables
    club.store("one", replace(first_moves(game_for(table, 9, 5, 3), 4), status=Status.QUIT))
    assert set(club.points.values()) == {0} and offered(club) == {} and not club.league.latest.over
    club.do("result", table, **typed([1, 2, 3]))
    assert winners(club.league.latest) == [table.players[0]]
    club.do("replay", table)
    club.store("one", game_for(table, 9, 5, 3))  # taken up again, too late
    assert set(club.points.values()) == {0} and offered(club) == {HERE: "Round 1, table 1"}
    club.store("two", game_for(club.tables[0], 3, 5, 9))
    assert winners(club.league.latest) == [table.players[2]]


def test_a_replay_from_an_earlier_round_waits_for_its_players(club):
    club.organiser.take_reports([], [WINDOW])
    club.begin(NAMES[:3])
    (early,) = club.tables
    club.do("call-off", early)
    club.do("draw")
    club.do("replay", early)
    assert offered(club) == {HERE: "Round 2, table 1"}
    club.do("result", club.tables[0], **typed([1, 2, 3]))
    assert offered(club) == {HERE: "Round 1, table 1"}


def test_the_best_who_are_still_there_go_to_the_final_which_decides_the_night(club):
    club.begin(NAMES[:4], finalists="2")
    for _ in range(2):
        (table,) = club.tables
        club.do("result", table, **typed(NAMES.index(name.title()) + 1 for name in table.players))
        if len(club.league.latest.rounds) == 1:
            club.do("check-in", names="eve, ANN")
        else:
            assert sorted(table.players) == [*NAMES[:4], "eve"]
            club.do("check-out", names="bob")
        club.do("draw")
    (final,) = club.tables
    assert sorted(final.players) == ["Ann", "Christopher"] and winners(club.league.latest) == []
    club.do("result", final, **typed(1 + (name == "Ann") for name in final.players))
    rows = [(row.name, row.points) for row in night_standings(club.league.latest)]
    assert rows == [("Christopher", 22), ("Ann", 24), ("Bob", 17), ("Dee", 3), ("eve", 0)]


def test_a_season_counts_each_players_best_nights_between_its_dates(club):
    club.do("save-season", **SPRING)
    for day, order in {"01-07": "ABC", "01-14": "BAC", "03-31": "BCA", "04-01": "CAB"}.items():
        club.begin("ABC", date=f"2027-{day}", rounds="1", finalists="0")
        (table,) = club.tables
        club.do("result", table, **typed(order.index(name) + 1 for name in table.players))
    league = club.league
    assert season_standings(league, league.seasons[0]) == [
        (1, "B", 24, 2, 3),
        (2, "A", 18, 1, 3),
        (3, "C", 6, 0, 3),
    ]
    night, season = league_cards(league_json(league))
    assert night.rows[0] == ("1st", "C, 12") and (season.title, season.rows[0]) == (
        "Spring",
        ("1st", "B, 24"),
    )


def test_a_rename_a_merge_and_a_removal_reach_every_night_and_a_game_from_another_tray(club):
    club.begin(["Ann", "Bobby", "Cy"], rounds="1", finalists="0")
    (table,) = club.tables
    game = game_for(table, *({"Ann": 9, "Bobby": 5, "Cy": 3}[name] for name in table.players))
    club.organiser.take_reports([report(game, "g")], [])
    club.begin(["Ann", "Bob", "Cy"], rounds="1", finalists="0")
    club.do("result", club.tables[0], **typed(1 + (name != "Bob") for name in club.tables[0].players))
    regulars = Regulars(club.data, "Snug")
    regulars.add_missing(["Ann", "Bobby", "Cy", "Bob"])
    for change in (("rename", "ann", "Anne"), ("merge", "Bobby", "Bob"), ("remove", "Cy")):
        regulars.change(*change)
    club.organiser.take_reports([report(game, "g", revision=2)], [])  # where they have their old names
    rows = league_json(club.league)["season"]["standings"]
    assert [(row["name"], row["points"]) for row in rows] == [("Bob", 6 + 12), ("Anne", 12 + 3)]


def test_players_who_swap_their_names_round_on_the_tray_keep_their_own_results(club):
    club.begin(NAMES[:3])
    (table,) = club.tables
    club.store("one", replace(game_for(table, 9, 5, 3), players=table.players[::-1]))
    assert [club.points[name] for name in table.players] == [0, 6, 12]


@pytest.mark.parametrize(
    ("action", "form", "field", "words"),
    [
        ("plan", PLAN | {"rounds": "13"}, "rounds", "from 1 to 12"),
        ("plan", PLAN | {"seats": "6"}, "seats", "from 2 to 5"),
        ("plan", PLAN | {"finalists": "1"}, "finalists", "at least 2"),
        ("plan", PLAN | {"date": "2027-02-30"}, "date", "Give a date"),
        ("plan", PLAN | {"scale": "1, 2"}, "scale", "must fall"),
        ("plan", PLAN | {"rule.rounds": "x"}, "rule.rounds", "whole number"),
        ("plan", PLAN | {"rule.rounds": "2"}, "game", "cannot change"),
        ("begin", PLAN, None, "still on"),
        ("check-in", {"names": "Zed, No #1"}, "names", "cannot have a comma, a #"),
        ("check-in", {"names": "Player 3"}, "names", "seat's own name"),
        ("check-in", {"names": ",".join(f"N{n}" for n in range(126))}, "names", "at most 128"),
        ("result", typed([1, 2, 4]), "place.2", "from 1 to 3"),
        ("save-season", SPRING | {"last": "2026-12-31"}, "last", "cannot end before"),
        ("undraw", {"round": 2}, None, "taken back already"),
        ("draw", {"night": 7}, None, "no longer there"),
    ],
)
def test_bad_input_is_refused_at_its_field_and_changes_nothing(club, action, form, field, words):
    club.begin(NAMES[:3])
    before = club.league
    with pytest.raises(FormError, match=words) as refusal:
        club.do(action, club.tables[0], **form)
    assert refusal.value.field == field and club.league == before


FIELDS = [*PLAN, *SPRING, "names", "night", "fixture", "round", "was", "place.0", "rule.x"]
ACTIONS = ["begin", "plan", "check-in", "check-out", "draw", "undraw", "result", "replay", "save-season"]
DRAWN = paper_season(NAMES[:4], 1, last_rounds=1)


@given(
    st.sampled_from(ACTIONS),
    st.dictionaries(
        st.sampled_from(FIELDS),
        st.text(max_size=8) | st.integers() | st.none() | st.lists(st.none()),
        max_size=2,
    ),
)
def test_any_form_gives_a_league_that_can_be_shown_or_a_refusal(action, rubbish):
    table = DRAWN.latest.rounds[0].fixtures[0]
    form = {
        **PLAN,
        **SPRING,
        **typed([1, 2, 3, 4]),
        "names": "Zed",
        "night": 1,
        "fixture": table.id,
        "round": 1,
    }
    try:
        league = act(DRAWN, {**form, "do": action, **rubbish}, Random(1))
    except FormError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert json.loads(json.dumps(league_json(league)))["night"]["number"] == 1


def test_a_night_is_whole_in_a_backup_and_a_night_on_paper_gets_a_daily_one(club, tmp_path):
    club.begin(NAMES[:3])
    write_daily_backup(club.data)
    assert not has_new_games(club.data)
    club.organiser.take_reports([report(game_for(club.tables[0], 9, 5, 3))], [])
    assert has_new_games(club.data)
    write_backup(club.data, tmp_path / "backup.zip")
    restore_backup(tmp_path / "new card", tmp_path / "backup.zip")
    assert Club(tmp_path / "new card").points == club.points and max(club.points.values()) == 12


def test_a_long_night_outlasts_a_ruined_first_page_of_the_database(club):
    with GameStore(club.data) as store:
        store.save("one", cargo({"Ann": 9, "Bob": 4}))
        league = change_league(store, lambda _: paper_season([f"N{n}" for n in range(128)], 1))
    with (club.data / "games.sqlite").open("r+b") as file:
        file.write(bytes(200))
    with open_games(club.data) as store:
        assert read_league(store).nights == league.nights


def test_a_change_that_another_program_makes_meanwhile_is_kept(club):
    club.begin(NAMES[:3])
    others = [lambda: club.do("check-in", names="Yo")]

    def edit(league):
        while others:
            others.pop()()
        return act(league, {"do": "check-in", "night": 1, "names": "Zed"}, None)

    with GameStore(club.data) as store:
        assert change_league(store, edit).latest.present[-2:] == ("Yo", "Zed")


def store_sample(club):
    with GameStore(club.data) as store:
        for key, note in json.loads(SAMPLE.read_text("utf-8")).items():
            store.set_note(key, note)


def test_version_1_is_read_and_a_later_one_is_left_as_it_is(club, caplog):
    store_sample(club)
    with GameStore(club.data) as store:
        store.set_note("league night 2", later := {"version": 2, "night": "?"})
        assert club.points == {"Zoë": 21, "=Bob": 15, "Cy": 0, "Dee": 12}
        club.begin(NAMES[:3])
        assert store.note("league night 2") == later and club.league.latest.number == 3
    assert "league night 2 is left out" in caplog.text


def test_the_command_prints_the_night_and_the_season_and_exports_one_result_a_row(club, dicetray):
    assert "no dice night yet" in dicetray("league")
    store_sample(club)
    assert dicetray("league") == dicetray("league", "--night", "2027-03-25") == PRINTED
    rows = [json.loads(line) for line in dicetray("league", "--season", "spring", "--json").splitlines()]
    assert len(rows) == 8 and rows[0] == {
        **{"season": "Spring", "night": 1, "date": "2027-03-25", "game": "cargo", "round": 1, "table": 1},
        **{"player": "Zoë", "place": 1, "score": 9, "points": 12.0, "source": "tray"},
    }
    sheet = list(csv.DictReader(io.StringIO(dicetray("league", "--csv").lstrip("\ufeff"))))
    assert [row["player"] for row in sheet] == [row["player"].replace("=", "'=") for row in rows]
    assert "The latest is number 1, on 2027-03-25" in dicetray("league", "--night", "9")
    assert "This tray has Spring" in dicetray("league", "--season", "Fall")


def test_the_command_counts_a_game_that_ended_just_before_a_power_cut(club, dicetray):
    club.begin(NAMES[:3])
    club.store("one", game_for(table := club.tables[0], 9, 5, 3))
    assert json.loads(dicetray("league", "--json").splitlines()[0])["player"] == table.players[0]
    with GameStore(club.data) as store:
        assert read_league(store).latest.rounds[0].fixtures[0].stage is Stage.WAITING


PRINTED = """\
Night 1, 2027-03-25: Cargo (Rounds: 1), won by Dee
  Round 1, table 1 (Snug): 1. Zoë, 2. =Bob, 3. Cy
  Round 2, table 1 (typed): 1. Zoë, 1. =Bob, 3. Cy
  The final (typed): 1. Dee, 2. Zoë
  rank   points  wins  played  player
     1       12     1       1  Dee
     2       21     2       3  Zoë
     3       15     1       2  =Bob
     4        0     0       2  Cy

Spring, 2027-01-01 to 2027-03-31, each player's best 2
  rank   points  wins  nights  player
     1       21     0       1  Zoë
     2       15     0       1  =Bob
     3       12     1       1  Dee
     4        0     0       1  Cy
  Night 1, 2027-03-25: Cargo, won by Dee
"""
