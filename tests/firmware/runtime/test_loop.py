"""The running tray, told as stories: scenes and mock pins in; lamps, pixels and the store out."""

import sqlite3
from contextlib import ExitStack, closing

import pytest

from firmware.runtime.console import DISPLAY_REFRESH, DISPLAY_RETRY, TUNES
from firmware.store import game_writer
from firmware.store.database import FILE_NAME
from firmware.store.game_writer import CLOCK_STEP
from firmware.store.games import GameStore
from firmware.table import flow
from firmware.table.effects import Cue
from firmware.table.events import CameraLost, Fault
from firmware.table.state import DISPLAY_OFF
from firmware.table.view import IdleScreen, PlayScreen, WinnerScreen
from games import GAMES
from hardware.display import SIZE
from tests.firmware.store.disk import Disk
from tests.firmware.table.players import Players
from tests.firmware.table.pub import END_TURN, HOLD, PASS
from tests.firmware.wired_pub import WiredPub


@pytest.fixture
def open_pub(tmp_path):
    with ExitStack() as stack:

        def open_pub(game="share-the-wealth", **options):
            pub = WiredPub(tmp_path, game, **options)
            stack.callback(lambda: pub.rig.close())
            return pub

        yield open_pub


def stored(data):
    with GameStore(data) as store:
        return [[move.line for move in game.played.moves] for game in store]


def tune(cue):
    return [pytest.approx(hertz, rel=0.01) for hertz, _ in TUNES[cue] if hertz]


def test_each_move_is_in_the_store_before_any_lamp_or_pixel_shows_it(open_pub, tmp_path):
    pub, seen = open_pub(), []
    pub.rig.on_output = lambda: seen.append(stored(tmp_path) == [pub.moves])
    pub.throw(1, 1, 3, 4, 4)
    pub.press(PASS)
    assert pub.moves == ["roll 1 1 3 4 4", "keep 1 1", "bank"]
    assert len(seen) >= 4 and all(seen)


def test_after_a_power_cut_it_is_the_same_turn_pot_and_clock_and_lying_dice_do_not_score(open_pub):
    pub = open_pub(rules={"minutes": "10"})
    pub.throw(1, 1, 3, 4, 4)
    pub.press(PASS)
    pub.clear_felt()
    pub.throw(5, 2, 3)
    pub.wait(63)
    before = pub.screen
    pub.pull_plug()
    assert (pub.screen.state, pub.screen.choice) == (before.state, before.choice)
    assert 500 < before.seconds_left < 540
    assert abs(pub.screen.seconds_left - before.seconds_left) <= CLOCK_STEP
    assert pub.rig.display_is_true


def test_play_again_is_a_second_game_and_settings_outlive_a_restart(open_pub, tmp_path):
    pub = open_pub("plus-minus", rules={"rounds": "1"})
    players = Players(pub, 1)
    players.play()
    pub.menu("Settings", "Sound")
    pub.pull_plug()
    pub.rig.tones.clear()
    pub.press(PASS)
    pub.clear()
    pub.throw(1, 2, 3, 4, 5)
    assert stored(tmp_path) == [players.meant, ["roll 1 2 3 4 5"]]
    assert pub.rig.tones == []


@pytest.mark.parametrize("meanwhile", [(), ("Coach",)])
def test_preferences_that_cannot_be_read_at_the_start_are_not_overwritten(open_pub, monkeypatch, meanwhile):
    def refuse(*_, **__):
        raise OSError(5, "Input/output error")

    pub = open_pub()
    pub.menu("Settings", "Sound")
    with monkeypatch.context() as patch:
        patch.setattr(game_writer, "GameStore", refuse)
        patch.setattr(game_writer, "open_games", refuse)
        pub.pull_plug()
        pub.menu("Settings", *meanwhile)
        assert pub.step.preferences["sound"] and "not saving" in pub.view.display.warning
    pub.menu("Choose a game", "Cargo", "2 players")
    for _ in range(2):
        assert (pub.step.preferences["sound"], pub.step.preferences["coach"]) == (False, bool(meanwhile))
        pub.pull_plug()


