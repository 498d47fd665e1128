import contextlib
import time
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from firmware.admin.configuration import Configuration
from firmware.admin.night_prompt import LONG_IDLE, NightPrompt
from firmware.admin.service import AdminService
from firmware.cli import main
from firmware.stats.tonight import declare_night
from firmware.store.games import GameStore, new_uid
from hardware.settings import Settings
from tests.firmware.admin.system import mock_system
from tests.firmware.sidecar.night import TIMEOUT, Inbox, cargo
from tests.firmware.table.pub import Pub


def play(data, winner):
    with GameStore(data) as store:
        store.save(new_uid(), cargo({winner: 9, "Player 2": 4}))


def tonight(data, capsys):
    main(["records", "--csv", "--data", str(data)])
    rows = [line.replace('"', "").split(",") for line in capsys.readouterr().out.splitlines()]
    return {row[4] for row in rows if row[0] == "tonight" and row[2] == "wins"}


def test_a_new_night_starts_from_the_rest_and_not_from_the_answer(tmp_path, capsys):
    nights = NightPrompt(tmp_path)
    nights.after_idle(6)
    assert not nights.in_doubt
    play(tmp_path, "Ann")
    nights.after_idle(6)
    nights.answer(new=False)
    assert tonight(tmp_path, capsys) == {"Ann"}
    nights.after_idle(6)
    play(tmp_path, "Bob")
    assert nights.in_doubt
    nights.answer(new=True)
    assert tonight(tmp_path, capsys) == {"Bob"}
    nights.trust_the_clock()
    assert tonight(tmp_path, capsys) == {"Ann", "Bob"}


def test_six_oclock_by_a_wrong_clock_ends_no_night(tmp_path, capsys, monkeypatch):
    NightPrompt(tmp_path).after_idle(6)
    play(tmp_path, "Ann")
    later = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    assert tonight(tmp_path, capsys) == {"Ann"}


@pytest.mark.parametrize("trusted", [True, False])
def test_what_was_stored_while_the_clock_was_years_ahead_is_not_tonights(tmp_path, capsys, trusted):
    nights, ahead = NightPrompt(tmp_path), time.time() + 3 * 365 * 86_400
    with GameStore(tmp_path) as store:
        store.add_all([(cargo({"Ann": 9, "Player 2": 4}), ahead)])
        declare_night(store, None if trusted else ahead)
    if not trusted:
        nights.after_idle(6)
    play(tmp_path, "Bob")
    assert tonight(tmp_path, capsys) == {"Bob"} and not nights.in_doubt


def test_a_night_that_came_with_a_backup_gives_way_to_a_good_clock(tmp_path, capsys):
    admin = AdminService(
        tmp_path, Configuration(tmp_path, Settings(), Mock()), SimpleNamespace(), Inbox().put, None
    )
    admin._settle_night()
    play(tmp_path, "Ann")
    with GameStore(tmp_path) as store:
        declare_night(store, time.time() + 3600)
    assert tonight(tmp_path, capsys) == set()
    admin.review_night()
    admin._worker.close(TIMEOUT)
    admin.close()
    assert tonight(tmp_path, capsys) == {"Ann"}


@pytest.mark.slow
def test_the_tray_asks_at_the_start_and_after_a_long_rest_until_its_clock_is_set(tmp_path):
    play(tmp_path, "Ann")
    pub, events = Pub(), Inbox()

    def told(in_doubt):
        pub.send(events.wait_for(lambda news: news.night_in_doubt == in_doubt))

    with mock_system() as system:
        admin = AdminService(
            tmp_path,
            Configuration(tmp_path, Settings(), Mock()),
            SimpleNamespace(),
            events.put,
            system.bus,
            lambda: pub.now,
        )
        with contextlib.closing(admin):
            admin.check(pub.now)
            told(True)
            pub.answer("Same night")
            admin.follow(pub.step)
            told(False)
            pub.wait(LONG_IDLE + 1)
            admin.follow(pub.step)
            admin.check(pub.now)
            told(True)
            assert pub.screen.title == "New night?"
            admin.system_clock.set(1_800_000_000, "UTC")
            admin.review_night()
            told(False)
