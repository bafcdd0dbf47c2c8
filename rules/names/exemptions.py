"""Names that the author can't choose, or that needn't describe a body. They are never judged."""

import re
from collections.abc import Sequence

from clonelint.models.syntax.outline import Function, LanguageName
from clonelint.models.words import split_name

_TEST_NAME = re.compile(r"_*test(?![a-z]).*|(setUp|tearDown|set_?up_|tear_?down_)(?![a-z]{7}).*|pytest_.*")
_TEST_DECORATOR = re.compile(r"\w*Test|(Before|After)(Each|All|Class|Method)?|fixture|Benchmark")
_BOUND_DECORATORS = frozenset({"setter", "deleter", "getter", "register", "overload", "expression"})
_DEPRECATED = re.compile(r"@deprecated|\.\. deprecated|^\W*deprecated", re.IGNORECASE)
_CONSTANT = re.compile(
    r"return\s*(true|false|null|True|False|None|this|self|[01]|\"\"|''|\[]|\{}|\(\)|\w+\.(empty\w*|of)\(\))?\s*;?"
)
_CALLBACK = re.compile(r"_*(visit|depart|leave)_\w+|visit([A-Z]\w*)?")
_SUBCLASS_CALLBACK = re.compile(r"(do|on)_\w+|on[A-Z]\w*")
_LOOKED_UP = {
    "java": frozenset(
        ["main", "readResolve", "writeReplace", "readObject", "writeObject", "readObjectNoData", "finalize"]
    ),
    "python": frozenset({"main"}),
}
# Java needs no @Override, and these are what its standard interfaces ask for.
_JAVA_INTERFACES = frozenset(
    [
        "accept",
        "apply",
        "call",
        "close",
        "compare",
        "compareTo",
        "get",
        "hasNext",
        "invoke",
        "iterator",
        "next",
        "run",
        "test",
    ]
)
_JAVA_OBJECT = frozenset({"clone", "equals", "hashCode", "toString"})


def exemption(function: Function, language: LanguageName, bases: Sequence[str]) -> str | None:
    """Why the function isn't judged, as far as its own file tells. `bases` are those of its class."""
    name, decorators = function.name, _decorators(function)
    if function.broken:
        return "it doesn't parse"
    if function.stub or "abstractmethod" in decorators:
        return "it is a stub"
    if _CONSTANT.fullmatch(function.body):
        return "it returns a constant, which fits any name"
    if function.constructor or (name.startswith("__") and name.endswith("__")) or name in _LOOKED_UP[language]:
        return "the language fixes its name"
    if len("".join(split_name(name))) < 2:
        return "its name has no words"
    if is_test(function):
        return "it belongs to a test"
    if {"Override", "override", "overrides"} & decorators or _calls_super(function):
        return "it overrides a supertype's method"
    if language == "java" and (function.local or name in _JAVA_OBJECT or (bases and name in _JAVA_INTERFACES)):
        return "it overrides a supertype's method"
    if _CALLBACK.fullmatch(name) or ((bases or decorators) and _SUBCLASS_CALLBACK.fullmatch(name)):
        return "a framework calls it by this name"
    if decorators & _BOUND_DECORATORS:
        return "its decorator ties it to another function's name"
    if _is_deprecated(function, decorators):
        return "it is deprecated"
    return None


def is_test(function: Function) -> bool:
    return bool(_TEST_NAME.fullmatch(function.name)) or any(map(_TEST_DECORATOR.fullmatch, _decorators(function)))


def _decorators(function: Function) -> set[str]:
    return {decorator.partition("(")[0].rpartition(".")[2].strip() for decorator in function.decorators}


def _calls_super(function: Function) -> bool:
    return f"super.{function.name}(" in function.body or (
        "super(" in function.body and f").{function.name}" in function.body
    )


def _is_deprecated(function: Function, decorators: set[str]) -> bool:
    return (
        any("deprecate" in decorator.lower() for decorator in decorators)
        or "DeprecationWarning" in function.body
        or _DEPRECATED.search(function.doc) is not None
    )
