import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.store.database import FILE_NAME, MIGRATIONS, DamagedStoreError, StoreError, connect
from firmware.store.games import GameStore
from firmware.store.model import Played, Source, Status, StoredMove

SAMPLES = Path(__file__).parent / "samples"

ROLL = StoredMove("roll 1 3 1 4 4", Source.CAMERA)
GAME = Played(
    "share-the-wealth",
    ("Zoë", "Bob'); DROP TABLE games;--"),
    {"minutes": "10"},
    (ROLL, StoredMove("keep 1 1", Source.BUTTON), StoredMove("roll 2 2 5", Source.TYPED)),
    coached=True,
    house={1: "hard"},
    seconds_left=412.5,
    extra={"seed": 7},
)


@pytest.fixture
def store(tmp_path):
    with GameStore(tmp_path) as store:
        yield store


def test_every_commit_is_synced_in_full(tmp_path):
    for _ in ("a new file", "an old one"):
        with closing(connect(tmp_path / FILE_NAME, timeout=0)) as connection:
            assert connection.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
            assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_game_comes_back_whole(store, tmp_path):
    saved = store.save("a", GAME)
    with GameStore(tmp_path) as other:
        assert other.get("a") == other.numbered(1) == saved
        assert other.identity == store.identity
    assert saved.played == GAME
    assert GAME.typed and not replace(GAME, moves=(ROLL,)).typed


moves = st.builds(StoredMove, st.sampled_from(["roll 1", "roll 2", "bank"]), st.sampled_from(Source))


@settings(max_examples=20)
@given(versions=st.lists(st.lists(moves, max_size=5).map(tuple), min_size=1, max_size=5))
def test_the_last_save_wins_whatever_was_undone_or_fixed(tmp_path_factory, versions):
    with GameStore(tmp_path_factory.mktemp("data")) as store:
        for revision, version in enumerate(versions, 1):
            store.save("a", replace(GAME, moves=version))
            assert (store.get("a").played.moves, store.get("a").revision) == (version, revision)


def test_a_changed_game_goes_to_the_end_of_the_feed(store):
    first = store.save("a", replace(GAME, status=Status.OVER))
    second = store.save("b", GAME)
    assert store.changed_since(second.change, 10) == []
    store.change_players(["a"], lambda _: ["Ann", "Bob"])
    (renamed,) = store.changed_since(second.change, 10)
    assert (renamed.uid, renamed.revision, renamed.updated) == ("a", 2, first.updated)
    assert renamed.played.players == ("Ann", "Bob")
    assert [game.uid for game in store.changed_since(0, 10)] == ["b", "a"]
    assert [game.uid for game in store] == ["a", "b"]
    assert [game.uid for game in store.recent(1)] == ["b"]


def test_many_games_are_all_listed(store):
    store.add_all((GAME, float(when)) for when in range(1203))
    assert len(store) == 1203
    assert [game.started for game in store] == list(range(1203))


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_file_of_each_version_opens(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript((SAMPLES / f"version-{version}.sql").read_text())
    with GameStore(tmp_path) as store:
        assert store.get("a").played == GAME
        assert store.note("preferences") == {"sound": False}
        assert store.save("a", GAME).revision == 2


def test_a_file_from_a_later_release_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version=99")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match="newer dicetray"):
        GameStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_garbled_row_counts_as_damage(store):
    store.save("a", GAME)
    with closing(sqlite3.connect(store.path)) as connection, connection:
        connection.execute("UPDATE games SET players = '[\"An'")
    with pytest.raises(DamagedStoreError):
        store.recent(1)
