"""Runs a command by default in an empty directory, with a time limit, and reports what it did."""

import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str
    timed_out: bool
    wall_seconds: float
    cpu_seconds: float

    @property
    def ending(self) -> str:
        if self.timed_out:
            return f"timed out after {self.wall_seconds:.0f} s"
        if self.status < 0:
            return f"killed by {signal.Signals(-self.status).name}"
        return f"exit status {self.status}"


def ends_within(pid: int, seconds: float) -> bool:
    """Waits without polling, which would blur short timings, and without reaping, which would lose the usage."""
    descriptor = os.pidfd_open(pid)
    try:
        return bool(select.select([descriptor], [], [], seconds)[0])
    finally:
        os.close(descriptor)


def run(command: Sequence[str], timeout: float, folder: str | None = None) -> Outcome:
    # Output goes to files, so that a child that outlives the program cannot hold a pipe open.
    with (
        tempfile.TemporaryDirectory(prefix="polyjvm-") as directory,
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as stdout,
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as stderr,
    ):
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder or directory, stdin=subprocess.DEVNULL, stdout=stdout,
                                 stderr=stderr, env={**os.environ, "LC_ALL": "C.UTF-8"})
        try:
            finished = ends_within(child.pid, timeout)
            wall_seconds = time.perf_counter() - start
        finally:
            os.kill(child.pid, signal.SIGKILL)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        return Outcome(child.returncode, stdout.read(), stderr.read(), not finished, wall_seconds,
                       usage.ru_utime + usage.ru_stime)