def test_a_selected_keep_and_all_that_can_be_redone_are_in_the_store(open_pub):
    pub = open_pub()
    pub.throw(1, 1, 5, 3, 4)
    pub.press(PASS)
    pub.menu("Undo")
    pub.press(END_TURN, HOLD)
    pub.pull_plug()
    assert pub.screen.choice.label == "Keep 1 1"
    pub.menu("Redo")
    assert pub.moves[1:] == ["keep 1 1 5", "bank"]


def test_lamps_and_piezo_mark_a_throw_a_doubt_a_bust_and_a_win(open_pub):
    pub = open_pub(rules={"target": "1000"})
    rig = pub.rig

    def heard():
        pub.wait(5)
        tones, rig.tones = rig.tones, []
        return [tone for at, tone in enumerate(tones) if at == 0 or tone != tones[at - 1]]

    pub.throw(2, 3, 4, 6, 6)
    assert "amber" in rig.wires.lit and heard() == tune(Cue.BUST)
    pub.clear()
    pub.throw(1, 1, 1, 5, 6, problem="A die is cocked")
    assert heard() == tune(Cue.DOUBT)[:1] and "amber" in rig.wires.lit
    pub.look()
    assert set(rig.wires.lit) == {"green", "hold", "pass", "end_turn", "light"} and heard() == tune(Cue.THROW)
    pub.press(END_TURN)
    assert isinstance(pub.screen, WinnerScreen) and heard() == tune(Cue.WIN)
    assert rig.wires.hertz is None


def test_only_what_changed_goes_to_the_display(open_pub):
    pub = open_pub()
    pub.throw(1, 1, 5, 4, 4)
    lcd = pub.rig.wires.lcd
    before = lcd.bytes_received
    pub.wait(DISPLAY_REFRESH / 2)
    assert lcd.bytes_received == before
    pub.press(HOLD)
    assert 0 < lcd.bytes_received - before < 0.7 * 3 * SIZE[0] * SIZE[1]
    assert pub.rig.display_is_true


def test_a_tray_left_alone_puts_its_light_out_and_writes_nothing(open_pub, tmp_path, caplog):
    pub = open_pub(rules={"minutes": "60"})
    pub.throw(1, 1, 5, 4, 4)
    pub.rig.now += 15 * 60
    pub.wait(1)
    assert isinstance(pub.screen, IdleScreen) and "light" not in pub.rig.wires.lit
    caplog.set_level("DEBUG", "firmware")
    caplog.clear()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    pub.wait(5 * 60)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert caplog.records == []  # the journal is on the card too


@pytest.mark.parametrize(("fault", "warning"), [(Disk.fill, "Disk full"), (Disk.make_read_only, "read-only")])
def test_a_game_is_played_out_on_a_bad_disk_with_a_warning(open_pub, tmp_path, monkeypatch, fault, warning):
    disk = Disk(monkeypatch)
    pub = open_pub("frozen", players=3)
    fault(disk)
    players = Players(pub, 1)
    players.play()
    assert warning in pub.view.display.warning and pub.rig.display_is_true
    disk.repair()
    pub.press(PASS)
    assert pub.view.display.warning == ""
    assert stored(tmp_path) == [players.meant, []]


def test_it_starts_on_a_damaged_database_and_says_so(open_pub, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 999)
    pub = open_pub()
    pub.throw(1, 1, 5, 4, 4)
    assert "damaged" in pub.view.display.warning
    assert stored(tmp_path) == [["roll 1 1 4 4 5"]]


@pytest.mark.parametrize(
    "garbling",
    [
        "UPDATE moves SET line = 'roll x'",
        "UPDATE games SET game = 'skittles'",
        "UPDATE games SET extra = '7'",
    ],
)
def test_a_last_game_that_makes_no_sense_is_left_alone(open_pub, tmp_path, garbling):
    pub = open_pub()
    pub.menu("Settings", "Sound")
    pub.throw(1, 1, 5, 4, 4)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute(garbling)
    pub.pull_plug()
    assert isinstance(pub.screen, IdleScreen) and not pub.step.preferences["sound"]
    pub.answer("Choose game")
    pub.select("Cargo")
    pub.select("2 players")
    assert [len(moves) for moves in stored(tmp_path)] == [1, 0]


