"""Long runs of line comments, each of which the parser is made to read as one comment.

Python's grammar looks past all the rest of a run at each of its lines, and finding a node's sibling is as slow.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Range

_LONG = 100  # lines
_CLOSERS = re.compile(rb"\"{3}|'{3}|\*/")  # the run may lie in a string or a block comment, which such a line ends


def around_comment_runs(source: bytes, marker: str) -> list[Range]:
    """All but the inner lines of the runs; or none, for all. A node's text still holds what it spans of those."""
    ranges, start, start_row, row, counted = [], 0, 0, 0, 0
    for run in _long_runs(source, marker.encode()):
        row, counted = row + source.count(b"\n", counted, run.start()), run.start()
        lines = list(re.finditer(rb"[^\n]+", run[0]))
        kept = [at for at, line in enumerate(lines) if at in (0, len(lines) - 1) or _CLOSERS.search(line[0])]
        for one, other in pairwise(kept):
            end = row + 1 + one, len(lines[one][0])
            ranges.append(Range((start_row, 0), end, start, run.start() + lines[one].end()))
            start, start_row = run.start() + lines[other].start(), row + 1 + other
    end = source.count(b"\n"), len(source) - source.rfind(b"\n") - 1
    return ranges and [*ranges, Range((start_row, 0), end, start, len(source))]


def _long_runs(source: bytes, marker: bytes) -> Iterator[re.Match[bytes]]:
    """The first line stands outside the repetition, which lets the search skip to a line's end."""
    if source.count(marker) >= _LONG:
        line = rb"\n[ \t]*%b[^\n]*" % re.escape(marker)
        yield from (run for run in re.finditer(rb"%b(?:%b)+" % (line, line), source) if run[0].count(b"\n") >= _LONG)
