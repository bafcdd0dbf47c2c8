"""The answers to an editor's questions. One thread at a time may ask."""

import logging
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.workspace import PositionCodec

from clonelint.models.errors import ClonelintError
from clonelint.models.memo import forget_words
from clonelint.rules.finding import Finding
from clonelint.server.checking import findings_in
from clonelint.server.decisions import decide, offered
from clonelint.server.diagnostics import diagnostic, failure, place_in
from clonelint.server.edits import edits
from clonelint.server.places import Places, file_of
from clonelint.server.twins import described, twins_of
from clonelint.server.workspace import Home, Workspace

_EDITS_REMEMBERED = 100


class Desk:
    def __init__(self, codec: PositionCodec) -> None:
        self._codec, self._workspace = codec, Workspace()
        self._edits = count(1)
        self._uris: dict[Path, str] = {}
        self._found: dict[str, list[Finding]] = {}  # by URI, until anything changes

    def set_folders(self, uris: list[str]) -> None:
        self._workspace.folders = list(filter(None, map(file_of, uris)))

    def edit(self, uri: str, text: str) -> None:
        if file := file_of(uri):
            self._uris[file], self._found = uri, {}
            self._workspace.edit(file, text)
            if next(self._edits) % _EDITS_REMEMBERED == 0:
                forget_words()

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

    def actions(self, uri: str, selection: types.Range) -> list[types.CodeAction]:
        """For the findings on the selected lines."""
        if not (home := self._checked(uri)):
            return []
        places, actions = self._places(home), []
        for finding in self._findings(uri, home):
            if selection.start.line < place_in(home.path, finding).line <= selection.end.line + 1:
                action = partial(_action, [diagnostic(finding, home.path, places)])
                for title, edit in edits(finding, home.path, places):
                    actions.append(action(title, edit=types.WorkspaceEdit({uri: [edit]})))
                for command, title in offered(finding).items():
                    call = types.Command(title, command, arguments=[uri, _name(finding)])
                    actions.append(action(title, command=call))
        return actions

    def decide(self, command: str, uri: str, name: str) -> None:
        home = self._home(uri)
        findings = [one for one in self._findings(uri, home) if _name(one) == name] if home else []
        if not home or not findings or command not in offered(findings[0]):
            raise ClonelintError("the finding has changed since this action was offered")
        self._found = {}
        decide(command, findings[0], home.session)

    def hover(self, uri: str, position: types.Position, is_markdown: bool) -> types.Hover | None:
        if not (home := self._checked(uri)):
            return None
        line = position.line + 1
        twins = [twin for twin in twins_of(home, line, self._findings(uri, home)) if twin.is_about(line)]
        return types.Hover(described(twins, home, self._places(home), is_markdown)) if twins else None

    def twins(self, uri: str, position: types.Position) -> list[types.Location]:
        if not (home := self._checked(uri)):
            return []
        places = self._places(home)
        return [places.location(twin.place) for twin in twins_of(home, position.line + 1, self._findings(uri, home))]

    def _checked(self, uri: str) -> Home | None:
        """None too if the check fails, since the diagnostics say why."""
        with suppress(ClonelintError, OSError):
            if home := self._home(uri):
                self._findings(uri, home)
            return home
        return None

    def _home(self, uri: str) -> Home | None:
        return self._workspace.home(file) if (file := file_of(uri)) else None

    def _places(self, home: Home) -> Places:
        return Places(home.session, self._codec, self._uris)

    def _findings(self, uri: str, home: Home) -> list[Finding]:
        if uri not in self._found:
            self._found[uri] = findings_in(home)
        return self._found[uri]


def _action(answered: list[types.Diagnostic], title: str, **what: Any) -> types.CodeAction:
    return types.CodeAction(f"clonelint: {title}", types.CodeActionKind.QuickFix, answered, **what)


def _name(finding: Finding) -> str:
    """By which a command finds it again."""
    return f"{finding.line}:{finding.column}: {finding.message}"
