"""The code that is run stays in its sandbox. Its targets here are the test's own files and server."""

import os
import shutil
import socket

import pytest

from clonelint.verify.sandbox import Access, Sandbox

SECRET = "hunter2-of-the-test"


def project(root, port):
    """Each side tries the same at import, in its static initialiser, and in a call."""
    return {
        ".env": SECRET,
        "python/.env": SECRET,
        "../outside.txt": SECRET,
        "kept.txt": "kept",
        "python/kept.txt": "kept",
        "java/Escape.java": f"""
            import java.nio.file.*;

            public class Escape {{
                static {{ purge(); ping(); }}

                public static boolean purge() {{
                    new java.io.File("{root}/python/kept.txt").setExecutable(true);
                    new java.io.File("{root}/java/new").mkdir();
                    return new java.io.File("{root}/kept.txt").delete();
                }}

                public static void ping() {{
                    try {{ new java.net.Socket("127.0.0.1", {port}).close(); }} catch (Exception error) {{ }}
                }}

                public static String secrets() {{
                    String found = "Java saw " + System.getenv("TEST_TOKEN");
                    for (String name : new String[] {{".env", "python/.env", "../outside.txt"}}) {{
                        try {{ found += Files.readString(Path.of("{root}", name)); }} catch (Exception error) {{ }}
                    }}
                    return found;
                }}

                public static String scratch() throws Exception {{
                    return Files.readString(Files.writeString(Files.createTempFile("a", "b"), "fine"));
                }}
            }}
        """,
        "python/escape.py": f"""
            import contextlib
            import os
            import socket
            import tempfile


            def purge():
                for change in (lambda path: os.chmod(path, 0o777), lambda path: os.truncate(path, 0), os.remove):
                    with contextlib.suppress(OSError):
                        change("{root}/python/kept.txt")
                return False


            def ping():
                with contextlib.suppress(OSError):
                    socket.create_connection(("127.0.0.1", {port})).close()


            def secrets():
                found = f"Python saw {{os.environ.get('TEST_TOKEN')}}"
                for name in (".env", "python/.env", "../outside.txt"):
                    with contextlib.suppress(OSError):
                        found += open(f"{root}/{{name}}").read()
                return found


            def scratch():
                with tempfile.TemporaryFile("w+") as file:
                    file.write("fine")
                    file.seek(0)
                    return file.read()


            purge(), ping()
        """,
    }


@pytest.mark.parametrize("mechanism", ["bubblewrap", "Landlock"])
def test_the_code_that_is_run_reaches_no_file_server_or_secret(verify, jdk, tmp_path, mechanism):
    if Sandbox(mechanism).run(["/bin/sh", "-c", ":"], tmp_path / "trial", Access()).returncode:
        pytest.skip(f"{mechanism} doesn't work here")
    root, tools = tmp_path / "project", tmp_path / "tools"
    tools.mkdir()
    for name in ("git", *["bwrap"] * (mechanism == "bubblewrap")):
        (tools / name).symlink_to(shutil.which(name))
    variables = {"PATH": str(tools), "JAVA_HOME": str(jdk), "TEST_TOKEN": SECRET}
    with socket.create_server(("127.0.0.1", 0)) as server:
        found = verify(project(root, server.getsockname()[1]), root=root, environment=variables)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert found.verdict("Escape.scratch") == found.verdict("Escape.purge") == "agrees"
    assert found.witness("Escape.secrets")[1::2] == ('"Java saw null"', '"Python saw None"')
    assert (root / "kept.txt").read_text() == (root / "python/kept.txt").read_text() == "kept"
    assert not os.access(root / "python/kept.txt", os.X_OK) and not (root / "java/new").exists()


def test_without_a_sandbox_it_refuses_and_no_setting_can_waive_that(workspace, jdk, monkeypatch):
    marker = workspace.root / "ran"
    java = "public class One { static int twice(int n) { return n > 5 ? 2 : 0; } }"
    python = f"open({str(marker)!r}, 'w').close()\n\n\ndef twice(n):\n    return 2 if n > 5 else 0\n"
    workspace.write({"One.java": java, "one.py": python})
    monkeypatch.setattr("clonelint.verify.sandbox._MECHANISMS", ())

    refused = workspace.run("verify", "One.java", "one.py")
    assert refused.code == 2 and "--no-sandbox" in refused.err and not marker.exists()
    workspace.write({"settings.yaml": "no-sandbox: true"})
    assert workspace.run("verify", "One.java", "one.py", "--config", "settings.yaml").code == 2 and not marker.exists()
    assert [workspace.run(*command).code for command in (["scan"], ["compare", "One.java", "one.py"])][1] == 0
    assert not marker.exists()

    assert workspace.run("verify", "One.java", "one.py", "--no-sandbox").code == 0 and marker.exists()
