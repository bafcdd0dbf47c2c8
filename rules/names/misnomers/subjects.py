"""A function whose name is judged, with the facts about it. Each fact is found when it is first asked for."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from clonelint.models.memo import memo
from clonelint.models.names.usage import Result
from clonelint.models.syntax.outline import Function, Module
from clonelint.models.words import Name, split_name, split_text
from clonelint.rules.names.exemptions import exemption, is_test
from clonelint.rules.names.misnomers.expressions import returned, skeleton
from clonelint.rules.names.misnomers.inflection import singular
from clonelint.rules.names.misnomers.results import own_code, result_of, value_of

LONGEST_BODY = 3000  # characters. No one word is plainly wrong for a longer function.

_IDENTIFIER = re.compile(r"[^\W\d]\w*\(?")
_OWN = re.compile(r"^(?:self|this)\b\.?")
_STATEMENT_START = re.compile(r"[;{]")
_ACTION = re.compile(r"(?<![,(=+])\n[ \t]*(?:await )?(?:(\w+(?:\.\w+|\(\)|\[\w*\])*)\.)?(\w+)\(")
_WRITE = re.compile(
    r"\n[ \t]*(del )?((?:self\.|this\.)?)(\w+)([.\[][\w.\[\]\"']+)?(?(1)| ?([-+|]?=(?!=) ?\w*|\+\+|--))"
)
_KEYWORDS = frozenset({"if", "for", "while", "switch", "catch", "return", "synchronized", "super", "this", "assert"})
_LOGGING = re.compile(r"(?:^|\.)_?(?:log|logger|logging|warnings)$", re.IGNORECASE)
PREPOSITIONS = frozenset(
    [
        "of",
        "for",
        "from",
        "by",
        "in",
        "with",
        "to",
        "on",
        "at",
        "as",
        "if",
        "and",
        "or",
        "into",
        "without",
        "per",
        "when",
        "after",
        "before",
        "using",
        "via",
        "that",
    ]
)
_HARMLESS_DECORATOR = re.compile(r"[\w.]*(?:method|property|cache|Null|null|Suppress|VisibleFor|CheckReturn|Since)")
_DOC_WORDS = 40
_CLASS_HABIT = 3  # names
_SIMPLE = 3  # statements


class Action(NamedTuple):
    """A call whose result is dropped, so that it is made for its effect."""

    receiver: str  # without `self.` or `this.`
    method: str

    def __str__(self) -> str:
        return ".".join(filter(None, self))


class Write(NamedTuple):
    """An assignment to a field, or to a part of a field or parameter."""

    variable: str
    deletes: bool
    is_field: bool
    change: str  # the operator and the first word after it, as "= true"


class FileCode:
    """The bodies of all a file's functions. Its families share one, since a file may have thousands."""

    def __init__(self, module: Module) -> None:
        self._functions, self.is_java = module.functions, module.language == "java"

    @cached_property
    def text(self) -> str:
        return "\n".join(("", *(function.body for function in self._functions)))

    @cached_property
    def identifiers(self) -> set[str]:
        return set(_IDENTIFIER.findall(self.text))

    @cached_property
    def words(self) -> Counter[str]:
        """How many of its identifiers have each word."""
        return Counter(word for one in self.identifiers for word in _singular_words(one))


