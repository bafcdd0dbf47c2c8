"""The receiver, the arguments and the expected type of a name in a body, read from the tokens around it."""

import re
from collections.abc import Sequence

from clonelint.rules.names.slips.proposals import ANY_NUMBER, Site
from clonelint.rules.names.slips.reading.bodies import SELF_NAMES, Body
from clonelint.rules.names.slips.reading.tokens import KEYWORDS, Lexeme, lexeme_of

_WRITES = frozenset({"=", "+=", "-=", "|=", "&=", "++", "--"})
_LONGEST_RECEIVER = 6  # members
_TYPE = r"[A-Za-z_][\w.]*(?:<[^;=(){}]{0,200}>)?(?:\[\])*"


def is_written(body: Body, at: int) -> bool:
    return at + 1 < len(body.tokens) and body.tokens[at + 1] in _WRITES


def is_on_super(body: Body, at: int) -> bool:
    """Python may name the base, and pass `self`."""
    tokens = body.tokens
    if not at or tokens[at][0] != ".":
        return False
    if tokens[at - 1] == ")":
        return tokens[_opening(tokens, at - 1)] == "super("
    return tokens[at - 1] == "super" or (tokens[at - 1][0].isupper() and tokens[at + 1 : at + 2] == ["self"])


def arguments_at(body: Body, at: int) -> list[list[str]]:
    """The tokens of each argument of the call that opens at that token."""
    found: list[list[str]] = [[]]
    depth = 0
    for token in body.tokens[at + 1 :]:
        depth += _nesting(token)
        if depth < 0:
            break
        if token == "," and not depth:
            found.append([])
        else:
            found[-1].append(token)
    return [argument for argument in found if argument]


def forwards_parameters(body: Body, at: int) -> bool:
    """Whether a call gets all the function's parameters, as they are, and nothing else."""
    if body.tokens[at][-1] != "(":
        return False
    passed = {argument[-1] if len(argument) <= 3 else "" for argument in arguments_at(body, at)}
    return passed.difference(SELF_NAMES) == set(body.passed)


def site_of(body: Body, slot: Lexeme, guess: str, gained: Sequence[str]) -> Site:
    function, at = body.function, body.first(slot)
    types = dict(zip(function.parameters, function.parameter_types, strict=True))
    receiver, root = _receiver(body, at, slot)
    site = Site(slot.text, guess, " ".join(gained), receiver, root, is_static=body.is_static)
    site = site._replace(parameters=tuple(types[name] or name for name in body.passed))
    end = at
    if body.tokens[at][-1] == "(":
        arguments = arguments_at(body, at)
        end = at + sum(map(len, arguments)) + max(1, len(arguments))
        site = _with_arguments(site, arguments[is_on_super(body, at) and arguments[:1] == [["self"]] :], types)
    if is_written(body, at):
        value = "".join(body.tokens[at + 2 : at + 4]).removesuffix(";")
        return site._replace(is_written=True, wanted=types.get(value, ""))
    return site._replace(wanted=_wanted(body, _start(body.tokens, at), end))


def _with_arguments(site: Site, arguments: list[list[str]], types: dict[str, str]) -> Site:
    if any(argument[0] in ("*", "**") or "<" in argument or "lambda" in argument for argument in arguments):
        return site._replace(arguments=ANY_NUMBER)
    keywords = tuple(argument[0] for argument in arguments if argument[1:2] == ["="])
    positional = [argument for argument in arguments if argument[1:2] != ["="]]
    known = tuple(types.get(argument[0], "") if len(argument) == 1 else "" for argument in positional)
    return site._replace(arguments=len(positional), keywords=keywords, argument_types=known)


def _wanted(body: Body, start: int, end: int) -> str:
    """Of the expression whose first and last tokens these are."""
    before, after = body.tokens[start - 1] if start else ";", body.tokens[end + 1 : end + 2]
    if after not in ([], [";"]):
        return ""
    return body.function.returns if before == "return" else "void" if before in ";{})" else ""


def _receiver(body: Body, at: int, slot: Lexeme) -> tuple[str | None, str]:
    """As `Site` has it, with its root."""
    tokens, is_anonymous = body.tokens, body.function.local and body.is_java
    if not slot.prefix:
        return "", ""
    if slot.is_own:
        return None if is_anonymous else slot.prefix[:-1], ""
    names: list[str] = []
    while at and len(names) < _LONGEST_RECEIVER:
        at = _opening(tokens, at - 1) if (is_call := tokens[at - 1] == ")") else at - 1
        if not (part := lexeme_of(tokens[at])) or part.kind == "string" or (tokens[at][-1] == "(") != is_call:
            break
        names.insert(0, part.text + "()" * is_call)
        if part.prefix == ".":
            continue
        if (part.is_own or part.kind == "keyword") and is_anonymous:
            break
        if part.prefix or is_call or (root := _local_type(body, part.text)) is None:
            return part.prefix + ".".join(names), ""
        return (".".join(names[1:]), root) if root else (None, "")
    return None, ""


def _local_type(body: Body, name: str) -> str | None:
    """The declared or constructed type of a parameter or local: "" if it has none, and None if it is no local."""
    function, word = body.function, re.escape(name)
    if name in SELF_NAMES or not body.uses(name):
        return None
    if name in function.parameters:
        return function.parameter_types[function.parameters.index(name)]
    if body.is_java:
        declared = set(re.findall(rf"(?<![\w.])({_TYPE})\s+{word}\s*[=:;,)]", function.body)) - (KEYWORDS - {"var"})
        if re.search(rf"\b{word}\b[\w\s,]{{0,60}}\)?\s*->", function.body):
            return ""
    else:
        declared = set(re.findall(rf"(?<![\w.]){word}\s*=(?!=)\s*((?:\w+\.)*[A-Z]\w*(?=\())?", function.body))
        if re.search(rf"\b(?:as|for|lambda)\s[\w\s,(]{{0,60}}?\b{word}\b|\b{word},[\w\s,]{{0,60}}=", function.body):
            return ""
    return None if not declared else declared.pop() if len(declared) == 1 else ""


def _nesting(token: str) -> int:
    return 0 if token[0] in "\"'" else (token[-1] in "([{") - (token in ")]}")


def _opening(tokens: Sequence[str], closing: int) -> int:
    """The token that opens the bracket which closes there, or else the first."""
    depth = 0
    for at in range(closing, -1, -1):
        if not (depth := depth + _nesting(tokens[at])):
            return at
    return 0


def _start(tokens: Sequence[str], at: int) -> int:
    """The first token of the chain of members that ends there."""
    while at and tokens[at][0] == ".":
        at = _opening(tokens, at - 1) if tokens[at - 1] in ")]" else at - 1
    return at - (tokens[at - 1 : at] == ["new"])
