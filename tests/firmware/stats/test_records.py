import contextlib
import csv
import io
import random
import sqlite3
from dataclasses import replace
from datetime import datetime

import pytest
from openskill.models import PlackettLuce

from firmware.stats.results import ResultsDatabase
from firmware.stats.spreadsheet import records_csv
from firmware.stats.summary import PERIODS, cards, regulars, summarise
from firmware.stats.sync import FILE_NAME, current_results
from firmware.stats.tonight import Night, night_at
from firmware.store.games import GameStore
from firmware.store.model import Source, Status, StoredMove
from games import GAMES
from tests.firmware.sidecar.night import cargo, first_moves, played, random_game, report

TONIGHT = 5000


@pytest.fixture
def ledger(tmp_path):
    with ResultsDatabase(tmp_path / "ledger.sqlite") as ledger:
        yield ledger


def records(ledger, *reports):
    ledger.add(reports)
    ledger.update_ratings()
    return summarise(ledger, Night(TONIGHT, 10 * TONIGHT))


def test_a_game_from_a_clock_that_was_ahead_is_neither_tonights_nor_the_latest(ledger):
    ahead = report(cargo({"Ann": 12, "Cy": 2}), time=9e8)
    summary = records(ledger, ahead, report(cargo({"Bob": 4, "Cy": 2}), time=TONIGHT))
    assert [game["players"][0]["name"] for game in summary["recent"]] == ["Bob", "Ann"]
    assert [summary[period][0]["bests"][0]["game"]["name"] for period in PERIODS] == ["Bob", "Ann"]


def figures(game, key):
    return {player["name"]: player[key] for player in game["players"]}


def holders(game, kind="game"):
    return {best["rules"]: (best[kind]["name"], best[kind]["score"]) for best in game["bests"]}


def test_tonight_and_all_time_have_their_own_wins_and_bests(ledger):
    summary = records(
        ledger,
        report(cargo({"Ann": 12, "Bob": 5}), time=1000),
        report(cargo({"Ann": 7, "Bob": 7}), time=2000),
        report(cargo({"Ann": 4, "bob": 9}), time=6000),
    )
    (ever,), (tonight,) = summary["all_time"], summary["tonight"]
    assert figures(ever, "wins") == {"Ann": 2, "bob": 2}
    assert figures(ever, "played") == {"Ann": 3, "bob": 3}
    assert figures(tonight, "wins") == {"bob": 1, "Ann": 0}
    assert holders(ever) == holders(ever, "turn") == {"Rounds: 1": ("Ann", 12)}
    assert holders(tonight) == {"Rounds: 1": ("bob", 9)}
    assert [game["time"] for game in summary["recent"]] == [6000, 2000, 1000]


def test_other_house_rules_have_their_own_best_and_the_first_to_get_it_keeps_it(ledger):
    (game,) = records(
        ledger,
        report(cargo({"Cy": 8, "Bob": 5}), time=2000),
        report(cargo({"Ann": 8, "Bob": 5}), time=1000),
        report(cargo({"Ann": 3, "Bob": 11}, {"reroll": "both"})),
    )["all_time"]
    assert holders(game) == {"Rounds: 1": ("Ann", 8), "Rounds: 1, Throw cargo again: both": ("Bob", 11)}


@pytest.mark.parametrize(
    ("mark", "how", "helped"),
    [
        ("typed", {"source": Source.TYPED}, 0),
        ("fixed", {"source": Source.FIXED}, 0),
        ("coached", {"coached": True}, 1),
        ("house", {"house": {1: "shark"}}, 1),
    ],
)
def test_a_marked_game_is_a_win_but_sets_no_best(ledger, mark, how, helped):
    summary = records(ledger, report(cargo({"Ann": 12, "Bob": 5}, **how)))
    (game,) = summary["all_time"]
    assert (figures(game, "wins")["Ann"], figures(game, "marked")["Ann"], game["bests"]) == (1, helped, [])
    assert summary["recent"][0]["marks"] == [mark]
    assert ("Bob" in figures(game, "wins")) == (mark != "house")


def test_where_lowest_wins_the_best_game_is_the_lowest_and_a_walkover_is_none(ledger):
    lines, rules = ["roll 2 2 2 2 2", "roll 1 1 1 1 1"], {"rounds": "1"}
    (game,) = records(
        ledger,
        report(played("first-one-out", ["Ann", "Bob"], lines, rules), time=2000),
        report(played("first-one-out", ["Cy", "Dee"], ["leave 1"], rules), time=1000),
    )["all_time"]
    assert holders(game) == {"Rounds: 1": ("Bob", 0)} and game["bests"][0]["turn"] is None
    assert (figures(game, "wins")["Bob"], figures(game, "wins")["Ann"]) == (1, 0)


