import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.errors import FormError
from firmware.store.pairings import CODE_LIFE, PAIRINGS_FILE, Pairings, Role

SAMPLE = Path(__file__).with_name("samples") / "pairings-version-1.json"


def paired(pairings, role):
    return pairings.pair(role, pairings.new_code(role))


def test_a_code_works_once_for_its_own_role_and_may_be_typed_loosely(tmp_path):
    pairings = Pairings(tmp_path)
    code = pairings.new_code(Role.CONSOLE)
    with pytest.raises(FormError):
        pairings.pair(Role.CAMERA, code)
    token = Pairings(tmp_path).pair(Role.CONSOLE, f" {code[:4].lower()}-{code[4:]}")
    assert pairings.admits(Role.CONSOLE, token) and not pairings.admits(Role.CAMERA, token)
    with pytest.raises(FormError, match="has been used"):
        pairings.pair(Role.CONSOLE, code)
    file = tmp_path / PAIRINGS_FILE
    assert token not in file.read_text() and file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("later", [CODE_LIFE, -1])
def test_a_code_runs_out_even_if_the_clock_is_put_back(tmp_path, later):
    code = Pairings(tmp_path, lambda: 1000).new_code(Role.CAMERA)
    with pytest.raises(FormError):
        Pairings(tmp_path, lambda: 1000 + later).pair(Role.CAMERA, code)


@pytest.mark.parametrize(("role", "most"), [(Role.CAMERA, 1), (Role.CONSOLE, 4)])
def test_one_too_many_takes_the_place_of_the_oldest(tmp_path, role, most):
    pairings = Pairings(tmp_path)
    tokens = [paired(pairings, role) for _ in range(most + 1)]
    assert [pairings.admits(role, token) for token in tokens] == [False, *[True] * most]


def test_unpairing_takes_the_code_too_and_leaves_the_other_role(tmp_path):
    pairings = Pairings(tmp_path)
    phone, tablet = paired(pairings, Role.CAMERA), paired(pairings, Role.CONSOLE)
    pairings.new_code(Role.CONSOLE)
    Pairings(tmp_path).unpair(Role.CONSOLE)
    assert pairings.admits(Role.CAMERA, phone) and not pairings.admits(Role.CONSOLE, tablet)
    assert pairings.code(Role.CONSOLE) is None


def test_a_version_1_file_opens(tmp_path):
    shutil.copy(SAMPLE, tmp_path / PAIRINGS_FILE)
    pairings = Pairings(tmp_path, lambda: 1010)
    assert pairings.admits(Role.CONSOLE, "token") and pairings.code(Role.CAMERA) == "ABCD2345"


@given(at=st.integers(0, 170), junk=st.binary(max_size=6))
def test_a_damaged_file_admits_no_stranger_and_can_be_paired_afresh(tmp_path_factory, at, junk):
    data, whole = tmp_path_factory.mktemp("data"), SAMPLE.read_bytes()
    (data / PAIRINGS_FILE).write_bytes(whole[:at] + junk + whole[at + 3 :])
    pairings = Pairings(data)
    assert not any(pairings.admits(role, "") for role in Role)
    assert pairings.admits(Role.CAMERA, paired(pairings, Role.CAMERA))
