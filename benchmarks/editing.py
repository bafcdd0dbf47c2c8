"""Typing into `clonelint server`, for speed.py."""

import asyncio
import statistics
import time
from pathlib import Path
from typing import NamedTuple

import psutil
from lsprotocol import types
from pygls.lsp.client import LanguageClient

EDITS, WARMING = 1000, 100


class Typed(NamedTuple):
    seconds: float  # from sending an edit to receiving its diagnostics: the median
    megabytes: float  # resident after the last edit
    growth: float  # in megabytes, since the edits that warmed it up


def type_into(command: list[str], tree: Path, file: Path) -> Typed:
    """Each edit gives the unsaved file a last function that it never had, so no result can be reused."""
    return asyncio.run(_type_into(command, tree, file))


async def _type_into(command: list[str], tree: Path, file: Path) -> Typed:
    client, uri, text = LanguageClient("speed", "1"), file.as_uri(), file.read_text(encoding="utf-8")
    answers: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def _publish(params: types.PublishDiagnosticsParams) -> None:
        answers.put_nowait(params)

    async def answered(version: int) -> None:
        while (answer := await asyncio.wait_for(answers.get(), 600)).version != version:
            pass
        if failures := [one.message for one in answer.diagnostics if not one.code]:
            raise RuntimeError(failures[0])

    others = psutil.Process().children()
    await client.start_io(*command, cwd=tree)
    (process,) = (child for child in psutil.Process().children() if child not in others)
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities(), root_uri=tree.as_uri()))
    client.initialized(types.InitializedParams())
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "python", 0, text)))
    await answered(0)

    seconds, resident = [], []
    for version in range(1, WARMING + EDITS + 1):
        word = "".join("aeiklnorst"[int(digit)] for digit in str(version))
        added = f"\n\ndef get_{word}(item):\n    return item.{word} + {version}\n"
        document = types.VersionedTextDocumentIdentifier(version, uri)
        change = types.TextDocumentContentChangeWholeDocument(text + added)
        start = time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await answered(version)
        seconds.append(time.perf_counter() - start)
        resident.append(process.memory_info().rss / 1e6)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]
    return Typed(statistics.median(seconds[WARMING:]), resident[-1], resident[-1] - resident[WARMING - 1])
