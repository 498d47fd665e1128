"""A low-priority process for long jobs. On a thread, they would starve the camera of Python's lock."""

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

log = logging.getLogger(__name__)


class WorkerProcess:
    """The process starts with the first job, and again after it has died. Call `run` from one thread."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False

    def run(self, job: Callable[[], object]) -> object:
        """The result of a job that can be pickled, or None if it fails."""
        if self._closed:
            return None
        try:
            _, pipe = self._running or self._start()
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

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")  # a fork would copy other threads' locks
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), name=self._name, daemon=True)
        process.start()
        theirs.close()
        self._running = process, ours
        return self._running

    def _stop(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            running[0].kill()
            running[0].join()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent acts on it
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            job = pipe.recv()
            try:
                result = job()
            except Exception:
                log.exception("A job for the %s failed", multiprocessing.current_process().name)
                result = None
            pipe.send(result)


def _end_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(0)