def test_a_dead_display_stops_nothing_and_is_redrawn_when_it_returns(open_pub, monkeypatch, caplog):
    def dead(data):
        raise OSError(5, "Input/output error")

    pub = open_pub()
    with monkeypatch.context() as patch:
        patch.setattr(pub.rig.wires.lcd, "writebytes", dead)
        pub.throw(1, 1, 3, 4, 4)
        pub.press(PASS)
        pub.wait(10)
    assert pub.state.scores == (200, 0) and not pub.rig.display_is_true
    assert len([record for record in caplog.records if "display" in record.message]) == 1
    pub.wait(DISPLAY_RETRY + 0.5)
    assert pub.rig.display_is_true


def test_a_display_that_was_unplugged_comes_back_by_itself(open_pub):
    pub = open_pub()
    pub.rig.wires.lcd.lose_power()
    pub.wait(DISPLAY_REFRESH + 0.5)
    assert pub.rig.wires.lcd.is_on and pub.rig.display_is_true


def test_the_backlight_sleeps_and_the_press_that_wakes_it_does_nothing_else(open_pub):
    pub = open_pub()
    pub.throw(1, 1, 3, 4, 4)
    backlight = pub.rig.wires.factory.pin(18)
    for seconds, lit in ((DISPLAY_OFF - 60, True), (60, False)):
        pub.rig.now += seconds
        pub.wait(1)
        assert backlight.state == lit
    pub.rig.press("hold")  # with the display on, this is "New game"
    assert backlight.state and pub.screen.title == "Carry on or new game?"


def test_a_bouncing_button_bids_once(open_pub):
    pub = open_pub("how-many")
    for down, seconds in [
        (1, 0.002),
        (0, 0.001),
        (1, 0.12),
        (0, 0.002),
        (1, 0.003),
        (0, 0.001),
        (1, 0.001),
        (0, 1),
    ]:
        pub.rig.wires.press("pass", bool(down))
        pub.rig.wait(seconds)
    assert len(pub.moves) == 1


def test_a_game_goes_on_by_typing_while_the_camera_is_away(open_pub):
    pub = open_pub("plus-minus")
    pub.send(CameraLost("unplugged"))
    assert "unplugged" in pub.view.display.warning.lower()
    pub.answer("Type throw")
    pub.type_dice(1, 2, 3, 5, 6)
    assert pub.moves == ["roll 1 2 3 5 6"] and pub.step.played.typed


def test_the_owner_shuts_down_and_is_told_if_that_is_refused(open_pub):
    rig = open_pub().rig
    rig.shut_down.side_effect = OSError("denied")
    rig.owners_menu()
    rig.choose("Shut down")
    rig.shut_down.assert_not_called()
    rig.choose("Shut down")
    rig.shut_down.assert_called_once()
    assert "Cannot shut down" in rig.view.display.warning


def test_the_house_plays_its_turn_by_the_loops_clock(open_pub, tmp_path):
    pub = open_pub("plus-minus", rules={"rounds": "1"}, house={0: "novice"})
    pub.wait(30)
    assert pub.state.seat == 1
    with GameStore(tmp_path) as store:
        assert [move.source for move in store.recent(1)[0].played.moves] == ["house"] * 4
        assert store.face_counts() == (0,) * 6


def test_a_fault_in_the_flow_is_logged_and_the_loop_goes_on(open_pub, monkeypatch, caplog):
    pub, step = open_pub(), flow.step
    tray = pub.rig.tray

    def faulty(table, event, now):
        if event == Fault("last", "Still here"):
            tray.inbox.close()
        return 1 / 0 if event == Fault("first") else step(table, event, now)

    monkeypatch.setattr(flow, "step", faulty)
    tray.inbox.post(Fault("first"))
    tray.inbox.post(Fault("last", "Still here"))
    tray.run()
    assert "ZeroDivisionError" in caplog.text
    assert isinstance(pub.screen, PlayScreen) and pub.view.display.warning == "Still here"


def test_games_are_listed_by_how_recently_they_were_played_even_after_a_restart(open_pub):
    pub = open_pub("frozen")
    for name in ("Farkle", "Cargo"):
        pub.menu("Quit", "Quit")
        pub.answer("Other game")
        pub.select(name)
        pub.press(PASS)
    pub.menu("Quit", "Quit")
    pub.pull_plug()
    pub.answer("Other game")
    assert (pub.items[:4], pub.screen.selected) == (
        [GAMES["cargo"].full_name, "Farkle", "Frozen", "Thirteen Boxes"],
        1,
    )
