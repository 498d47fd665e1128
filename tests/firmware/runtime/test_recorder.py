from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware.runtime.recorder import Recorder
from games.records import read_record_file
from tests.firmware.sidecar.night import first_moves, played


def test_a_kill_while_the_record_is_written_leaves_the_last_one(tmp_path, monkeypatch):
    def killed(path, *_, **__):
        path.open("w").close()
        raise KeyboardInterrupt

    game = played("cargo", ["Ann", "Bob"], ["roll 4 5 6 1 1", "stop"], extra={"id": 1})
    recorder = Recorder(tmp_path / "out.dice")
    assert list(tmp_path.iterdir()) == []
    recorder.follow(SimpleNamespace(played=first_moves(game, 1)))
    monkeypatch.setattr(Path, "write_bytes", killed)
    with pytest.raises(KeyboardInterrupt):
        recorder.follow(SimpleNamespace(played=game))
    assert len(read_record_file(tmp_path / "out.dice").moves) == 1
