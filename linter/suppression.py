"""The comments and annotations that silence findings."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.syntax.outline import Class, Comment, Function, Module
from clonelint.rules.catalog import RULES, codes_of, covered_by

_OURS = re.compile(
    r"(?:#|//|/?\*)\s*clonelint\s*:\s*(?:"
    r"ignore(?P<file>-file)?(?:\s*\[(?P<codes>[^][]*)\]|(?=\s*(?:$|--|#|//|\*/)))"
    r"|(?P<malformed>ignore|disable|noqa|skip))"
)
_NOQA = re.compile(r"(?:#|//)\s*noqa\b(?:\s*:\s*(?P<codes>(?:[A-Z]+[0-9]*\b[\s,]*)*))?", re.IGNORECASE)
_ANNOTATION = re.compile(r"(?:java\.lang\.)?SuppressWarnings\b")
_ANNOTATED = re.compile(r'"clonelint(?::(?P<codes>[^"]*))?"')
_SELECTOR = re.compile(r"[^\s,]+")
_LAST_LINE = 2**31
_ABOUT_PAIRS = {code for code, rule in RULES.items() if rule.is_about_pairs}
_DRIFT = {code for code, rule in RULES.items() if rule.stands_on == "twin"}


class Suppression(NamedTuple):
    """One code, or the start of one, silenced on some lines."""

    line: int
    column: int
    selector: str  # "" if the comment is malformed
    first_line: int
    last_line: int
    symbol: str  # the declaration that it stands on
    is_noqa: bool = False

    def covers(self, code: str, line: int, symbol: str) -> bool:
        """A pair of whole files stands on no declaration, so any suppression that is meant for pairs covers it."""
        codes = covered_by(self.selector)
        if self.is_noqa and self.selector == "ALL" and code in _DRIFT:  # a bare one is likely there for another linter
            return False
        return code in codes and (self.first_line <= line <= self.last_line or (not symbol and codes <= _ABOUT_PAIRS))


def suppressions_in(module: Module) -> list[Suppression]:
    return [*_from_comments(module), *_from_annotations(module)]


def _from_comments(module: Module) -> Iterator[Suppression]:
    """A comment anywhere in a signature counts for the name: formatters move it to the signature's last line."""
    comments = [c for c in module.comments if "clonelint" in c.text or "noqa" in c.text.lower()]
    if not comments:
        return
    functions = sorted(module.functions, key=lambda function: function.first_line)
    starts = [function.first_line for function in functions]
    classes = {declared.line: declared for declared in module.classes}
    for line, column, text in _lines_of(comments):
        lines, symbol, declared = (line, line), "", classes.get(line)
        if at := bisect_right(starts, line):
            function = functions[at - 1]
            if line <= max(function.line, function.first_line + function.signature.count("\n")):
                lines = min(line, function.line), max(line, function.line)
                symbol = function.symbol
        for offset, selector, is_for_file, is_noqa in _directives(text):
            covered = (1, _LAST_LINE) if is_for_file else lines
            if declared and not is_for_file and codes_of(selector) <= _ABOUT_PAIRS:  # its methods are part of its twin
                covered = declared.first_line, declared.last_line
            yield Suppression(line, column + offset, selector, *covered, declared.name if declared else symbol, is_noqa)


def _directives(text: str) -> Iterator[tuple[int, str, bool, bool]]:
    """For each code: where its directive starts, the code, whether it is for the file, and whether it is a noqa."""
    for match in _OURS.finditer(text):
        for selector in [""] if match["malformed"] else _selectors(match["codes"]):
            yield match.start(), selector, bool(match["file"]), False
    for match in _NOQA.finditer(text):
        for selector in _selectors(match["codes"]):
            if match["codes"] is None or selector.upper().startswith("CLN"):
                yield match.start(), selector.upper(), False, True


def _lines_of(comments: list[Comment]) -> Iterator[Comment]:
    for line, column, text in comments:
        for offset, part in enumerate(text.split("\n")):
            yield Comment(line + offset, 1 if offset else column, part)


def _from_annotations(module: Module) -> Iterator[Suppression]:
    """As javac has it, one covers all of its declaration."""
    declarations: list[tuple[Function | Class, str]] = [(c, c.name) for c in module.classes]
    declarations += [(f, f.symbol) for f in module.functions if f.decorators]
    for declared, symbol in declarations:
        for annotation in filter(_ANNOTATION.match, declared.decorators):
            for match in _ANNOTATED.finditer(annotation):
                for selector in _selectors(match["codes"]):
                    lines = declared.first_line, declared.last_line
                    yield Suppression(declared.line, declared.column, selector, *lines, symbol)


def _selectors(codes: str | None) -> list[str]:
    return ["ALL"] if codes is None else _SELECTOR.findall(codes) or [""]