class Family:
    """The functions of one class, or those of one file that are in no class."""

    def __init__(self, file: FileCode, owner: str, bases: tuple[str, ...], fields: Collection[str]) -> None:
        self.file, self.owner, self.bases, self.fields, self.is_java = file, owner, bases, fields, file.is_java
        self.functions: list[Function] = []

    @cached_property
    def names(self) -> Counter[Name]:
        return Counter(split_name(function.name) for function in self.functions)

    @cached_property
    def openings(self) -> Counter[tuple[str, Result]]:
        """How many names have each first word and result."""
        namings = {(split_name(one.name), result_of(one, self.is_java)) for one in self.functions}
        return Counter((name[0], result) for name, result in namings if name)

    @cached_property
    def name_words(self) -> Counter[str]:
        return Counter(word for name in self.names for word in name)

    @cached_property
    def called_words(self) -> Counter[str]:
        """How many names of its functions that the file calls have each word."""
        called = {f"{function.name}(" for function in self.functions} & self.file.identifiers
        return Counter(word for one in called for word in _singular_words(one))

    def uses_in_file(self, word: str) -> int:
        """How many of the file's identifiers have the word, apart from the names of its functions."""
        return self.file.words[word] - self.called_words[word]

    @cached_property
    def title_words(self) -> frozenset[str]:
        return frozenset(map(singular, split_text(" ".join((self.owner, *self.bases)))))

    @cached_property
    def field_words(self) -> frozenset[str]:
        return frozenset(map(singular, split_text(" ".join(self.fields))))


class Subject:
    def __init__(self, function: Function, family: Family) -> None:
        self.function, self.family, self.is_java = function, family, family.is_java
        self.name, self.result = split_name(function.name), result_of(function, family.is_java)
        self.head = _head(self.name)
        self.called_as = function.name  # by the rest of the file, which a planted name leaves as it is

    @cached_property
    def identifiers(self) -> set[str]:
        """A callee has "(" at its end. The function's own name is left out, since it would speak for itself."""
        return set(_IDENTIFIER.findall(self.function.body)) - {f"{self.function.name}("}

    @cached_property
    def actions(self) -> list[Action]:
        """Logging is none."""
        return [
            Action(_OWN.sub("", receiver), method)
            for receiver, method in _ACTION.findall(self._lines)
            if method not in _KEYWORDS and method != self.function.name and not _is_logger(receiver)
        ]

    @cached_property
    def _lines(self) -> str:
        """The code with each statement at the start of a line."""
        return f"\n{_STATEMENT_START.sub(chr(10), self.code) if self.is_java else self.code}\n"

    @cached_property
    def writes(self) -> list[Write]:
        parameters, fields = self.function.parameters, self.family.fields
        return [
            Write(variable, bool(deletes), bool(own) or variable not in parameters, change)
            for deletes, own, variable, part, change in _WRITE.findall(self._lines)
            if own or (part and variable in parameters) or (variable in fields and variable not in parameters)
        ]

    @cached_property
    def lines(self) -> int:
        """Of code, so that a comment changes no verdict."""
        return sum(any(map(str.isalnum, line)) for line in self.code.split("\n"))

    @property
    def is_simple(self) -> bool:
        """So short that one glance shows all that it does."""
        return self.function.statements <= _SIMPLE and self.lines <= _SIMPLE + 1

    @property
    def stores(self) -> bool:
        """Whether it assigns something to a field. To set one to null is part of ending something."""
        emptied = self.code.count("= null") + self.code.count("= None")
        return sum(not write.deletes for write in self.writes) > emptied

    @property
    def raises(self) -> bool:
        return not self.identifiers.isdisjoint(("raise", "throw", "assert"))

    @property
    def changes_nothing(self) -> bool:
        return not (self.writes or self.raises) and all(self.is_local(action.receiver) for action in self.actions)

    @property
    def fills_parameter(self) -> bool:
        written = {write.variable for write in self.writes if not write.is_field}
        return not written.union(one.receiver.partition(".")[0] for one in self.actions).isdisjoint(self.parameters)

    @property
    def may_return_null(self) -> bool:
        body = self.function.body
        return "return null" in body or "return None" in body or "Optional" in self.function.returns

    @property
    def is_property(self) -> bool:
        return any("property" in one.lower() for one in self.function.decorators)

    @property
    def is_called_by_a_framework(self) -> bool:
        """It has a decorator or annotation that isn't known to leave its name free."""
        return not all(map(_HARMLESS_DECORATOR.match, self.function.decorators))

    @property
    def follows_its_class(self) -> bool:
        """Whether several siblings have the same first word and the same kind of result."""
        return self.family.openings[self.name[0], self.result] >= _CLASS_HABIT

    def is_local(self, receiver: str) -> bool:
        variable = receiver.partition(".")[0]
        return variable.isidentifier() and bool(value_of(variable, self.code, self.is_java))

    @cached_property
    def code(self) -> str:
        return own_code(self.function, self.is_java)

    @cached_property
    def returned(self) -> list[str]:
        """The expressions that it returns, but for null."""
        return [value for value in returned(self.code, self.is_java) if value not in ("None", "null")]

    @cached_property
    def values(self) -> list[str]:
        """Their skeletons."""
        return list(map(skeleton, self.returned))

    @cached_property
    def body_words(self) -> frozenset[str]:
        """In the singular, as are the other sets of words."""
        return frozenset[str]().union(*map(_singular_words, self.identifiers))

    @cached_property
    def signature_words(self) -> frozenset[str]:
        function = self.function
        parts = (function.returns, *function.parameters, *function.parameter_types, *function.decorators)
        return frozenset[str]().union(*map(_singular_words, parts))

    @cached_property
    def doc_words(self) -> list[str]:
        return list(map(singular, split_text(" ".join(self.function.doc.split(maxsplit=_DOC_WORDS)[:_DOC_WORDS]))))

    @cached_property
    def callees(self) -> list[str]:
        return [one[:-1] for one in self.identifiers if one[-1] == "("]

    @cached_property
    def callee_verbs(self) -> set[str]:
        return {word for one in self.callees for word in split_name(one)[:1]}

    @property
    def parameters(self) -> tuple[str, ...]:
        """Without `self` and `cls`."""
        found = self.function.parameters
        return found[1:] if found[:1] in (("self",), ("cls",)) else found


