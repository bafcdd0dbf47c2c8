"""The language features: diagnostics, code actions, commands, hover and go to twin. They are not thread-safe."""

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
from clonelint.server.commands import commands_for, execute
from clonelint.server.diagnostics import diagnostic, failure, place_in
from clonelint.server.fixes import quick_fixes
from clonelint.server.hover import hover_text, twins_of
from clonelint.server.positions import Positions, file_of
from clonelint.server.scanning import findings_in
from clonelint.server.workspace import Document, Workspace

_EDITS_REMEMBERED = 100


class Features:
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
            if not (document := self._document(uri)):
                return []
            positions = self._positions(document)
            return [diagnostic(finding, document.path, positions) for finding in self._findings(uri, document)]
        except (ClonelintError, OSError) as error:
            return [failure(str(error))]
        except Exception as error:
            logging.getLogger(__name__).exception("while checking %s", uri)
            return [failure(f"an internal error, which is worth a bug report: {error!r}")]

    def actions(self, uri: str, selection: types.Range) -> list[types.CodeAction]:
        """The code actions for the findings on the selected lines."""
        if not (document := self._scanned(uri)):
            return []
        positions, actions = self._positions(document), []
        for finding in self._findings(uri, document):
            if selection.start.line < place_in(document.path, finding).line <= selection.end.line + 1:
                action = partial(_action, [diagnostic(finding, document.path, positions)])
                for title, edit in quick_fixes(finding, document.path, positions):
                    actions.append(action(title, edit=types.WorkspaceEdit({uri: [edit]})))
                for command, title in commands_for(finding).items():
                    call = types.Command(title, command, arguments=[uri, _identity(finding)])
                    actions.append(action(title, command=call))
        return actions

    def execute(self, command: str, uri: str, name: str) -> None:
        document = self._document(uri)
        findings = [one for one in self._findings(uri, document) if _identity(one) == name] if document else []
        if not document or not findings or command not in commands_for(findings[0]):
            raise ClonelintError("the finding has changed since this action was offered")
        self._found = {}
        execute(command, findings[0], document.session)

    def hover(self, uri: str, position: types.Position, is_markdown: bool) -> types.Hover | None:
        if not (document := self._scanned(uri)):
            return None
        line = position.line + 1
        twins = [twin for twin in twins_of(document, line, self._findings(uri, document)) if twin.is_shown_on(line)]
        return types.Hover(hover_text(twins, document, self._positions(document), is_markdown)) if twins else None

    def twins(self, uri: str, position: types.Position) -> list[types.Location]:
        if not (document := self._scanned(uri)):
            return []
        positions = self._positions(document)
        return [
            positions.location(twin.place)
            for twin in twins_of(document, position.line + 1, self._findings(uri, document))
        ]

    def _scanned(self, uri: str) -> Document | None:
        """The document, with its findings at hand. None if the scan fails, since the diagnostics say why."""
        with suppress(ClonelintError, OSError):
            if document := self._document(uri):
                self._findings(uri, document)
            return document
        return None

    def _document(self, uri: str) -> Document | None:
        return self._workspace.document(file) if (file := file_of(uri)) else None

    def _positions(self, document: Document) -> Positions:
        return Positions(document.session, self._codec, self._uris)

    def _findings(self, uri: str, document: Document) -> list[Finding]:
        if uri not in self._found:
            self._found[uri] = findings_in(document)
        return self._found[uri]


def _action(answered: list[types.Diagnostic], title: str, **what: Any) -> types.CodeAction:
    return types.CodeAction(f"clonelint: {title}", types.CodeActionKind.QuickFix, answered, **what)


def _identity(finding: Finding) -> str:
    """The text by which a command finds its finding again."""
    return f"{finding.line}:{finding.column}: {finding.message}"
