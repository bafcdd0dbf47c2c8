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


class Home(NamedTuple):
    session: Session
    path: str  # from its root


class Workspace:
    """Files are given by their real paths. Only `refresh` makes it look at a whole project again."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        """With `folders`, a file that lies elsewhere is a library's, and is not checked."""
        self.folders = list(folders)
        self._buffers: dict[Path, bytes] = {}
        self._homes: dict[Path, Home | str | None] = {}  # a string says why the project can't be opened
        self._sessions: dict[Path, Session] = {}
        self._former: dict[Path, Session] = {}

    def edit(self, file: Path, text: str) -> None:
        if (buffer := encode(text)) != self._buffers.get(file):
            self._buffers[file] = buffer
            if isinstance(home := self._homes.get(file), Home):
                home.session.changed(home.path, buffer)

    def close(self, file: Path) -> None:
        self._buffers.pop(file, None)
        self.refresh()

    def refresh(self) -> None:
        """Anything on disk may have changed: files, settings or the baseline."""
        self._former, self._sessions, self._homes = self._sessions or self._former, {}, {}

    def home(self, file: Path) -> Home | None:
        """None for a file that is no source, or is excluded. Its session is then asked about that file alone."""
        for other in [other for other in self._buffers if other not in self._homes]:  # any may be this one's twin
            try:
                self._homes[other] = self._settle(other)
            except ClonelintError as error:
                self._homes[other] = str(error)
        self._former = {}
        if isinstance(home := self._homes.get(file), str):
            raise ClonelintError(home)
        if home:
            home.session.ask_about(home.path)
        return home

    def _settle(self, file: Path) -> Home | None:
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
            if top in self._former:
                self._sessions[top].take_over(self._former[top])
        session = self._sessions[top]
        if name_of(path := session.relative(file)) or _is_excluded(session, path):
            return None
        session.changed(path, buffer)
        return Home(session, path)


def _is_excluded(session: Session, path: str) -> bool:
    folders = list(PurePosixPath(path).parents)[:-1]
    return any(is_tool_folder(session.root, str(folder)) for folder in folders) or session.scopes.excludes(path)
