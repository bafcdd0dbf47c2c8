import subprocess
import sys

from samples import THUMBNAIL, VAULT

from clonelint.rules.index import Index, Place
from clonelint.run import Run
from clonelint.session import Session


def flake8(*arguments, feed=None):
    done = subprocess.run([sys.executable, "-m", "flake8", *arguments], input=feed, capture_output=True, text=True)
    assert done.stderr == ""
    return done.returncode, done.stdout


def test_flake8_prints_what_clonelint_does(workspace):
    def commented(comment):
        return THUMBNAIL.replace("get_width(self):", f"get_width(self):  # {comment}")

    base = "class Safe:\n    def encrypt_token(self, token):\n        raise NotImplementedError\n\n\n"
    workspace.write(
        {
            "a.py": THUMBNAIL,
            "crlf.py": b"\xef\xbb\xbf" + THUMBNAIL.replace("\n", "\r\n").encode(),
            "noqa.py": commented("noqa: CLN101"),
            "ignored.py": commented("clonelint: ignore[CLN101]"),
            "generated.py": f"# DO NOT EDIT\n{THUMBNAIL}",
            "imposed.py": base + VAULT.replace("class Vault", "class Vault(Safe)"),
            "named.py": THUMBNAIL.replace("Thumbnail", "Rotated"),
            "old/b.py": THUMBNAIL,
            "empty.py": "",
            ".clonelint.yaml": "ignore-names: ['Rotated.*']\nper-file-ignores: {old/: [CLN101]}",
        }
    )
    ours = workspace.run("scan").out
    assert [line.partition(" ")[0] for line in ours.splitlines()] == ["a.py:11:21:", "crlf.py:11:21:"]
    code, theirs = flake8("--jobs=2")
    assert (code, theirs.replace("./", "").replace(".\\", "")) == (1, ours)


def test_standard_input_and_deselection(workspace):
    code, out = flake8("--stdin-display-name=new/a.py", "-", feed=THUMBNAIL)
    assert code == 1 and out.startswith("new/a.py:11:21: CLN102 ")
    assert flake8("--stdin-display-name=new/a.py", "--extend-ignore=CLN101", "-", feed=THUMBNAIL) == (code, out)
    workspace.write({".clonelint.yaml": "a setting that is never read: 1"})
    assert flake8("--extend-ignore=CLN", "-", feed=THUMBNAIL) == (0, "")


def test_a_script_and_a_file_that_flake8_has_decoded(workspace):
    text = "# coding: cp1252\nEURO = 'Á€'\n" + THUMBNAIL
    workspace.write({"script": THUMBNAIL, "latin.py": text.encode("cp1252")})
    out = flake8("--select=CLN", "script", "latin.py")[1]
    assert [line.split(":")[0] for line in out.splitlines()] == ["latin.py", "script"]


def test_a_bad_setting_is_named_without_a_traceback_and_only_where_it_holds(workspace):
    workspace.write({"a.py": THUMBNAIL, "shop/b.py": THUMBNAIL, "shop/.clonelint.yaml": "sensitivity: loud"})
    code, out = flake8("--select=CLN101,CLN102", "a.py", "shop/b.py")
    judged, refused = out.splitlines()
    assert code == 1 and "`get_width`" in judged
    assert refused.startswith("shop/b.py:1:1: CLN101 file not checked: ") and "sensitivity: unknown level" in refused


def test_the_index_reaches_other_files_from_a_session_of_one(workspace):
    workspace.write({"shop/base.py": "class Base:\n    def close(self): pass", "shop/a.py": "from .base import Base"})
    session = Session([workspace.commit().root / "shop/a.py"], alone=True, cache=False)
    assert session.files == ["shop/a.py"]
    assert Index(Run(session)).resolve("Base", Place("shop/a.py", "")).path == "shop/base.py"
