"""A member's code in one vocabulary for every language: what the differ reads, and what a baseline stores.

A form keeps all that may bear on behaviour. What two languages need not share is weighed later, by the differ.

| Kind | Label | Parts |
| --- | --- | --- |
| function, lambda | | a list of `parameter`, the body, then traits |
| value | | what a constant or field starts as, then traits |
| class | | traits |
| trait | `type`, `static`, `base`, `decorator`, `component`, `constant` | what it says |
| parameter | "", `*` or `**` | the variable, then its default |
| block | | statements; an expression is one too |
| if | | a condition and a block for each arm, then the block for `else` |
| loop | its number | the condition, the body, what ends each round, the block for a loop that wasn't broken off |
| each | its number | the target, what it runs over, the body, the block for a loop that wasn't broken off |
| switch | its number | a condition (nothing for the default) and a block for each case, which falls through |
| scope | its number | a block that `break` can leave |
| break, continue | the number of what it leaves | |
| try | | the body, the block for no error, the block for any outcome, then each `catch` with its block |
| with | | the block that takes hold of resources, the body |
| assign | `after` if it yields the old value | the target, the value |
| return, throw, yield, assert | | what follows the keyword |
| variable | its name | |
| field | its name | whose it is: an expression, `self`, `super`, a `module` or nothing |
| call | the name called | whose it is, then the arguments, of which a `keyword` has a name |
| module | a dotted name from outside the file | |
| number, string, constant | its value; a constant is `true`, `false` or `null` | |
| text | | what is joined into a string, of which a `format` has a layout |
| list | `list`, `tuple`, `set` or `map` | its items, of which a map's are each a `pair` |
| collect | `list`, `set`, `map` or `generator` | loops around a `yield` of each item |
| an operator, such as `+`, `<`, `not`, `in`, `is-a`, `choice`, `index`, `slice`, `cast` | | its operands |
| other | its keywords and signs | whatever it holds |
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

# Stored forms name the edition of the lowering that made them. Raise it whenever some code gets another form: those
# of other editions are then set aside, and code that nobody edited stays as it was accepted.
EDITION = 1

Span = tuple[int, int]  # bytes of the file's text in UTF-8

_LARGEST = 1_000_000  # bytes that a stored form may unpack to
# What most forms hold, so that short ones pack well. Stored forms can't be read without it.
_COMMON = (
    b'["each","1","",["loop","1","",["throw","","",["text","","",["string","","",["list","list",""],["not","","",'
    b'["and","","",["or","","",["index","","",["<","","",["+","","",["-","","",["number","1",""],["number","0",""],'
    b'["module","","library"],["constant","true",""],["constant","false",""],["==","","",["constant","null",""],'
    b'["value","","",["trait","static",""],["trait","type","",["other","int",""]]],["if","","",["block","",""]],'
    b'["assign","","",["call","get","",["nothing","",""],["function","","",["list","","",["parameter","","",'
    b'["variable","",""]]],["block","","",["return","","",["field","","",["self","",""]]]]]'
)


class Term(NamedTuple):
    kind: str
    label: str = ""
    parts: tuple["Term", ...] = ()
    span: Span = (0, 0)  # a stored form has none
    note: str = ""  # a hint that is no part of the code, such as `library` on a call into the language's own

    def walk(self) -> Iterator["Term"]:
        """Itself and all below it, in preorder."""
        stack = [self]
        while stack:
            yield (term := stack.pop())
            stack += term.parts[::-1]

    def having(self, parts: Iterable["Term"]) -> "Term":
        return Term(self.kind, self.label, tuple(parts), self.span, self.note)

    def shape(self) -> str:
        """Equal for equal code, wherever it stands."""
        return f"{self.kind} {self.label!r}({','.join([part.shape() for part in self.parts])})"


NOTHING = Term("nothing")


def number(value: int | float, span: Span) -> Term:
    """Python refuses to write an integer of thousands of digits in decimal."""
    return Term("number", hex(value) if isinstance(value, int) and value.bit_length() > 999 else repr(value), (), span)


def value_of(term: Term) -> int | float:
    """Of a number."""
    return int(term.label, 0) if "x" in term.label or term.label.lstrip("-").isdigit() else float(term.label)


def text(parts: Iterable[Term], span: Span) -> Term:
    """Strings that are joined, however that is written."""
    joined: list[Term] = []
    for part in (inner for one in parts for inner in (one.parts if one.kind == "text" else [one])):
        if part.kind == "string" and joined and joined[-1].kind == "string":
            last = joined.pop()
            joined.append(Term("string", last.label + part.label, (), (last.span[0], max(last.span[1], part.span[1]))))
        elif part.kind != "string" or part.label:
            joined.append(part)
    if len(joined) > 1 or (joined and joined[0].kind != "string"):
        return Term("text", "", tuple(joined), span)
    return Term("string", joined[0].label if joined else "", (), span)


def pack(form: Term) -> str:
    """One word: the edition, a digest and the compressed form, with a dot between them."""
    written = _written(form)
    packer = zlib.compressobj(9, wbits=-15, zdict=_COMMON)
    packed = base64.urlsafe_b64encode(packer.compress(written) + packer.flush())
    return f"{_digest(written)}.{packed.decode().rstrip('=')}"


def is_current(packed: str) -> bool:
    return packed.startswith(f"{EDITION}.")


def are_same(packed: str, other: str) -> bool:
    """By their digests, since another zlib may pack the same form in another way."""
    return packed.rpartition(".")[0] == other.rpartition(".")[0]


def renamed(form: Term, names: Mapping[str, str]) -> Term:
    """With other names for some fields, callees and classes."""
    if form.kind in ("field", "call", "module"):
        form = form._replace(label=".".join(names.get(name, name) for name in form.label.split(".")))
    return form.having(renamed(part, names) for part in form.parts)


def unpack(packed: str) -> Term | None:
    """None if it is of another edition, or damaged."""
    stated, _, data = packed.rpartition(".")
    try:
        written = zlib.decompressobj(-15, _COMMON).decompress(base64.urlsafe_b64decode(f"{data}=="), _LARGEST)
        form = _read(json.loads(written)) if _digest(written) == stated else None
    except (ValueError, TypeError, RecursionError, zlib.error):
        return None
    return form if form and len(form.parts) >= {"function": 2, "value": 1}.get(form.kind, 0) else None


def _digest(written: bytes) -> str:
    return f"{EDITION}.{hashlib.sha256(written).hexdigest()[:8]}"


def _written(form: Term) -> bytes:
    def listed(term: Term) -> list[Any]:
        return [term.kind, term.label, term.note, *map(listed, term.parts)]

    return json.dumps(listed(form), separators=(",", ":")).encode()


def _read(listed: Any) -> Term:
    kind, label, note, *parts = listed
    return Term(kind, label, tuple(map(_read, parts)), note=note)


def revived(row: Any) -> Term:
    """From what JSON makes of a term."""
    kind, label, parts, (start, stop), note = row
    return Term(kind, label, tuple(map(revived, parts)), (start, stop), note)
