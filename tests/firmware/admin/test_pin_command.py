import getpass
import io
import re
import sys

import pytest

from firmware.admin.pin import Pin
from firmware.cli import main
from firmware.errors import FormError


def run(data, monkeypatch, typed, *options):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    return main(["pin", "--data", str(data), *options])


def test_with_nobody_to_ask_it_makes_one_up_and_an_upgrade_keeps_it(tmp_path, monkeypatch, capsys):
    assert run(tmp_path / "new", monkeypatch, "", "--if-unset") == 0
    (made,) = re.findall(r"\d{6}", capsys.readouterr().out)
    assert run(tmp_path / "new", monkeypatch, "", "--if-unset") == 0
    assert not re.search(r"\d", capsys.readouterr().out)
    Pin(tmp_path / "new").check(made)


def test_a_running_tray_takes_up_the_new_pin(tmp_path, monkeypatch):
    running = Pin(tmp_path)
    running.set("1234")
    assert run(tmp_path, monkeypatch, "abc\n") == 1
    running.check("1234")
    assert run(tmp_path, monkeypatch, "56789\r\n") == 0
    with pytest.raises(FormError):
        running.check("1234")
    running.check("56789")


def test_at_a_terminal_it_asks_until_two_good_ones_agree(tmp_path, monkeypatch, capsys):
    answers = iter(["12", "1234", "1243", "4711", "4711"])
    monkeypatch.setattr(getpass, "getpass", lambda _: next(answers))
    monkeypatch.setattr(sys, "stdin", type("Terminal", (), {"isatty": lambda: True}))
    assert main(["pin", "--data", str(tmp_path)]) == 0
    said = "".join(capsys.readouterr())
    assert "4 to 8 digits" in said and "differ" in said and "4711" not in said
    Pin(tmp_path).check("4711")