def subjects_of(module: Module) -> Iterator[Subject]:
    """The functions whose name is their author's choice, as far as their file tells, and may be wrong."""
    if _holds_tests(module):
        return
    file, fields = FileCode(module), defaultdict[str, set[str]](set)
    for field in module.fields if file.is_java else ():  # Python says `self.` before one
        fields[field.owner].add(field.name)
    bases = {declared.name: declared.bases for declared in module.classes}
    families: dict[str, Family] = {}
    for function in module.functions:
        if (owner := function.owner) not in families:
            families[owner] = Family(file, owner, bases.get(owner, ()), fields[owner])
        families[owner].functions.append(function)
    for family in families.values():
        for function in family.functions:
            if _may_mislead(function) and not exemption(function, module.language, family.bases):
                yield Subject(function, family)


def _holds_tests(module: Module) -> bool:
    """The helpers of tests are fakes and samples, whose names imitate others."""
    tests = sum(is_test(one) for one in module.functions if one.name.startswith("test") or one.decorators)
    return tests >= max(1, min(3, len(module.functions) / 3))


def _may_mislead(function: Function) -> bool:
    """The quick tests, which spare most functions the slower ones."""
    body, name = function.body, function.name
    if len(body) > LONGEST_BODY or "Override" in function.decorators or not name.isascii():
        return False
    return function.statements > 1 or not _is_accessor(name.lower(), body.lower())


def _is_accessor(name: str, statement: str) -> bool:
    """Of the field that it is named after."""
    if statement.startswith("return "):
        field = statement[7:].removeprefix("this.").removeprefix("self.").strip("_;")
        return name.strip("_") in (field, f"get{field}", f"get_{field}")
    field = statement.partition(" = ")[0].removeprefix("this.").removeprefix("self.").strip("_")
    return name in (f"set{field}", f"set_{field}")


@memo(1 << 12)
def _is_logger(receiver: str) -> bool:
    return _LOGGING.search(receiver) is not None


@memo(1 << 16)
def _singular_words(identifier: str) -> frozenset[str]:
    return frozenset(map(singular, split_name(identifier)))


def _head(name: Name) -> int:
    """The place of the name's main noun, if it has one: `user` in `find_admin_user_by_id`."""
    for place in range(1, len(name)):
        if name[place] in PREPOSITIONS:
            return place - 1
    return len(name) - 1
