"""A file's own syntax tree, and the questions that every grammar asks of its nodes."""

from typing import NamedTuple

from tree_sitter import Node, Parser

from clonelint.languages import LANGUAGES
from clonelint.languages.comment_runs import around_comment_runs
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.syntax.positions import column_at


class Syntax(NamedTuple):
    """A parsed file."""

    language: LanguageName
    source: bytes  # UTF-8
    root: Node

    def position(self, node: Node) -> tuple[int, int]:
        """The line and column where a node starts, in characters and from 1."""
        row, offset = node.start_point
        return row + 1, column_at(self.source, node.start_byte - offset, node.start_byte)

    def indentation(self, byte: int) -> int:
        """Of the line that holds the byte."""
        line = self.source[self.source.rfind(b"\n", 0, byte) + 1 : byte]
        return len(line) - len(line.lstrip())


def parse(text: str, language: LanguageName) -> Syntax:
    """`text` has "\\n" for its line ends."""
    source = text.encode(errors="replace")
    parser, mended = Parser(LANGUAGES[language].grammar.GRAMMAR), LANGUAGES[language].mended
    parser.included_ranges = around_comment_runs(source, LANGUAGES[language].comment)
    root = parser.parse(source).root_node
    if root.has_error and mended and (respelled := mended(source)) != source:
        source, root = respelled, parser.parse(respelled).root_node
    return Syntax(language, source, root)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode("utf-8", "replace") if node else ""


def fields(node: Node, *names: str) -> list[Node]:
    """The children in those of the named fields that are present."""
    found = []
    for name in names:  # faster than `filter` or a comprehension, for so few
        if child := node.child_by_field_name(name):
            found.append(child)
    return found


def field_text(node: Node, name: str) -> str:
    child = node.child_by_field_name(name)
    return (child.text or b"").decode("utf-8", "replace") if child else ""
