"""The part of the command line that the conformance runner and the benchmarks have in common."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from . import DEFAULT_CACHE, DEFAULT_LAUNCHER, HarnessError


def make_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter,
                                     epilog="Whatever follows -- is passed to the launcher.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="a group or a program (default: all)")
    parser.add_argument("--launcher", type=Path, default=DEFAULT_LAUNCHER, help="default: build/examples/polyjvm")
    parser.add_argument("--cache", type=Path, default=DEFAULT_CACHE, help="for compiled classes (default: build/java)")
    return parser


def parse(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Parses the process's arguments. The launcher's are in `flags`."""
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    return parser.parse_intermixed_args(words[:split], argparse.Namespace(flags=words[split + 1:]))


def executable(launcher: Path) -> str:
    """The launcher's path, in a form that holds in any working directory."""
    if not (launcher.is_file() and os.access(launcher, os.X_OK)):
        raise HarnessError(f"there is no launcher at {launcher}: build it, or name one with --launcher")
    return str(launcher.absolute())


def run_main(main: Callable[[], int]) -> NoReturn:
    try:
        sys.exit(main())
    except HarnessError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("interrupted")
