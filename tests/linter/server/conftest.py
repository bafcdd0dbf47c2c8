"""A real `clonelint server`, driven by pytest-lsp with the capabilities that VS Code declares."""

import asyncio
import time

import pytest
import pytest_lsp
from lsprotocol import types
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

    async def shown(self, path, codes=None):
        """The diagnostics of its latest version, once they have these `codes`."""
        deadline = time.monotonic() + PATIENCE
        while True:
            last = self.published.get(self.uri(path))
            if last and last.version == self.versions[path] and codes in (None, [one.code for one in last.diagnostics]):
                return list(last.diagnostics)
            assert time.monotonic() < deadline and not self.client.messages, last
            await asyncio.sleep(0.01)


@pytest.fixture
async def editor(workspace):
    client = await pytest_lsp.ClientServerConfig([*CLONELINT, "server"], pytest_lsp.LanguageClient).start()
    editor, folders = Editor(client, workspace), [types.WorkspaceFolder(workspace.root.as_uri(), "project")]
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await client.initialize_session(types.InitializeParams(capabilities, workspace_folders=folders))
    yield editor
    await client.shutdown_session()
    await client.stop()
