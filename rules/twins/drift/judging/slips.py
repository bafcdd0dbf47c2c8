"""Slips: edits to a single statement of a twin, which the other twin neither follows nor explains.

Between languages another callee or a temporary's place weighs little, since the twins may just be worded otherwise.
But where one statement changes and all else stays, nothing is being reworded.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from clonelint.models.code import nodes as n
from clonelint.models.code.operations import OPERATIONS
from clonelint.models.code.tree import Expr, Node
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.difference import Difference, in_order
from clonelint.rules.twins.drift.judging.coverage import changed_runs, is_within
from clonelint.rules.twins.drift.judging.verdict import Verdict, cause
from clonelint.rules.twins.normalise.loose.library import meaning_of
from clonelint.rules.twins.normalise.program import key

_MOST_TOKENS = 2  # that a slip takes out, and that it puts in
_MOST_DROPPED = 3  # statements, which is a test and what depends on it


class _Statement(NamedTuple):
    node: Node
    depth: int
    tokens: tuple[str, ...]


def of_slip(side: int, forms: Sequence[n.Form], verdicts: Sequence[Verdict], twins: Sequence[Node]) -> Verdict | None:
    """`forms` are resolved, from before and after the edit, and `verdicts` are those on its steps."""
    if _parameters(forms[0]) != _parameters(forms[1]):
        return None
    old, new = _changed(forms, ported := [one for one in verdicts if one.outcome == "harmless"])
    theirs = {token for twin in twins for token in _tokens(twin)}
    doubts = sorted((one for one in verdicts if one.outcome != "harmless"), key=lambda one: not one.is_faint)
    doubt = None if all(one.is_closer for one in doubts) else doubts[0]
    if old and sorted(one.node.shape for one in old) == sorted(one.node.shape for one in new):
        is_moved = len(old) <= _MOST_DROPPED and doubt and _is_missed(old, theirs)
        shown = Difference("sequence", costs.LISTED, in_order(side, new[0].node, None))
        return Verdict("drift", side, shown, cause(old[0].node, new[0].node), breaks=True) if is_moved else None
    if not new and 0 < len(old) <= _MOST_DROPPED:
        is_alone = all(one.steps[1] for one in ported)  # or else it is part of what both sides dropped
        is_slip = bool(doubt and is_alone and _is_missed(old, theirs))
    else:
        if len(old) == len(new) == 1 and _adopts(old[0], new[0], theirs):
            return None
        if doubt and doubt.breaks and len(old) == 1:  # the twin has it in other words
            theirs |= {token for token in old[0].tokens if token.startswith(".")}
        is_slip = bool(doubt and len(old) == len(new) == 1 and _strays(old[0], new[0], {*_tokens(forms[0])}, theirs))
    if not is_slip:
        return None
    own = Difference("declaration", costs.LISTED, in_order(side, new[0].node, None)) if new else None
    why = cause(old[0].node, new[0].node if new else None)
    return Verdict("drift", side, (doubt and doubt.difference) or own, why, breaks=True)


def _parameters(form: n.Form) -> list[str]:
    return [one.variable.name for one in form.parameters] if isinstance(form, n.Function) else []


def _changed(forms: Sequence[n.Form], ported: Sequence[Verdict]) -> list[list[_Statement]]:
    """The statements that went and those that came, but for those that the twin has followed."""
    statements = [list(_statements(form, 0)) for form in forms]
    texts = [[one[1:] for one in own] for own in statements]
    found: list[list[_Statement]] = [[], []]
    for runs in changed_runs(texts):
        for time, run in enumerate(runs):
            found[time] += (one for one in statements[time][run] if not is_within(one.node, ported, time))
    return found


def _statements(node: Node, depth: int) -> Iterator[_Statement]:
    """The simple statements and the tests, but for logging, asserts, handlers and the details of errors."""
    match node:
        case n.Assert() | n.Parameter() | n.Arm(n.Catch()):
            return
        case n.Call() if OPERATIONS.get(meaning_of(node).partition("(")[0]) == "logs":
            return
        case n.Throw():
            yield _Statement(node, depth, ("throw",))
        case Expr() | n.Return() | n.Jump():
            yield _Statement(node, depth, tuple(_tokens(node)))
        case _:
            yield from (one for part in node.children() for one in _statements(part, depth + isinstance(node, n.Block)))


def _tokens(code: Node) -> Iterator[str]:
    """Spelled alike in both languages. A name begins with a dot, and an unknown library call is "library"."""
    for node in code.walk():
        match node:
            case n.Variable(name) | n.Field(None, name):
                yield "$" + key(name.partition("'")[0])
            case n.Call(meaning=meaning) if meaning:
                yield f".{meaning.partition('(')[0]}"
            case n.Call(is_library=True) | n.Call(n.Namespace(path="")):
                yield "library"
            case n.Field(_, name) | n.Call(_, name):
                yield f".{key(name)}"
            case n.Literal(str(text)):
                yield f'"{text}'
            case n.Jump():
                yield node.kind
            case n.Compare("is"):
                yield str(replace(node, relation="==").head)
            case n.Collection() | n.Convert() | n.This() | n.Namespace() | n.New() | n.Keyword():
                pass
            case _:
                yield str(node.head)


def _strays(old: _Statement, new: _Statement, known: set[str], theirs: set[str]) -> bool:
    """Whether a few tokens changed, in a statement that the twin shares or in tokens that it has."""
    before, after = Counter(old.tokens), Counter(new.tokens)
    gone, come = before - after, after - before
    if old.tokens == new.tokens or max(gone.total(), come.total()) > _MOST_TOKENS or gone.total() != come.total():
        return False
    telling = {one for one in _telling([old]) & gone.keys() if OPERATIONS.get(one[1:]) != "mutates"}
    is_taken_over = any(one in theirs and one not in known for one in come)
    is_spelled_otherwise = (
        all(one.startswith(".") for one in telling) and _is_missed([old], theirs) and not is_taken_over
    )
    return (
        "library" not in gone
        and ("library" not in come or _calls_other_method(old.node, new.node))
        and (not telling or is_spelled_otherwise or any(_is_among(one, theirs) for one in telling))
    )


def _adopts(old: _Statement, new: _Statement, theirs: set[str]) -> bool:
    """Whether a name of the twin's takes the place of what the twin doesn't have."""
    gone, come = {*old.tokens} - {*new.tokens}, {*new.tokens} - {*old.tokens}
    is_variable = any(one.startswith("$") for one in come) and not any(one.startswith("$") for one in gone)
    return is_variable and come <= theirs and gone.isdisjoint(theirs)


def _calls_other_method(old: Node, new: Node) -> bool:
    """Whether the calls keep their receivers. A call of another library's function may do just what the old one did."""
    before, after = ([_receiver(one.owner) for one in node.all(n.Call)] for node in (old, new))
    return before == after


def _receiver(owner: Node | None) -> object:
    return owner.shape if isinstance(owner, n.Namespace) else type(owner)


def _is_among(token: str, theirs: set[str]) -> bool:
    """The twin may cut its strings otherwise."""
    strings = (one[1:] for one in theirs if one.startswith('"') and one[1:].strip())
    return token in theirs or (token.startswith('"') and any(one in token or token[1:] in one for one in strings))


def _telling(statements: Sequence[_Statement]) -> set[str]:
    """Their names and strings."""
    return {token for one in statements for token in one.tokens if token.startswith((".", '"'))}


def _is_missed(dropped: Sequence[_Statement], theirs: set[str]) -> bool:
    """Whether the twin still uses at least half of their names and strings."""
    telling = _telling(dropped)
    return len(telling) <= 2 * len(telling & theirs)
