"""From a file to its text, or to the reason why there is none."""

import codecs
import os
import re
import stat
from typing import TYPE_CHECKING

from clonelint.languages import LANGUAGES, NOTEBOOK, language_of
from clonelint.languages.limits import LARGEST_FILE, LARGEST_NOTEBOOK, largest
from clonelint.models.errors import ClonelintError
from clonelint.models.syntax.outline import LanguageName

if TYPE_CHECKING:
    from clonelint.project.notebooks import Notebook

# Without O_NONBLOCK, opening a named pipe waits for a writer.
_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_BINARY_PROBE = 8000  # bytes searched for a NUL, as in git
_DECODED = b"\xff" + codecs.BOM_UTF8  # no source file starts so, in any coding
_TOP = 65_536  # bytes that may hold a licence and the imports
_SHEBANG = rb"(?:\xef\xbb\xbf)?#![^\r\n]*?[/\s](?:(?:python|pypy)[\d.]*[tw]?|uv run)(?!\S)"
_LONGEST_SHEBANG = 512


class UnreadableError(ClonelintError):
    """Its message is the cause."""


class ForeignError(UnreadableError):
    """A notebook in another language, which is no fault."""


def read_bytes(path: str | os.PathLike[str], most: int | None = None) -> bytes:
    """Of a file over the size limit, just enough to tell."""
    try:
        descriptor = os.open(path, _OPEN_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise UnreadableError("it is not a regular file")
            content, size = b"", min(status.st_size, most or largest(os.fspath(path)) + 1)
            while len(content) < size and (more := os.read(descriptor, size - len(content))):
                content += more
            return content
        finally:
            os.close(descriptor)
    except OSError as error:
        raise UnreadableError((error.strerror or str(error)).lower()) from error


def is_script(content: bytes) -> bool:
    return bool(re.match(_SHEBANG, content[:_LONGEST_SHEBANG].removeprefix(_DECODED)))


def holds_script(path: str | os.PathLike[str]) -> bool:
    """Raises UnreadableError."""
    return is_script(read_bytes(path, _LONGEST_SHEBANG))


def code_of(path: str, content: bytes) -> str:
    """The text that a file's findings count their lines in."""
    if not path.endswith(NOTEBOOK):
        return decode(content, language_of(path))
    return decode(encode(notebook_of(content).code), "python")


def notebook_of(content: bytes) -> "Notebook":
    from clonelint.project.notebooks import read_notebook

    if len(content) > LARGEST_NOTEBOOK:
        raise UnreadableError(f"it is over a notebook's size limit of {LARGEST_NOTEBOOK // 10**6} MB")
    try:
        notebook = read_notebook(content)
    except ValueError as error:
        raise UnreadableError(f"it can't be read as a notebook: {error}") from error
    if "python" not in notebook.language:
        raise ForeignError("its language is not Python")
    return notebook


def decode(content: bytes, language: LanguageName) -> str:
    """With "\\n" for its line ends."""
    if len(content) > LARGEST_FILE:
        raise UnreadableError(f"it is over the size limit of {LARGEST_FILE // 10**6} MB")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UnreadableError("it is saved as UTF-16; save it as UTF-8")
    if b"\0" in content[:_BINARY_PROBE]:
        raise UnreadableError("it is binary (it holds a NUL byte)")
    content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if content.startswith(_DECODED):
        return content.removeprefix(_DECODED).decode(errors="replace")
    try:
        return LANGUAGES[language].decode(content)
    except (SyntaxError, ValueError, LookupError) as error:
        raise UnreadableError(f"{language.title()} can't decode it: {error}") from error


def encode(text: str) -> bytes:
    """Text that an editor or flake8 has decoded, as content that `decode` reads whatever coding it declares."""
    return _DECODED + text.removeprefix("\ufeff").encode(errors="replace")


def is_generated(content: bytes, language: LanguageName) -> bool:
    top = content[:_TOP].removeprefix(_DECODED).decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
    return LANGUAGES[language].is_generated(top)
