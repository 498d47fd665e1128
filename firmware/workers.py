"""Threads and low-priority processes for slow jobs, which the table's own thread must never wait for."""

import contextlib
import logging
import multiprocessing
import os
import pkgutil
import signal
import threading
from collections import deque
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from firmware import own_games

log = logging.getLogger(__name__)

Job = Callable[[], object]
NICENESS = 10


def start_thread(name: str, run: Job) -> threading.Thread:
    """It does not hold up the program's exit."""
    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread


class Worker:
    """Runs jobs in order. Past `backlog` waiting jobs it drops the oldest, so 1 means "the newest only".

    The standard library's executors are not used because they hold up the program's exit for as
    long as a job hangs on dead hardware.
    """

    def __init__(self, name: str, backlog: int) -> None:
        self._jobs: deque[Job] = deque(maxlen=backlog)
        self._changed = threading.Condition()
        self._closing = False
        self._thread = start_thread(name, self._run)

    def submit(self, job: Job) -> None:
        with self._changed:
            self._jobs.append(job)
            self._changed.notify()

    def close(self, timeout: float = 1.0) -> None:
        """Gives the jobs in hand so many seconds to finish."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join(timeout)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closing)
                if not self._jobs:
                    return
                job = self._jobs.popleft()
            try:
                job()
            except Exception:
                log.exception("A job for the %s failed", threading.current_thread().name)


def spawn(function: str, *args: object) -> tuple[BaseProcess, Connection]:
    """Calls "module:name" in a new process, with the other end of the pipe and then `args`."""
    context = multiprocessing.get_context("spawn")  # a fork would copy other threads' locks
    ours, theirs = context.Pipe()
    with theirs:
        process = context.Process(
            target=_run_child, args=(function, own_games.loaded, theirs, *args), daemon=True
        )
        process.start()
    return process, ours


def _run_child(function: str, game_files: list[Path], *args: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent acts on it
    if hasattr(os, "nice"):  # Windows has none
        os.nice(NICENESS)
    start_thread("parent", _end_with_parent)
    own_games.load_files(game_files)
    with contextlib.suppress(EOFError, ConnectionError):
        pkgutil.resolve_name(function)(*args)


class WorkerProcess:
    """For jobs that, on a thread, would starve the camera of Python's lock. Call `run` from one thread.

    The process starts with the first job, and again after it has died.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False

    def run(self, job: Callable[[], object]) -> object:
        """The result of a job that can be pickled, or None if it fails."""
        if self._closed:
            return None
        try:
            _, pipe = self._running = self._running or spawn(f"{__name__}:_serve", self._name)
            pipe.send(job)
            return pipe.recv()
        except Exception as error:  # pickling fails with errors of many kinds
            if not self._closed:
                log.warning("A job for the %s failed: %r", self._name, error)
            self._stop()
            return None

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            running[0].kill()
            running[0].join()


def _serve(pipe: Connection, name: str) -> None:
    while True:
        job, result = pipe.recv(), None
        try:
            result = job()
        except Exception:
            log.exception("A job for the %s failed", name)
        pipe.send(result)


def _end_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(0)
