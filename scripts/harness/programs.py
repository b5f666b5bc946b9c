"""Folders of Java programs, and their compilation.

A group is a folder. Each file directly in it that declares `main` is a program; any other file is a helper.
The comment that opens a program may hold lines of the form `// key: words`, which are its settings.
"""

import contextlib
import fcntl
import hashlib
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from . import HarnessError
from .jdk import Jdk

OLDEST_RELEASE = 17
JAVAC_OPTIONS = ["-encoding", "UTF-8", "-proc:none", "-nowarn"]


@contextlib.contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Lets one process or thread at a time produce a path in the cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{path}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def find_jar(name: str) -> Path:
    folders = os.environ.get("POLYJVM_JAR_PATH", "/usr/share/java").split(os.pathsep)
    for folder in folders:
        if (jar := Path(folder, name)).exists():
            return jar.absolute()
    raise HarnessError(f"{name} is not in {os.pathsep.join(folders)}: install it, or set POLYJVM_JAR_PATH")


def join_paths(paths: Iterable[Path]) -> str:
    return os.pathsep.join(map(str, paths))


@dataclass(frozen=True)
class Group:
    folder: Path
    jars: tuple[str, ...] = ()
    shared_sources: tuple[Path, ...] = ()

    def programs(self) -> list["Program"]:
        sources = sorted(self.folder.glob("*.java"))
        return [Program(self, source) for source in sources if b"void main(" in source.read_bytes()]

    @property
    def release(self) -> int:
        """The oldest Java release that can compile the group."""
        return max([OLDEST_RELEASE, *(int(word) for each in self.programs() for word in each.setting("release"))])

    def javac_options(self, jdk: Jdk) -> list[str]:
        # Preview features exist only for a JDK's own release.
        if any("--enable-preview" in program.setting("options") for program in self.programs()):
            return ["--release", str(jdk.feature), "--enable-preview", *JAVAC_OPTIONS]
        return ["--release", str(self.release), *JAVAC_OPTIONS]

    def sources(self) -> list[Path]:
        return sorted(source for folder in (self.folder, *self.shared_sources) for source in folder.rglob("*.java"))

    def javac_arguments(self, jdk: Jdk, classes: Path) -> list[str]:
        names = {*self.jars, *(jar for program in self.programs() for jar in program.setting("classpath"))}
        jars = [find_jar(name).resolve() for name in sorted(names)]
        return [*self.javac_options(jdk), "-d", str(classes), "-cp", join_paths([classes, *jars]),
                *map(str, self.sources())]

    def compile(self, jdk: Jdk, cache: Path) -> Path:
        """The folder of the group's classes. Its name holds a hash of all that they depend on."""
        digest = hashlib.sha256(repr((jdk, self.javac_arguments(jdk, Path()))).encode())
        for source in self.sources():
            digest.update(source.read_bytes())
        classes = cache.absolute() / f"{self.folder.name}-{digest.hexdigest()[:16]}"
        with exclusive(classes):
            if not classes.exists():
                compile_group(self, jdk, classes)
        return classes


def compile_group(group: Group, jdk: Jdk, classes: Path) -> None:
    # The folder takes its final name only when it is complete.
    partial = Path(f"{classes}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    command = [jdk.tool("javac"), "-J-XX:TieredStopAtLevel=1", *group.javac_arguments(jdk, partial)]
    javac = subprocess.run(command, capture_output=True, text=True)
    if javac.returncode != 0:
        raise HarnessError(f"javac failed:\n{javac.stderr}")
    partial.rename(classes)


@dataclass(frozen=True)
class Program:
    group: Group
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    def setting(self, key: str) -> list[str]:
        lines = self.source.read_text(encoding="utf-8").splitlines()
        comment = "\n".join(takewhile(lambda line: line.startswith("//"), lines))
        return shlex.split(" ".join(re.findall(rf"^// {re.escape(key)}:(.*)", comment, re.MULTILINE)))

    def arguments(self, classes: Path) -> list[str]:
        """The command line that runs the program, without the VM's name."""
        jars = map(find_jar, [*self.group.jars, *self.setting("classpath")])
        return [*self.setting("options"), "-cp", join_paths([classes, *jars]), self.name, *self.setting("arguments")]


def choose(programs: Sequence[Program], names: Sequence[str]) -> list[Program]:
    """The programs that the names select, by group or singly; all of them if there is no name."""
    def labels(program: Program) -> set[str]:
        group = program.group.folder.name
        return {group, program.name, f"{group}/{program.name}"}

    if unknown := set(names).difference(*map(labels, programs)):
        raise HarnessError(f"no group or program is named {', '.join(sorted(unknown))}")
    return [program for program in programs if not names or labels(program).intersection(names)]
