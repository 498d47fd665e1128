import os
import socket
import threading
from contextlib import closing
from functools import partial

import pytest

from firmware.runtime.console import TUNES, Piezo
from firmware.runtime.systemd import Systemd, power_off
from firmware.table.effects import Cue
from firmware.workers import Worker, WorkerProcess


def test_a_busy_worker_skips_to_the_newest_job_and_outlives_a_failure():
    done, started, release = [], threading.Event(), threading.Event()
    worker = Worker("test", backlog=1)
    worker.submit(lambda: (started.set(), release.wait(10), 1 / 0))
    assert started.wait(10)
    for number in range(5):
        worker.submit(partial(done.append, number))
    release.set()
    worker.close(10)
    assert done == [4]


@pytest.mark.slow
def test_a_job_runs_in_another_process_and_survives_bad_jobs():
    with closing(WorkerProcess("odds")) as process:
        pid = process.run(os.getpid)
        assert process not in (None, os.getpid())
        assert process.run(partial(int, "not a number")) is None
        assert process.run(os.getpid) == pid
        assert process.run(partial(os._exit, 1)) is None
        assert process.run(partial(max, 2, 5)) == 5


def test_each_cue_has_its_own_tune_and_ends_in_silence():
    heard = {}
    for cue in Cue:
        piezo = Piezo(heard.setdefault(cue, []).append)
        piezo.play(cue)
        now = 0.0
        while (due := piezo.advance(now)) < 2:
            assert piezo.advance((now + due) / 2) == due
            now = due
        assert heard[cue] == [hertz for hertz, _ in TUNES[cue]] + [None]
    assert len({tuple(tune) for tune in heard.values()}) == len(Cue)


def test_systemd_hears_ready_then_a_sign_of_life_within_each_half_period(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(5)
        service = Systemd({"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "30000000"})
        service.ready()
        for second in range(31):
            service.alive(second)
        service.stopping()
        assert [systemd.recv(99) for _ in range(6)] == [b"READY=1", *[b"WATCHDOG=1"] * 4, b"STOPPING=1"]


def test_a_refused_shutdown_gives_the_systems_reason(tmp_path, monkeypatch):
    (tmp_path / "systemctl").write_text('#!/bin/sh\necho "denied: $2" >&2\nexit 1\n')
    (tmp_path / "systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="denied: poweroff"):
        power_off()
