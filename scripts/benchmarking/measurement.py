"""Takes the samples."""

import shlex
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from tempfile import NamedTemporaryFile

from harness import HarnessError, process

from .contenders import JAVA, POLYJVM, Contender

TIMEOUT_SECONDS = 600


@dataclass
class Samples:
    peak_megabytes: float
    cpu_seconds: list[float] = field(default_factory=list)
    wall_seconds: list[float] = field(default_factory=list)

    @property
    def cpu(self) -> float:
        return statistics.median(self.cpu_seconds)

    @property
    def wall(self) -> float:
        return statistics.median(self.wall_seconds)

    def add(self, outcome: process.Outcome) -> None:
        self.cpu_seconds.append(outcome.cpu_seconds)
        self.wall_seconds.append(outcome.wall_seconds)


@dataclass(frozen=True)
class Result:
    suite: str
    program: str
    samples: dict[str, Samples]

    @property
    def polyjvm(self) -> Samples:
        return self.samples[POLYJVM]

    @property
    def java(self) -> Samples:
        return self.samples[JAVA]

    @property
    def best_interpreter(self) -> Samples | None:
        interpreters = [samples for name, samples in self.samples.items() if name not in (POLYJVM, JAVA)]
        return min(interpreters, key=lambda samples: samples.cpu) if interpreters else None


def run_checked(command: Sequence[str], expected: str | None = None) -> process.Outcome:
    outcome = process.run(command, TIMEOUT_SECONDS)
    if outcome.status != 0:
        raise HarnessError(f"{outcome.ending}: {shlex.join(command)}\n{outcome.stderr[:2000]}")
    if expected not in (None, outcome.stdout):
        raise HarnessError(f"the output differs from java's: {shlex.join(command)}\n"
                           f"expected {expected!r:.500}\nreceived {outcome.stdout!r:.500}")
    return outcome


def run_for_memory(command: Sequence[str], expected: str | None = None) -> tuple[process.Outcome, float]:
    """Also gives the peak resident megabytes.

    Linux counts a parent's size towards its child's peak, so the command is started by GNU time, which is tiny.
    """
    with NamedTemporaryFile("r") as kilobytes:
        limited = ["timeout", "--foreground", "--signal=KILL", str(TIMEOUT_SECONDS - 1), *command]
        outcome = run_checked(["time", "--format=%M", f"--output={kilobytes.name}", *limited], expected)
        return outcome, int(kilobytes.read()) / 1024


def measure(contenders: Sequence[Contender], arguments: Sequence[str], repetitions: int,
            output_varies_with_jdk: bool, known_output: str | None = None) -> dict[str, Samples]:
    """All must print the known output, or else what the first does: the first on each JDK, if it varies."""
    def family(contender: Contender) -> str:
        return contender.jdk_version if output_varies_with_jdk else "all"

    expected: dict[str, str] = {}
    samples = {}
    # This round also warms the file cache, and is not timed.
    for contender in contenders:
        wanted = expected.get(family(contender), known_output)
        outcome, megabytes = run_for_memory([*contender.command, *arguments], wanted)
        expected[family(contender)] = outcome.stdout
        samples[contender.name] = Samples(megabytes)
    # Taking turns spreads any drift in the machine's speed over all of them.
    for _ in range(repetitions):
        for contender in contenders:
            samples[contender.name].add(run_checked([*contender.command, *arguments], expected[family(contender)]))
    return samples
