"""From an offset in a file's UTF-8 bytes, which is what the parser counts, to a line and a column."""

import re
from bisect import bisect_right
from functools import cached_property


def column_at(source: bytes, line_start: int, byte: int) -> int:
    """In characters, from 1."""
    return len(source[line_start:byte].decode(errors="replace")) + 1


class Positions:
    def __init__(self, source: bytes) -> None:
        self._source = source

    def at(self, byte: int) -> tuple[int, int]:
        """The line and the column, both from 1."""
        line = bisect_right(self._line_starts, byte)
        return line, column_at(self._source, self._line_starts[line - 1], byte)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer(b"\n", self._source))]
