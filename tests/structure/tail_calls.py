#!/usr/bin/env python3
"""Checks that every handler of loop::tail_call ends in a jump to the next, and none in a call that grows the stack.

Usage: tail_calls.py BINARY

Handlers may call helpers, directly or not, so the sign of a lost tail call is the return that follows it. Only the
handler of `leave` may have one.
"""

import re
import subprocess
import sys
from collections.abc import Iterator

# Names stay mangled, since those of fused ops demangle to several kilobytes.
HANDLER = re.compile(r"_ZN7polyjvm4loop9tail_call5chainI.*6handleI")
LEAVE = re.compile(r"6handleIN\w*?5leaveE")
RETURN = re.compile(r"\t(repz )?ret")


def handlers(binary: str) -> Iterator[tuple[str, str]]:
    """The name and the instructions of each."""
    listing = subprocess.check_output(["objdump", "--disassemble", "--no-show-raw-insn", binary], text=True)
    for function in listing.split("\n\n"):
        if (label := re.match(r"[0-9a-f]+ <(.*)>:", function)) and HANDLER.match(label[1]):
            yield label[1], function


def main(binary: str) -> None:
    returns = {name: bool(RETURN.search(code)) for name, code in handlers(binary)}
    if not any(returns[name] for name in returns if LEAVE.search(name)):
        sys.exit(f"{binary} shows no handler of `leave` that returns, so this check cannot read it")
    if culprits := [name for name in returns if returns[name] and not LEAVE.search(name)]:
        sys.exit("\n".join([f"{len(culprits)} handlers call the next one instead of jumping to it:", *culprits[:10]]))
    print(f"{len(returns)} handlers checked")


if __name__ == "__main__":
    main(sys.argv[1])
