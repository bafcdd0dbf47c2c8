"""Twin files whose functions have lost their declared names. The names say which functions are twins."""

from collections import Counter
from typing import NamedTuple

from clonelint.languages.outlining import outline
from clonelint.languages.source import ParsedSource
from clonelint.languages.syntax import parse, text_of
from clonelint.models.twins.members import Profile
from clonelint.models.twins.profiles import profiles
from clonelint.models.words import Name, split_name
from clonelint.train.data.corpus import SourceFile
from clonelint.train.data.suites import Suite


class Case(NamedTuple):
    sides: tuple[list[Profile], list[Profile]]
    truth: set[tuple[int, int]]  # the lines of two functions whose names have the same words, and are unique


def cases_of(suite: Suite, everywhere: bool = False) -> list[Case]:
    """With `everywhere`, the names are also hidden wherever their file uses them."""
    paired = {path for pair in suite.pairs for path in pair}
    files = {file.path: _hidden(file, everywhere) for side in suite.sides for file in side if file.path in paired}
    found = []
    for pair in sorted(suite.pairs):
        (ours, left), (theirs, right) = (files[path] for path in pair)
        found.append(Case((left, right), {(line, theirs[name]) for name, line in ours.items() if name in theirs}))
    return found


def _hidden(file: SourceFile, everywhere: bool) -> tuple[dict[Name, int], list[Profile]]:
    """The line of each unique name, and the file's profiles without the names. Lines stay as they were."""
    syntax = parse(file.text, file.language)
    functions = [function for function in outline(syntax).functions if not function.constructor]
    names, places = {function.name for function in functions}, {(f.line, f.column) for f in functions}
    mentions, stack = [], [syntax.root]
    while stack:
        stack += reversed((node := stack.pop()).children)
        if not node.child_count and text_of(node) in names:
            mentions.append(node)
    declared = [node for node in mentions if syntax.position(node) in places]
    pieces, done, types = [], 0, {node.type for node in declared}
    for node in [node for node in mentions if node.type in types] if everywhere else declared:
        alias = file.language + "".join(chr(ord("a") + int(digit)) for digit in str(node.start_byte))
        pieces += [syntax.source[done : node.start_byte], alias.encode()]
        done = node.end_byte
    text = b"".join([*pieces, syntax.source[done:]]).decode()
    counts = Counter(split_name(function.name) for function in functions)
    lines = {name: function.line for function in functions if counts[name := split_name(function.name)] == 1}
    return lines, profiles(ParsedSource(parse(text, file.language)))
