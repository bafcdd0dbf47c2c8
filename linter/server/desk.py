"""The answers to an editor's questions. One thread at a time may ask."""

import logging
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from clonelint.models.errors import ClonelintError
from clonelint.rules.finding import Finding
from clonelint.server.checking import findings_in
from clonelint.server.diagnostics import diagnostic, failure
from clonelint.server.places import Places, file_of
from clonelint.server.workspace import Home, Workspace


class Desk:
    def __init__(self, codec: PositionCodec) -> None:
        self._codec, self._workspace = codec, Workspace()
        self._uris: dict[Path, str] = {}
        self._found: dict[str, list[Finding]] = {}  # by URI, until anything changes

    def set_folders(self, uris: list[str]) -> None:
        self._workspace.folders = list(filter(None, map(file_of, uris)))

    def edit(self, uri: str, text: str) -> None:
        if file := file_of(uri):
            self._uris[file], self._found = uri, {}
            self._workspace.edit(file, text)

    def close(self, uri: str) -> None:
        if (file := file_of(uri)) and self._uris.pop(file, None):
            self._found = {}
            self._workspace.close(file)

    def refresh(self) -> None:
        self._found = {}
        self._workspace.refresh()

    def diagnostics(self, uri: str) -> list[types.Diagnostic]:
        try:
            if not (home := self._home(uri)):
                return []
            places = self._places(home)
            return [diagnostic(finding, home.path, places) for finding in self._findings(uri, home)]
        except (ClonelintError, OSError) as error:
            return [failure(str(error))]
        except Exception as error:
            logging.getLogger(__name__).exception("while checking %s", uri)
            return [failure(f"an internal error, which is worth a bug report: {error!r}")]

    def _home(self, uri: str) -> Home | None:
        return self._workspace.home(file) if (file := file_of(uri)) else None

    def _places(self, home: Home) -> Places:
        return Places(home.session, self._codec, self._uris)

    def _findings(self, uri: str, home: Home) -> list[Finding]:
        if uri not in self._found:
            self._found[uri] = findings_in(home)
        return self._found[uri]
