"""Which header includes which."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class IncludeGraph:
    """Headers are named as a user includes them, such as polyjvm/vm.hpp."""

    own: dict[str, set[str]]
    external: set[str]

    @staticmethod
    def read(root: Path) -> "IncludeGraph":
        root = root.resolve()
        graph = IncludeGraph({}, set())
        for header in sorted(root.rglob("*.hpp")):
            included = graph.own[str(header.relative_to(root))] = set()
            text = header.read_text(encoding="utf-8")
            for quote, name in re.findall(r'^\s*#\s*include\s*([<"])([^>"]+)', text, re.MULTILINE):
                path = (header.parent / name).resolve()
                if quote == '"' and path.exists():
                    included.add(str(path.relative_to(root)))
                else:
                    (included if name.startswith("polyjvm/") else graph.external).add(name)
        if not graph.own:
            sys.exit(f"there are no headers under {root}")
        return graph

    def closure(self, header: str) -> set[str]:
        """The header, and each of the project's that it brings in."""
        seen: set[str] = set()
        pending = {header}
        while pending:
            seen |= pending
            pending = {name for including in pending for name in self.own[including] if name in self.own} - seen
        return seen
