#!/usr/bin/env python3
"""Compiles the groups of tests/conformance with javac running on a launcher, and compares the class files with those
that it writes on `java`."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from conformance import all_programs
from harness import command_line
from harness.jdk import Jdk
from harness.programs import choose


def contents(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.class")}


def main() -> int:
    """Reports in the Test Anything Protocol."""
    options = command_line.parse(command_line.make_parser(__doc__))
    javac = [command_line.executable(options.launcher), *options.flags, "-m", "jdk.compiler/com.sun.tools.javac.Main"]
    jdk = Jdk.default()
    chosen = dict.fromkeys(program.group for program in choose(all_programs(), options.names))
    groups = [group for group in chosen if group.release <= jdk.feature]
    print(f"1..{len(groups)}")
    failed = 0
    for number, group in enumerate(groups, start=1):
        expected = contents(group.compile(jdk, options.cache))
        with TemporaryDirectory() as folder:
            ran = subprocess.run([*javac, *group.javac_arguments(jdk, Path(folder))], capture_output=True, text=True)
            actual = contents(Path(folder))
        complaints = [f"{name} differs" for name in sorted({*expected, *actual})
                      if expected.get(name) != actual.get(name)]
        if ran.returncode != 0:
            complaints = [f"exit status {ran.returncode}", *ran.stderr.splitlines()]
        failed += bool(complaints)
        result = f"{'not ok' if complaints else 'ok'} {number} {group.folder.name} ({len(expected)} classes)"
        print(result, *(f"#   {line}" for line in complaints), sep="\n", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    command_line.run_main(main)
