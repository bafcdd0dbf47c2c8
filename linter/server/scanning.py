"""Scan one open document."""

import ast
import warnings
from contextlib import suppress

from clonelint import engine
from clonelint.languages import language_of
from clonelint.project.reading import UnreadableError, code_of, read_bytes
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Finding
from clonelint.server.workspace import Document
from clonelint.session import Session
from clonelint.silencing import FACTS


def findings_in(document: Document) -> list[Finding]:
    """The findings that involve the document, less the drift of code that is still being typed."""
    findings = engine.scan(document.session, focused=True).findings
    drifting = {place.path for finding in findings if is_drift(finding) for place in finding.places}
    unfinished = {path for path in drifting if is_half_typed(document.session, path)}
    return [one for one in findings if not is_drift(one) or unfinished.isdisjoint(place.path for place in one.places)]


def is_drift(finding: Finding) -> bool:
    return RULES[finding.code].stands_on == "twin"


def is_half_typed(session: Session, path: str) -> bool:
    """Whether a file has unsaved edits and doesn't parse."""
    if path not in session.buffers or not (facts := session.store.results(FACTS, [path])):
        return False
    text = session.text(path)
    with suppress(UnreadableError):
        if text == code_of(path, read_bytes(session.root / path)):
            return False
    return bool(facts[path].rejected) or (language_of(path) == "python" and _is_unfinished_python(text))


def _is_unfinished_python(text: str) -> bool:
    """Whether a block or a line stops short, which the grammar lets pass: an `if` without a body, or a last `+`.

    Any other error may be syntax that is newer than the Python which runs this.
    """
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse(text)
    except SyntaxError as error:
        rest_of_line = (error.text or "")[(error.offset or 1) - 1 :].partition("#")[0]
        return isinstance(error, IndentationError) or "'finally' block" in error.msg or not rest_of_line.strip()
    except (ValueError, RecursionError, MemoryError):
        pass
    return False