def test_only_a_game_with_choices_has_ratings_and_where_lowest_wins_the_winners_rises(ledger):
    games = [report(random_game(game, ["Ann", "Bob"])) for game in ("frozen", "shut-the-box")]
    luck, choices = records(ledger, *games)["all_time"]
    assert set(figures(luck, "rating").values()) == {None}
    ratings = figures(choices, "rating")
    assert [max(ratings, key=ratings.get)] == games[1].state.winner_names and games[1].state.game.lowest_wins


@pytest.mark.parametrize(
    ("winners", "shown"), [(["Ann"], "Ann, 1"), (["Ann", "Bob"], "Ann & Bob, 1"), (list("ABCD"), "4 tied, 1")]
)
def test_a_card_names_or_counts_all_who_tie_and_rates_nobody_under_tonight(ledger, winners, shown):
    earlier = [report(cargo({"Zed": 9, "Yo": 4}), time=1000 + n) for n in range(9)]
    game = report(cargo({**dict.fromkeys(winners, 9), "Zed": 4}), time=TONIGHT + 1)
    tonight, all_time = (dict(card.rows) for card in cards(records(ledger, *earlier, game)))
    assert tonight["Most wins"] == shown and "Top rating" not in tonight
    assert all_time["Top rating"].startswith("Zed")


def test_guests_hold_only_best_scores_and_playing_alone_is_no_win(ledger):
    solo = random_game("plus-minus", ["Ann"])
    summary = records(ledger, report(cargo({"Player 1": 12, "Ann": 5})), report(solo))
    sums, ship = summary["all_time"]
    assert holders(ship) == {"Rounds: 1": ("a guest", 12)} and figures(ship, "wins") == {"Ann": 0}
    assert sums["players"] == [
        {"rank": 1, "name": "Ann", "played": 1, "wins": 0, "marked": 0, "rating": None}
    ]
    assert [regular.name for regular in regulars(ledger)] == ["Ann"]


def test_a_tray_whose_players_never_give_a_name_still_has_cards_to_show(ledger):
    summary = records(ledger, report(cargo({"Player 1": 7, "Player 2": 11}), time=TONIGHT + 1))
    assert [(card.title, card.rows[:2]) for card in cards(summary)] == [
        (f"Cargo, {period}", (("Best game", "a guest, 11"), ("Best turn", "a guest, 11")))
        for period in ("tonight", "all time")
    ]


def test_ratings_are_those_of_openskill(ledger):
    model = PlackettLuce()
    teams = [[model.rating()] for _ in range(3)]
    for ranks in ([0, 1, 2], [1, 0, 1]):
        teams = model.rate(teams, ranks=ranks)
    (game,) = records(
        ledger,
        report(cargo({"Ann": 5, "Bob": 9, "Cy": 5}), time=2000),
        report(cargo({"Ann": 9, "Bob": 8, "Cy": 2}), time=1000),
    )["all_time"]
    expected = [round(1000 + 40 * rating.ordinal()) for (rating,) in teams]
    assert [figures(game, "rating")[name] for name in ("Ann", "Bob", "Cy")] == expected


@pytest.mark.parametrize("seed", range(5))
def test_revisions_in_any_order_and_repeated_give_the_records_of_the_latest_alone(ledger, tmp_path, seed):
    chance, history, latest = random.Random(seed), [], {}
    for revision in range(1, 80):
        uid = f"game{chance.randrange(20)}"
        game = cargo(
            {name: chance.randint(2, 12) for name in chance.sample(["Ann", "Bob", "Cy", "Dee", "Eve"], 3)}
        )
        game = first_moves(game, -1) if chance.random() < 0.3 else game
        latest[uid] = report(game, uid, revision, time=chance.randrange(10_000))
        history += [latest[uid]] * chance.randint(1, 2)
    chance.shuffle(history)
    for each in history:
        summary = records(ledger, each)
    with ResultsDatabase(tmp_path / "fresh.sqlite") as fresh:
        assert summary == records(fresh, *latest.values())
        assert regulars(ledger) == regulars(fresh) != []


def stored_records(data):
    with current_results(data, "Snug") as ledger:
        return summarise(ledger, Night(0, 2**35))


def test_an_undo_past_the_end_takes_the_win_away_and_a_quit_game_never_counts(tmp_path):
    game = cargo({"Ann": 12, "Bob": 5})
    with GameStore(tmp_path) as store:
        store.save("quit", replace(first_moves(game, 2), status=Status.QUIT))
        store.save("one", game)
        assert figures(stored_records(tmp_path)["all_time"][0], "played") == {"Ann": 1, "Bob": 1}
        store.save("one", first_moves(game, -1))
    assert stored_records(tmp_path) == {"recent": [], "tonight": [], "all_time": []}


