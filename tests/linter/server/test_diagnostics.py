import subprocess

from samples import CLONELINT, EXAMPLES, JAVA_TWIN, PAIR, PYTHON_MISNAMED, PYTHON_TWIN, THUMBNAIL

WRONG, RIGHT = (f"get_width(self):\n        return self._{field}" for field in ("height", "width"))


def seen(diagnostics):
    return [(one.code, one.range.start.line + 1, one.range.start.character + 1, one.message) for one in diagnostics]


def scanned(workspace, path):
    return [(one["code"], one["line"], one["column"], one["message"]) for one in workspace.findings(path)]


async def test_it_shows_what_a_scan_would_and_follows_unsaved_edits(editor, workspace):
    workspace.write(EXAMPLES).commit()
    for path in EXAMPLES:
        assert seen(await editor.open(path)) == scanned(workspace, path) != []
    (twin,) = (await editor.shown(JAVA_TWIN))[0].related_information
    assert (twin.location.uri, twin.location.range.start.line) == (editor.uri(PYTHON_TWIN), 3)

    assert await editor.type(PYTHON_MISNAMED, WRONG, RIGHT) == []
    assert await editor.type(PYTHON_MISNAMED, RIGHT, WRONG) != []
    await editor.rewrite(PYTHON_TWIN, "")
    await editor.shown(JAVA_TWIN, [])
    editor.close(PYTHON_TWIN)
    await editor.shown(JAVA_TWIN, ["CLN201"])
    assert workspace.git("status", "--porcelain") == ""


async def test_positions_count_as_the_client_does_in_any_file(editor, workspace):
    line = "x = '😀'  # clonelint: ignore[CLN000]"
    (unused,) = await editor.open("new ü#%41.py", f"# coding: latin-1\r\n\f\r\n{line}\r\n")
    assert str(unused.range) == f"2:10-2:{len(line) + 1}"
    assert await editor.open("bin/resize", f"#!/usr/bin/env python3\n{THUMBNAIL}")

    workspace.write({".clonelint.yaml": "exclude: [old]"})
    for path in ("old/a.py", "node_modules/a.py", "notes.txt", "../elsewhere/a.py"):
        assert await editor.open(path, THUMBNAIL) == []


async def test_it_notices_other_files_the_settings_and_the_baseline(editor, workspace):
    workspace.write({JAVA_TWIN: PAIR[JAVA_TWIN]}).commit()
    assert await editor.open(JAVA_TWIN) == []
    assert {"**/*.py", "**/.clonelint.yaml", "**/.clonelint-baseline.yaml"} <= set(editor.watched)

    async def change(path, text, codes):
        workspace.write({path: text})
        editor.notice(path)
        return await editor.shown(JAVA_TWIN, codes)

    await change(PYTHON_TWIN, PAIR[PYTHON_TWIN], ["CLN201"])
    await change("java/.clonelint.yaml", "ignore: [CLN2]", [])
    (error,) = await change("java/.clonelint.yaml", "sensitivity: loud", [None])
    assert "java/.clonelint.yaml: sensitivity: unknown level" in error.message
    await change("java/.clonelint.yaml", "", ["CLN201"])
    workspace.run("accept")
    editor.save(JAVA_TWIN)  # which is all that a client without a file watcher tells
    await editor.shown(JAVA_TWIN, [])


async def test_drift_shows_on_both_sides_but_not_while_it_is_being_typed(editor, workspace):
    workspace.write(PAIR).commit().run("accept")
    assert await editor.open(JAVA_TWIN) == await editor.open(PYTHON_TWIN) == []
    sound = editor.texts[PYTHON_TWIN]
    for unfinished in ("self.tokens -=", "self.tokens -= max(permits,", "if permits:"):
        assert await editor.rewrite(PYTHON_TWIN, sound.replace("self.tokens -= permits", unfinished)) == []

    drift = await editor.rewrite(PYTHON_TWIN, sound.replace("self.tokens -= permits", "self.tokens += permits"))
    (other,) = await editor.shown(JAVA_TWIN, ["CLN202"])
    assert other.related_information[0].location.range == drift[0].range
    editor.save(PYTHON_TWIN)
    assert seen(drift) == scanned(workspace, PYTHON_TWIN)

    assert await editor.type(PYTHON_TWIN, "+= permits", "+= (") == []
    editor.save(PYTHON_TWIN)
    await editor.shown(PYTHON_TWIN, ["CLN202"])


async def test_unsaved_code_may_be_newer_than_the_servers_python(editor, workspace):
    workspace.write(PAIR).commit().run("accept")
    newer = workspace.read(PYTHON_TWIN) + 'type Cents = int\nNOTE = t"{Cents}"\n'
    assert [one.code for one in await editor.open(PYTHON_TWIN, newer.replace("-= permits", "+= permits"))] == ["CLN202"]


def test_exit_without_shutdown_is_an_error(workspace):
    body = b'{"jsonrpc": "2.0", "method": "exit"}'
    message = b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
    assert subprocess.run([*CLONELINT, "server"], input=message, capture_output=True, timeout=60).returncode == 1
