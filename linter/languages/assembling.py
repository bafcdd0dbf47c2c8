"""Put the stored sources of a file's members together into a text that parses.

A stored source is the member's own text, without the indentation of its class. A line break within a Python string is
a carriage return, so that indenting leaves the string alone. A line that starts with `MARK` is no code:

| Line | Meaning |
| --- | --- |
| `members` | In a class's header: its members go here. |
| `member NAME` | In a class's header: that member goes here, since its place in the order has a meaning. |
| `constants` | In an enum's header: the constants that no line names go here. |
| `closure NAME` | That nested function goes here. It is a member of its own. |
| `constant` | The source is that of an enum's constant. |
| `global` | The source stands outside the class that owns the member. |
| `import NAME` | The lines that follow bind that name. |

Users store these sources, so every later release must read them.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence

from clonelint.languages.language import Language
from clonelint.languages.limits import DEEPEST_DECLARATION
from clonelint.models.twins.members import CLASS, IMPORTS, MARK, Record

_MARKED_LINE = re.compile(rf"^([ \t]*){MARK}(\w+) ?(.*)\n?", re.MULTILINE)
_WIDEST_MARGIN = 200  # characters: a crafted one would multiply the size of the text


def marked(*words: str) -> str:
    """A line that tells the assembler something."""
    return MARK + " ".join(words)


def indented(text: str, margin: str) -> str:
    return margin + text.replace("\n", f"\n{margin}")


def assembled(sources: Mapping[str, str], language: Language) -> str:
    """`sources` are by symbol, in the order that the members should have."""
    return _Assembler(sources, language).text()


class _Assembler:
    def __init__(self, sources: Mapping[str, str], language: Language) -> None:
        self._language, self._imports = language, sources.get(IMPORTS, "")
        self._scopes: dict[str, list[tuple[Record, str]]] = defaultdict(list)  # by class, and "" for the file
        self._closures: dict[str, deque[str]] = defaultdict(deque)  # by symbol, less the number of a repeat
        records = [Record(symbol, "") for symbol in sources if symbol.count(".") <= DEEPEST_DECLARATION]
        self._classes = {record.owner for record in records if record.name == CLASS}
        for record in (record for record in records if record.symbol != IMPORTS):
            source = sources[record.symbol]
            if "(in " in record.symbol:
                self._closures[record.symbol.partition("#")[0]].append(source)
            elif record.name == CLASS:
                self._add(_outer(record.owner), record, source)
            else:
                self._add("" if source.startswith(marked("global")) else record.owner, record, source)

    def text(self) -> str:
        parts = [self._imports, *self._written(self._scopes.pop("", ()))]
        return _MARKED_LINE.sub("", "\n".join(parts)).replace("\r", "\n") + "\n"

    def _add(self, scope: str, record: Record, source: str) -> None:
        """A class whose header wasn't stored gets a bare one."""
        if scope and scope not in self._classes:
            self._classes.add(scope)
            header = self._language.bare_class.format(name=scope.rpartition(".")[2], members=marked("members"))
            self._add(_outer(scope), Record(f"{scope}.{CLASS}", ""), header)
        self._scopes[scope].append((record, source))

    def _written(self, members: Iterable[tuple[Record, str]]) -> list[str]:
        return [
            self._class(record, source) if record.name == CLASS else self._with_closures(record, source)
            for record, source in members
        ]

    def _class(self, record: Record, header: str) -> str:
        listed = {name for _, kind, name in _MARKED_LINE.findall(header) if kind == "member"}
        places: dict[tuple[str, str], list[tuple[Record, str]]] = defaultdict(list)
        for member, source in self._scopes.pop(record.owner, ()):
            if member.symbol == member.title and member.name in listed:
                places["member", member.name].append((member, source))
            else:
                places["constants" if source.startswith(marked("constant")) else "members", ""].append((member, source))
        return _MARKED_LINE.sub(lambda line: _lines(self._written(places.pop((line[2], line[3]), ())), line[1]), header)

    def _with_closures(self, record: Record, source: str, depth: int = 0) -> str:
        def closure(line: re.Match[str]) -> str:
            if line[2] != "closure":
                return line[0]
            waiting = self._closures[f"{record.owner}.{line[3]}(in {record.name})".lstrip(".")]
            if not waiting or depth > DEEPEST_DECLARATION:
                return _lines([self._language.bare_closure.format(name=line[3])], line[1])
            return _lines([self._with_closures(record, waiting.popleft(), depth + 1)], line[1])

        return _MARKED_LINE.sub(closure, source)


def _outer(owner: str) -> str:
    return owner.rpartition(".")[0]


def _lines(texts: Sequence[str], margin: str) -> str:
    return "".join(f"{indented(text, margin[:_WIDEST_MARGIN])}\n" for text in texts)
