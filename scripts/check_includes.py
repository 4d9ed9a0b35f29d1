#!/usr/bin/env python3
"""Holds the #include lines of a source tree to the project's layers.

Usage: check_includes.py [ROOT]. Prints each fault, and exits with 1 if there is any. The rules:

- A folder includes only from itself and from the folders that LAYERS allows it.
- No two subfolders of a folder depend on each other, directly or through others.
- A public header, under include/, includes only public headers.
- Private headers are written from the project's root, in quotation marks.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePosixPath

CHIPS = ("gte", "gpu/packets", "gpu")
WORLD = ("world/data", "world/sim", "world/draw")
HOST = (*CHIPS, *WORLD, "machine", "platform")

# Each folder, and the others that it may include from. A file belongs to the longest folder that holds it.
LAYERS: dict[str, tuple[str, ...]] = {
    "gte": (),
    "gpu/packets": (),
    "gpu": ("gpu/packets",),
    "world/data": ("gte",),
    "world/sim": ("gte", "world/data"),
    "world/draw": ("gte", "gpu/packets", "world/data", "world/sim"),
    "machine": CHIPS,
    "platform": HOST,
    "golden": HOST,
    "c": (*HOST, "golden"),
    "tools": (*HOST, "golden", "c"),
    "examples": (*HOST, "golden", "c"),
    "tests": (*HOST, "golden", "c", "tools"),
}

PUBLIC_ROOT = PurePosixPath("include/psxworld")
SOURCE_SUFFIXES = {".c", ".cpp", ".h", ".hpp"}
INCLUDE_LINE = re.compile(r'\s*#\s*include\s*(?P<opening>[<"])(?P<header>[^>"]+)')


@dataclass(frozen=True)
class Include:
    """An #include line. Both paths leave out include/psxworld, so a public header counts as part of its folder."""

    place: str
    source: PurePosixPath
    header: PurePosixPath
    source_is_public: bool
    header_is_public: bool


def read_includes(root: Path) -> Iterator[Include]:
    for top in sorted({folder.split("/")[0] for folder in LAYERS} | {"include"}):
        for file in sorted((root / top).rglob("*")):
            if file.suffix not in SOURCE_SUFFIXES:
                continue
            path = PurePosixPath(file.relative_to(root).as_posix())
            is_public = path.is_relative_to(PUBLIC_ROOT)
            source = path.relative_to(PUBLIC_ROOT) if is_public else path
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
                match = INCLUDE_LINE.match(line)
                if not match:
                    continue
                place, header = f"{path}:{number}", PurePosixPath(match["header"])
                if header.is_relative_to("psxworld"):
                    yield Include(place, source, header.relative_to("psxworld"), is_public, True)
                # The build writes the .inc files, which hold only data.
                elif header.suffix != ".inc" and (match["opening"] == '"' or (root / header).is_file()):
                    yield Include(place, source, header, is_public, False)


def layer_of(path: PurePosixPath) -> str | None:
    return next((str(folder) for folder in path.parents if str(folder) in LAYERS), None)


def fault_of(include: Include, root: Path) -> str | None:
    file = root / PUBLIC_ROOT / include.header if include.header_is_public else root / include.header
    user, used = layer_of(include.source), layer_of(include.header)
    if user is None:
        return "this file is in no folder that LAYERS lists"
    if ".." in include.header.parts or used is None or not file.is_file():
        return f'no header {include.header}: write <psxworld/PUBLIC.hpp> or "FOLDER/PRIVATE.hpp"'
    if include.source_is_public and not include.header_is_public:
        return f"a public header may not include the private {include.header}"
    if used != user and used not in LAYERS[user]:
        return f"{user} may not include {include.header}"
    return None


def cycles_of(includes: list[Include]) -> Iterator[str]:
    """Describes one cycle for each folder whose subfolders have any."""
    uses: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for include in includes:
        parts = zip(include.source.parent.parts, include.header.parent.parts)
        for depth, (user, used) in enumerate(parts):
            if user != used:
                parent = "/".join(include.source.parts[:depth])
                uses[parent][user].setdefault(used, include.place)
                break
    # LAYERS already orders the top level.
    uses.pop("", None)
    for parent, graph in uses.items():
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            cycle: list[str] = error.args[1][::-1]
            steps = (f"{user} uses {used} at {graph[user][used]}" for user, used in zip(cycle, cycle[1:]))
            yield f"{parent}: a cycle between subfolders: " + "; ".join(steps)


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    includes = list(read_includes(root))
    faults = [f"{include.place}: {fault}" for include in includes if (fault := fault_of(include, root))]
    faults += cycles_of(includes)
    if not includes:
        faults.append(f"{root}: no source files")
    for line in faults:
        print(line)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
