"""A thread for slow jobs, which the table's own thread must never wait for."""

import logging
import threading
from collections import deque
from collections.abc import Callable

log = logging.getLogger(__name__)

Job = Callable[[], object]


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

    def close(self, patience: float = 1.0) -> None:
        """Gives the jobs in hand so many seconds to finish."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join(patience)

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
