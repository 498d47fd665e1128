"""Run as a program: restores copies of a folder, and kills each restore one file operation later."""

import os
import shutil
import sys
from itertools import count
from pathlib import Path

from firmware.cli import main
from firmware.commands import restore  # noqa: F401 (so that its imports are not counted as steps)

STEPS = {"os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.utime", "sqlite3.connect"}


def restore_until(last_step, data, file):
    steps = count()
    sys.addaudithook(lambda event, _: event in STEPS and next(steps) == last_step and os._exit(9))
    os._exit(main(["restore", file, "--data", str(data)]))


if __name__ == "__main__":
    original, file, copies = sys.argv[1:]
    for step in count():
        data = shutil.copytree(original, Path(copies, str(step)))
        if not os.fork():
            restore_until(step, data, file)
        if os.waitstatus_to_exitcode(os.wait()[1]) != 9:
            break
