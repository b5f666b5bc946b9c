#!/usr/bin/env python3
"""Prints the home of a JDK of the given release, for example: JAVA_HOME=$(scripts/find_jdk.py 21) scripts/test

It looks at POLYJVM_JDK21 (or the like), at the default JDK and in /usr/lib/jvm. If none of them will do, it installs
one from conda-forge with micromamba.
"""

import argparse
from pathlib import Path

from harness import DEFAULT_CACHE, HarnessError, command_line
from harness.jdk import find_jdk, install_jdk


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", type=int)
    parser.add_argument("--cache", type=Path, default=DEFAULT_CACHE, help="where to install (default: build/java)")
    options = parser.parse_args()
    jdk = find_jdk(options.release, options.cache) or install_jdk(options.release, options.cache)
    if not jdk:
        raise HarnessError(f"no JDK {options.release} found: set POLYJVM_JDK{options.release}, or install micromamba")
    print(jdk.home)
    return 0


if __name__ == "__main__":
    command_line.run_main(main)
