import os
import shutil
from pathlib import Path

import pytest

from firmware.admin.auth import KEY_LIFE, PIN_TIMEOUT, SESSION_LIFE, Auth
from firmware.admin.pin import FILE_NAME, FIRST_WAIT, FREE_TRIES, LONGEST_WAIT, Pin
from firmware.errors import FormError, NotAuthorised
from tests.firmware.web.test_naming import Clock

PIN = "271828"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def start(tmp_path, clock):
    (tmp_path / "boot").mkdir()
    return lambda: Pin(tmp_path, tmp_path / "boot", clock)


@pytest.fixture
def auth(start, clock):
    start().set(PIN)
    return Auth(start(), clock)


def scanned(auth):
    auth.new_key()
    return auth.enter(auth.key)


def refusal_of(pin, typed):
    with pytest.raises(FormError) as refusal:
        pin.check(typed)
    return str(refusal.value)


def test_the_pin_is_stored_salted_and_hashed(start, tmp_path):
    start().set(PIN)
    first = (tmp_path / FILE_NAME).read_text()
    start().set(PIN)
    assert PIN not in first and (tmp_path / FILE_NAME).read_text() != first
    start().check(PIN)


def test_a_version_1_file_opens(start, tmp_path):
    shutil.copy(Path(__file__).parent / "samples/owner-version-1.json", tmp_path / FILE_NAME)
    assert start().digits == 6 and refusal_of(start(), "000000") == "That is not the PIN."
    start().check(PIN)


@pytest.mark.parametrize("typed", ["", "123", "123456789", "12 34", "１２３４", "1234\n", "abcd"])
def test_a_pin_that_the_buttons_could_not_type_is_refused(start, typed):
    with pytest.raises(FormError, match="4 to 8 digits"):
        start().set(typed)
    assert start().digits == 0


def test_wrong_tries_bring_longer_waits_that_a_power_cut_does_not_end(start, clock):
    start().set(PIN)
    assert [refusal_of(start(), "0000") for _ in range(FREE_TRIES)][-1].endswith("Wait 30 seconds.")
    pin = start()
    assert refusal_of(pin, PIN).startswith("Too many")
    clock.now += FIRST_WAIT
    assert refusal_of(pin, "0000").endswith("Wait 60 seconds.")
    for _ in range(6):
        clock.now += LONGEST_WAIT
        last = refusal_of(pin, "\ud800")
    assert last.endswith("Wait 15 minutes.")
    clock.now += LONGEST_WAIT
    pin.check(PIN)
    assert refusal_of(start(), "0000") == "That is not the PIN."


@pytest.mark.parametrize("content", ["", "[]", '{"version": 1}', '{"version": 2, "digits": 0}'])
def test_a_damaged_file_lets_nobody_in(start, tmp_path, content):
    (tmp_path / FILE_NAME).write_text(content)
    assert start().digits and refusal_of(start(), "") == "That is not the PIN."


@pytest.mark.parametrize(
    "written", [b"5678", b" 5678\r\n", "5678".encode("utf-16"), "5678".encode("utf-8-sig")]
)
def test_a_file_on_the_card_sets_the_pin_once(start, tmp_path, written):
    start().set(PIN)
    (tmp_path / "boot/Reset-PIN.txt").write_bytes(written)
    start().check("5678")
    start().set(PIN)
    start().check(PIN)
    os.utime(tmp_path / "boot/Reset-PIN.txt", (2e9, 2e9))
    start().check("5678")


def test_an_empty_file_on_the_card_does_not_leave_the_tray_open(start, tmp_path, caplog):
    start().set(PIN)
    (tmp_path / "boot/reset-pin").touch()
    assert start().digits == len(PIN) and "write the new PIN in it" in caplog.text


def test_a_pin_set_at_the_terminal_ends_every_visit(auth, start):
    auth.admit(token := scanned(auth), PIN)
    start().set("5678")
    with pytest.raises(NotAuthorised):
        auth.is_admitted(token)


def test_a_key_is_good_once_and_not_for_long(auth, clock):
    auth.new_key()
    replaced = auth.key
    auth.new_key()
    used = auth.key
    for wrong in ("", replaced, "\ud800"):
        with pytest.raises(NotAuthorised):
            auth.enter(wrong)
    assert auth.enter(used) and auth.key is None
    with pytest.raises(NotAuthorised):
        auth.enter(used)
    auth.new_key()
    stale = auth.key
    clock.now += KEY_LIFE
    with pytest.raises(NotAuthorised):
        auth.enter(stale)


def test_it_takes_both_the_key_and_the_pin_and_a_visit_ends(auth, clock):
    with pytest.raises(NotAuthorised):
        auth.admit("", PIN)
    dawdler, owner = scanned(auth), scanned(auth)
    with pytest.raises(FormError, match="not the PIN"):
        auth.admit(dawdler, "1234")
    auth.admit(owner, PIN)
    assert auth.is_admitted(owner) and not auth.is_admitted(dawdler)
    for token, life in ((dawdler, PIN_TIMEOUT), (owner, SESSION_LIFE - PIN_TIMEOUT)):
        clock.now += life
        with pytest.raises(NotAuthorised):
            auth.is_admitted(token)


def test_a_second_phone_cannot_choose_the_pin_again_and_a_new_pin_shuts_others_out(start, clock):
    auth = Auth(start(), clock)
    first, second = scanned(auth), scanned(auth)
    auth.admit(first, PIN)
    with pytest.raises(FormError, match="not the PIN"):
        auth.admit(second, "1234")
    auth.admit(second, PIN)
    with pytest.raises(FormError) as refusal:
        auth.change_pin(first, "1234", "5678")
    assert refusal.value.field == "old"
    auth.change_pin(first, PIN, "5678")
    start().check("5678")
    assert auth.is_admitted(first)
    with pytest.raises(NotAuthorised):
        auth.is_admitted(second)


def test_a_session_is_renewed_only_while_it_lasts(auth, clock):
    auth.admit(token := scanned(auth), PIN)
    for _ in range(3):
        clock.now += SESSION_LIFE - 1
        auth.renew(token)
    assert auth.is_admitted(token)
    clock.now += SESSION_LIFE
    with pytest.raises(NotAuthorised):
        auth.renew(token)
