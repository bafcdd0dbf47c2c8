import json

from samples import EXAMPLES, JAVA_MISNAMED, JAVA_TWIN, PAIR, PYTHON_MISNAMED, PYTHON_TWIN, THUMBNAIL


def listed(workspace, kind):
    return [one["symbol"] for one in json.loads(workspace.run("status", "--format=json").out)[kind]]


async def test_a_name_is_repaired_ignored_or_accepted(editor, workspace):
    workspace.write(EXAMPLES).commit()
    await editor.open(PYTHON_MISNAMED)
    assert await editor.act(PYTHON_MISNAMED, "Replace `_height` with `_width`") == []
    assert editor.texts[PYTHON_MISNAMED] == THUMBNAIL.replace("return self._height", "return self._width", 1)

    for before, after in (
        (" ", "  # clonelint: ignore[CLN102]"),
        ("  # noqa: E501", "  # noqa: E501  # clonelint: ignore[CLN102]"),
        ("  # clonelint: ignore[CLN202] -- why", "  # clonelint: ignore[CLN202, CLN102] -- why"),
    ):
        await editor.rewrite(PYTHON_MISNAMED, THUMBNAIL.replace("get_width(self):", f"get_width(self):{before}"))
        assert await editor.act(PYTHON_MISNAMED, "Ignore") == []
        assert f"get_width(self):{after}\n" in editor.texts[PYTHON_MISNAMED]

    await editor.open(JAVA_MISNAMED)
    await editor.act(JAVA_MISNAMED, "Accept")
    await editor.shown(JAVA_MISNAMED, [])
    assert [path for _, path in workspace.found()] == [JAVA_TWIN, PYTHON_MISNAMED]


async def test_a_pair_is_accepted_and_its_drift_deferred_or_accepted(editor, workspace):
    workspace.write(PAIR).commit()
    await editor.open(JAVA_TWIN)
    assert await editor.act(JAVA_TWIN, "Ignore") == []
    assert "class TokenBucket {  // clonelint: ignore[CLN201]\n" in editor.texts[JAVA_TWIN]
    await editor.rewrite(JAVA_TWIN, PAIR[JAVA_TWIN])
    await editor.act(JAVA_TWIN, "Accept: watch")
    await editor.shown(JAVA_TWIN, [])

    await editor.type(JAVA_TWIN, "tokens < permits", "tokens <= permits")
    await editor.act(JAVA_TWIN, "Defer")
    await editor.shown(JAVA_TWIN, [])
    await editor.type(JAVA_TWIN, "permits < 1", "permits < 2")
    await editor.act(JAVA_TWIN, "Accept: `TokenBucket.checkPermits`")
    await editor.shown(JAVA_TWIN, [])
    assert "They differ on purpose." in await editor.hover(JAVA_TWIN, "checkPermits(int")

    editor.save(JAVA_TWIN)
    assert workspace.found() == []
    assert listed(workspace, "owed") == ["TokenBucket.tryAcquire"]
    assert listed(workspace, "intended") == ["TokenBucket.checkPermits"]


async def test_a_function_shows_its_twin_and_leads_there(editor, workspace):
    workspace.write({**PAIR, JAVA_TWIN: PAIR[JAVA_TWIN].replace("tokens -= permits;", "tokens -= permits; // ```")})
    await editor.open(PYTHON_TWIN)
    for is_watched in (False, True):
        await editor.shown(PYTHON_TWIN, [] if is_watched else ["CLN201"])
        said = await editor.hover(PYTHON_TWIN, "try_acquire")
        assert said.startswith(f"```text\nTwin: TokenBucket.tryAcquire in {JAVA_TWIN}:24\nNo difference was found.\n")
        assert "\n````java\npublic boolean tryAcquire(int permits, long now) {\n" in said and said.endswith("}\n````")
        assert await editor.implementations(PYTHON_TWIN, "return True") == [(editor.uri(JAVA_TWIN), "23:19-23:29")]
        if not is_watched:
            await editor.act(PYTHON_TWIN, "Accept")

    assert await editor.hover(PYTHON_TWIN, "self.tokens < permits") is None
    await editor.type(PYTHON_TWIN, "self.tokens < permits", "self.tokens <= permits")
    said = await editor.hover(PYTHON_TWIN, "self.tokens <= permits")
    assert "`tokens < permits` (line 27)" in said and "`self.tokens <= permits` (line 21)" in said
    await editor.open("other.py", THUMBNAIL)
    assert await editor.hover("other.py", "get_height") is None


async def test_a_pair_is_dismissed_unless_the_baseline_is_damaged(editor, workspace):
    workspace.write(PAIR).commit()
    await editor.open(JAVA_TWIN)
    await editor.act(JAVA_TWIN, "Dismiss")
    await editor.shown(JAVA_TWIN, [])
    assert "dismissed" in workspace.read(".clonelint-baseline.yaml")

    workspace.write({".clonelint-baseline.yaml": "version: 99"})
    editor.notice(".clonelint-baseline.yaml")
    (error,) = await editor.shown(JAVA_TWIN, [None])
    assert ".clonelint-baseline.yaml" in error.message and await editor.hover(JAVA_TWIN, "tryAcquire") is None