def test_a_throw_writes_nothing_to_the_records_file(tmp_path):
    game = random_game("frozen", ["Ann", "Bob"])
    stored_records(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with GameStore(tmp_path) as store:
        store.save("one", first_moves(game, 5))
    assert stored_records(tmp_path)["recent"] == [] and (tmp_path / FILE_NAME).read_bytes() == before


def test_every_game_gets_records_and_a_card_over_several_batches(tmp_path):
    games = [random_game(game, ["Ann", "Bartholomew Featherstone"]) for game in GAMES]
    with GameStore(tmp_path) as store:
        store.add_all((game, 1000) for game in [cargo({"Ann": 3, "Cy": 2})] * 450 + games)
    summary = stored_records(tmp_path)
    assert [figures(game, "played")["Ann"] for game in summary["all_time"]] == [
        451 if g == "cargo" else 1 for g in GAMES
    ]
    shown = {card.title: dict(card.rows) for card in cards(summary)}
    assert len(shown) == 2 * len(GAMES) and shown["Cargo, all time"]["Most wins"].startswith("Ann, 45")
    assert max(len(value) for rows in shown.values() for value in rows.values()) <= 20


def test_a_garbled_game_is_left_out_and_the_rest_count(tmp_path, caplog):
    game = cargo({"Ann": 12, "Bob": 5})
    with GameStore(tmp_path) as store:
        store.add_all([(replace(game, moves=(StoredMove("roll 9", Source.CAMERA),)), 1), (game, 2)])
    assert len(stored_records(tmp_path)["recent"]) == 1 and "Game 1 is left out" in caplog.text


@pytest.mark.parametrize("fault", ["damaged", "another version", "unusable", "new store", "older store"])
def test_the_records_are_rebuilt_from_the_games(tmp_path, fault):
    games, file = tmp_path / "games.sqlite", tmp_path / FILE_NAME

    def play(scores):
        with GameStore(tmp_path) as store:
            store.add_all([(cargo(scores), 1000)])

    play({"Ann": 12, "Bob": 5})
    backup, expected = games.read_bytes(), stored_records(tmp_path)["all_time"]
    if fault == "damaged":
        file.write_bytes(b"rubbish" * 1000)
    elif fault == "another version":
        with contextlib.closing(sqlite3.connect(file)) as db:
            db.executescript("DROP TABLE seats; CREATE TABLE other (x); PRAGMA user_version=99")
    elif fault == "unusable":
        file.unlink()
        file.mkdir()
    else:
        play({"Cy": 9, "Dee": 5})
        assert stored_records(tmp_path)["all_time"] != expected
        games.write_bytes(backup)
        if fault == "new store":
            games.unlink()
            play({"Ann": 12, "Bob": 5})
    assert stored_records(tmp_path)["all_time"] == expected


@pytest.mark.parametrize(("hour", "day"), [(23, 10), (6, 10), (5, 9), (0, 9)])
def test_the_night_runs_past_midnight(hour, day):
    assert (
        night_at(datetime(2026, 3, 10, hour, 30).timestamp(), 6).began
        == datetime(2026, 3, day, 6).timestamp()
    )


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-2", "'-2"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＝1", "'＝1"),
        ("x;=A1", "x;'=A1"),
        ('Zoë "Z" O\'Neil', 'Zoë "Z" O\'Neil'),
        ("x'); DROP TABLE seats--", "x'); DROP TABLE seats--"),
    ],
)
def test_a_name_stays_text_in_sql_and_csv_and_a_negative_score_stays_a_number(ledger, name, cell):
    game = played(
        "plus-minus", [name], ["roll 1 1 1 1 1", "roll 6 6 6", "roll 1 1", "roll 6"], {"rounds": "1"}
    )
    content = records_csv(records(ledger, report(game)))
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC))
    assert rows[1][:6] == ["all time", "Plus-Minus", "best game", "Rounds: 1", cell, -9]


def test_those_who_are_out_of_how_many_are_rated_in_the_order_in_which_they_went(ledger):
    game = played("how-many", ("Ann", "Bob", "Cat"), ["bid 1 2", "count", "show"] * 10)
    ledger.add([report(game)])
    ledger.update_ratings()
    rated = ledger.db.execute("SELECT name FROM seats ORDER BY mu DESC").fetchall()
    assert rated == [("Cat",), ("Bob",), ("Ann",)]
