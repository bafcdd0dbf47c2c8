"""The files that an editor has open, and the projects that they lie in."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from clonelint.languages import MODULE_SUFFIXES
from clonelint.models.errors import ClonelintError
from clonelint.project.reading import encode, is_script
from clonelint.project.upstreams import name_of
from clonelint.project.walking import is_tool_folder
from clonelint.session import Session
from clonelint.settings.locating import BASELINE, locate


class Document(NamedTuple):
    """An open file, in its project."""

    session: Session
    path: str  # from its root


class Workspace:
    """The open files, by their real paths, and a session for each project. Only `refresh` lists a project again."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        """With `folders`, a file that lies elsewhere is a library's, and is not checked."""
        self.folders = list(folders)
        self._buffers: dict[Path, bytes] = {}
        self._documents: dict[Path, Document | str | None] = {}  # a string says why the project can't be opened
        self._sessions: dict[Path, Session] = {}
        self._previous: dict[Path, Session] = {}  # from before `refresh`: they lend the results of unchanged files

    def edit(self, file: Path, text: str) -> None:
        if (buffer := encode(text)) != self._buffers.get(file):
            self._buffers[file] = buffer
            if isinstance(document := self._documents.get(file), Document):
                document.session.changed(document.path, buffer)

    def close(self, file: Path) -> None:
        self._buffers.pop(file, None)
        self.refresh()

    def refresh(self) -> None:
        """Anything on disk may have changed: files, settings or the baseline."""
        self._previous, self._sessions, self._documents = self._sessions or self._previous, {}, {}

    def document(self, file: Path) -> Document | None:
        """The document of an open file, with its session asked about it alone. None if it is no source, or excluded."""
        for other in [other for other in self._buffers if other not in self._documents]:  # any may be this one's twin
            try:
                self._documents[other] = self._open(other)
            except ClonelintError as error:
                self._documents[other] = str(error)
        self._previous = {}
        if isinstance(document := self._documents.get(file), str):
            raise ClonelintError(document)
        if document:
            document.session.ask_about(document.path)
        return document

    def _open(self, file: Path) -> Document | None:
        buffer = self._buffers[file]
        if not (file.name.endswith(MODULE_SUFFIXES) or is_script(buffer)):
            return None
        place = locate([file], {})
        is_whole = place.in_git or (place.root / BASELINE).exists()
        around = [folder for folder in self.folders if file.is_relative_to(folder)]
        if self.folders and not around and not any(is_whole and f.is_relative_to(place.root) for f in self.folders):
            return None
        top = place.root if is_whole else max(around, default=file)
        if top not in self._sessions:
            contents = {os.fspath(file): buffer} if top == file else {}
            self._sessions[top] = Session([os.fspath(top)], cache=place.marked, contents=contents)
            if top in self._previous:
                self._sessions[top].take_over(self._previous[top])
        session = self._sessions[top]
        if name_of(path := session.relative(file)) or _is_excluded(session, path):
            return None
        session.changed(path, buffer)
        return Document(session, path)


def _is_excluded(session: Session, path: str) -> bool:
    folders = list(PurePosixPath(path).parents)[:-1]
    return any(is_tool_folder(session.root, str(folder)) for folder in folders) or session.scopes.excludes(path)
