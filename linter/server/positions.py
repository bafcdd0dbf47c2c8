"""Convert the linter's locations to the protocol's: lines from 0, columns in the client's units, and URIs."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from clonelint.project.reading import UnreadableError
from clonelint.rules.finding import Location
from clonelint.session import Session

_NAME = re.compile(r"[\w$]+|#.*|//.*|.?")  # or else a comment, or one character


def file_of(uri: str) -> Path | None:
    """The real path of a document, or None for a buffer that has no file."""
    return Path(os.path.realpath(path)) if (path := to_fs_path(uri)) else None


class Positions:
    """A converter for one session, which is valid until that changes."""

    def __init__(self, session: Session, codec: PositionCodec, uris: Mapping[Path, str]) -> None:
        """`uris` are those of the open files, as the client spells them."""
        self._session, self._codec, self._uris = session, codec, uris
        self._lines: dict[str, list[str]] = {}

    def lines(self, path: str) -> list[str]:
        """A file's lines. pygls has its own, but breaks them at a form feed too."""
        if path not in self._lines:
            self._lines[path] = []
            with suppress(UnreadableError):
                self._lines[path] = self._session.text(path).split("\n")
        return self._lines[path]

    def line(self, path: str, number: int) -> str:
        return "".join(self.lines(path)[number - 1 : number])

    def uri(self, path: str) -> str:
        file = Path(self._session.roots.absolute(path))
        return self._uris.get(file) or file.as_uri()

    def span(self, path: str, line: int, column: int, end_column: int) -> types.Range:
        text = self.line(path, line)
        start, end = (self._codec.client_num_units(text[: at - 1]) for at in (column, end_column))
        return types.Range(types.Position(line - 1, start), types.Position(line - 1, end))

    def name_at(self, place: Location) -> types.Range:
        name = _NAME.match(self.line(place.path, place.line), place.column - 1)
        return self.span(place.path, place.line, place.column, place.column + len(name[0] if name else ""))

    def location(self, place: Location) -> types.Location:
        return types.Location(self.uri(place.path), self.name_at(place))
