"""Starts a Python module as a process of its own, and hands it open sockets."""

import os
import socket
import subprocess
import sys
from collections.abc import Sequence


def start_module(module: str, sockets: Sequence[socket.socket]) -> "subprocess.Popen[bytes]":
    """Ctrl-C does not reach it: that is for the caller, which then closes it in good order."""
    command = [sys.executable, "-P", "-m", module]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    if sys.platform == "win32":
        pipe, group = subprocess.PIPE, subprocess.CREATE_NEW_PROCESS_GROUP
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, creationflags=group)
        with process.stdin as to_it, process.stdout as from_it:
            # It must give its own id: in a virtual environment, `process` is only a launcher.
            pid = from_it.readline().strip()
            if not pid.isdigit():
                raise OSError(f"{module} did not start")
            to_it.write(" ".join(each.share(int(pid)).hex() for each in sockets).encode() + b"\n")
            to_it.flush()
            from_it.readline()  # ours must stay open until it has taken them
        return process
    descriptors = [each.fileno() for each in sockets]
    command += map(str, descriptors)
    return subprocess.Popen(
        command, pass_fds=descriptors, stdin=subprocess.DEVNULL, env=environment, start_new_session=True
    )


def handed_sockets() -> list[socket.socket]:
    """In the new process: the sockets, in the order that they were given."""
    if sys.platform == "win32":
        print(os.getpid(), flush=True)
        sockets = [socket.fromshare(bytes.fromhex(each)) for each in input().split()]
        print(flush=True)
        return sockets
    return [socket.socket(fileno=int(each)) for each in sys.argv[1:]]
