"""A real `clonelint server`, driven by pytest-lsp with the capabilities that VS Code declares."""

import asyncio
import time
from functools import partial

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.protocol import default_converter
from samples import CLONELINT

PATIENCE = 60  # seconds


class Editor:
    def __init__(self, client, workspace):
        self.client, self.workspace = client, workspace
        self.texts, self.versions, self.published, self.watched = {}, {}, {}, []

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params):
            self.published[params.uri] = params

        @client.feature(types.CLIENT_REGISTER_CAPABILITY)
        def register(params):
            self.watched += [one["globPattern"] for one in params.registrations[0].register_options["watchers"]]

        @client.feature(types.WINDOW_SHOW_MESSAGE)
        def show(params):
            client.messages.append(params)

    def uri(self, path):
        return (self.workspace.root / path).as_uri()

    async def open(self, path, text=None):
        self.texts[path], self.versions[path] = self.workspace.read(path) if text is None else text, 1
        item = types.TextDocumentItem(self.uri(path), "any", 1, self.texts[path])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.shown(path)

    async def type(self, path, old, new):
        assert self.texts[path].count(old) == 1
        return await self.rewrite(path, self.texts[path].replace(old, new))

    async def rewrite(self, path, text):
        self.texts[path] = text
        self.versions[path] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[path], self.uri(path))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        return await self.shown(path)

    def save(self, path):
        self.workspace.write({path: self.texts[path].encode()})
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.document(path)))

    def close(self, path):
        self.versions[path] = None
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(path)))

    def notice(self, path):
        event = types.FileEvent(self.uri(path), types.FileChangeType.Changed)
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))

    def document(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    def position(self, path, text):
        """Where that text starts."""
        before = self.texts[path][: self.texts[path].index(text)].split("\n")
        return types.Position(len(before) - 1, len(before[-1]))

    async def hover(self, path, text):
        params = types.HoverParams(self.document(path), self.position(path, text))
        return (found := await self.client.text_document_hover_async(params)) and found.contents.value

    async def implementations(self, path, text):
        params = types.ImplementationParams(self.document(path), self.position(path, text))
        return [(one.uri, str(one.range)) for one in await self.client.text_document_implementation_async(params)]

    async def act(self, path, title):
        """Take the action that starts so, on the first diagnostic."""
        first, *_ = await self.shown(path)
        params = types.CodeActionParams(self.document(path), first.range, types.CodeActionContext([first]))
        actions = await self.client.text_document_code_action_async(params)
        (action,) = (one for one in actions if one.title.startswith(f"clonelint: {title}"))
        if command := action.command:
            params = types.ExecuteCommandParams(command.command, command.arguments)
            return await self.client.workspace_execute_command_async(params)
        (edit,), lines = action.edit.changes[self.uri(path)], self.texts[path].split("\n")
        start, end = edit.range.start, edit.range.end
        lines[start.line] = lines[start.line][: start.character] + edit.new_text + lines[end.line][end.character :]
        return await self.rewrite(path, "\n".join(lines))

    async def shown(self, path, codes=None):
        """The diagnostics of its latest version, once they have these `codes`."""
        deadline = time.monotonic() + PATIENCE
        while True:
            last = self.published.get(self.uri(path))
            if last and last.version == self.versions[path] and codes in (None, [one.code for one in last.diagnostics]):
                return list(last.diagnostics)
            assert time.monotonic() < deadline and not self.client.messages, last
            await asyncio.sleep(0.01)


def converter():
    """lsprotocol would take any code action that has a command for a bare command."""
    made = default_converter()
    made.register_structure_hook(
        types.Command | types.CodeAction, lambda data, _: made.structure(data, types.CodeAction)
    )
    return made


@pytest.fixture
async def editor(workspace):
    factory = partial(pytest_lsp.LanguageClient, converter_factory=converter)
    client = await pytest_lsp.ClientServerConfig([*CLONELINT, "server"], factory).start()
    editor, folders = Editor(client, workspace), [types.WorkspaceFolder(workspace.root.as_uri(), "project")]
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await client.initialize_session(types.InitializeParams(capabilities, workspace_folders=folders))
    yield editor
    await client.shutdown_session()
    await client.stop()
    assert client._server.returncode == 0
