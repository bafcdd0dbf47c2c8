"""The protocol's handlers. They queue the work for one other thread, in the order that the messages came."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from clonelint.models.errors import ClonelintError
from clonelint.server.commands import COMMANDS
from clonelint.server.features import Features
from clonelint.settings import files
from clonelint.settings.locating import BASELINE

T = TypeVar("T")

_PAUSE = 0.3  # seconds without an edit or a change on disk, after which all open files are checked again
_WATCHED = ("*.java", "*.py", ".gitignore", BASELINE, *files.NAMES)


class Server(LanguageServer):
    features: Features
    was_shut_down = False  # the protocol asks for exit code 1 otherwise

    def __init__(self) -> None:
        # pygls misplaces an incremental edit that follows a form feed, so the client sends whole texts.
        super().__init__("clonelint", metadata.version("clonelint"), types.TextDocumentSyncKind.Full)
        self._worker = ThreadPoolExecutor(1)
        self._versions: dict[str, int] = {}  # of the open files. pygls keeps their URIs unquoted, unlike the client.
        self._due: dict[str, None] = {}  # the last comes first
        self._checking: asyncio.Task[None] | None = None
        self._pause: asyncio.TimerHandle | None = None

    def work(self, task: Callable[..., T], *arguments: object) -> "asyncio.Future[T]":
        return asyncio.wrap_future(self._worker.submit(task, *arguments))

    def edited(self, uri: str, version: int) -> None:
        self._versions[uri] = version
        self.work(self.features.edit, uri, self.workspace.get_text_document(uri).source)
        self._due.pop(uri, None)
        self._due[uri] = None
        self._start_checking()
        self._after_a_pause(lambda other: other != uri)

    def closed(self, uri: str) -> None:
        self._versions.pop(uri, None)
        self.work(self.features.close, uri)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self._after_a_pause()

    def disk_changed(self) -> None:
        self.work(self.features.refresh)
        self._after_a_pause()

    def _after_a_pause(self, is_due: Callable[[str], bool] = lambda _: True) -> None:
        def check() -> None:
            self._due = dict.fromkeys(filter(is_due, self._versions)) | self._due
            self._start_checking()

        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(_PAUSE, check)

    def _start_checking(self) -> None:
        if not self._checking or self._checking.done():
            self._checking = asyncio.create_task(self._check())

    async def _check(self) -> None:
        """Publish the diagnostics that are due. Edits that come in meanwhile get one more check, and not one each."""
        while self._due:
            uri, _ = self._due.popitem()
            version, diagnostics = self._versions.get(uri), await self.work(self.features.diagnostics, uri)
            if uri in self._versions:
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))


server = Server()


@server.feature(types.INITIALIZE)
def _initialize(_: types.InitializeParams) -> None:
    server.features = Features(server.workspace.position_codec)


@server.feature(types.INITIALIZED)
def _initialized(_: types.InitializedParams) -> None:
    _set_folders(None)
    offered = server.client_capabilities.workspace
    if offered and offered.did_change_watched_files and offered.did_change_watched_files.dynamic_registration:
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(f"**/{w}") for w in _WATCHED])
        watch = types.Registration("clonelint", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watch]))


@server.feature(types.SHUTDOWN)
def _shut_down(_: None) -> None:
    server.was_shut_down = True


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _set_folders(_: types.DidChangeWorkspaceFoldersParams | None) -> None:
    root, folders = server.workspace.root_uri, [folder.uri for folder in server.workspace.folders.values()]
    server.work(server.features.set_folders, folders or ([root] if root else []))
    server.disk_changed()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: types.DidOpenTextDocumentParams) -> None:
    server.disk_changed()  # not every client watches files
    server.edited(params.text_document.uri, params.text_document.version)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidChangeTextDocumentParams) -> None:
    server.edited(params.text_document.uri, params.text_document.version)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    server.closed(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(_: types.DidSaveTextDocumentParams) -> None:
    server.disk_changed()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(_: types.DidChangeWatchedFilesParams) -> None:
    server.disk_changed()


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
async def _actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    if params.context.only and types.CodeActionKind.QuickFix not in params.context.only:
        return []
    return await server.work(server.features.actions, params.text_document.uri, params.range)


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def _hover(params: types.HoverParams) -> types.Hover | None:
    offered = server.client_capabilities.text_document
    formats = (offered and offered.hover and offered.hover.content_format) or ()
    is_markdown = types.MarkupKind.Markdown in formats
    return await server.work(server.features.hover, params.text_document.uri, params.position, is_markdown)


@server.feature(types.TEXT_DOCUMENT_IMPLEMENTATION)
async def _twins(params: types.ImplementationParams) -> list[types.Location]:
    return await server.work(server.features.twins, params.text_document.uri, params.position)


def _offer(command: str) -> None:
    @server.command(command)
    async def execute(uri: str, finding: str) -> None:
        try:
            await server.work(server.features.execute, command, uri, finding)
        except (ClonelintError, OSError) as error:
            server.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"clonelint: {error}"))
        server.disk_changed()


for _command in COMMANDS:
    _offer(_command)
