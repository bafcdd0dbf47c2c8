"""Whether the verdicts on an edit's steps cover all of it.

The steps that twins are compared by leave out logging, casts, and the place of a temporary. So an edit whose steps were
all ported is harmless only if no other statement of its source changed or moved.
"""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import NOWHERE, Expr, Node
from clonelint.rules.twins.drift.judging.verdict import Verdict


def is_covered(old: n.Form, new: n.Form, verdicts: Sequence[Verdict]) -> bool:
    """The forms are resolved."""
    statements = [list(_statements(form, 0)) for form in (old, new)]
    kept = {one.name for one in old.all(n.Variable)} & {one.name for one in new.all(n.Variable)}
    texts = [[(_text(one, kept), depth) for one, depth in own] for own in statements]
    for runs in changed_runs(texts):
        changed = [(one, time) for time, run in enumerate(runs) for one, _ in statements[time][run]]
        left = [one for one, time in changed if not is_within(one, verdicts, time)]
        is_alone = len(left) == len(changed) and any(isinstance(one, n.Jump | n.Return | n.Variable) for one in left)
        if is_alone or not all(map(_is_silent, left)):
            return False
    return True


def changed_runs(versions: Sequence[Sequence[Hashable]]) -> Iterator[tuple[slice, slice]]:
    """Each run of statements that went, with the run that came in its place."""
    for how, *bounds in SequenceMatcher(None, versions[0], versions[1], autojunk=False).get_opcodes():
        if how != "equal":
            yield slice(*bounds[:2]), slice(*bounds[2:])


def is_within(statement: Node, verdicts: Sequence[Verdict], time: int) -> bool:
    """Whether it has code of a step that was judged. `time` is 0 before the edit, and 1 after."""
    first, last = statement.span
    spans = (node.span for one in verdicts if (step := one.steps[time]) for node in step.node.walk())
    return any(one != NOWHERE and first <= one[0] and one[1] <= last for one in spans)


def _statements(node: Node, depth: int) -> Iterator[tuple[Node, int]]:
    """The simple statements and the tests, in order. A block that an error can end stands before and after its own."""
    match node:
        case n.Try() | n.With():
            for part in node.children():
                yield n.Unknown(type(node).__name__), depth
                yield from _statements(part, depth)
        case Expr() | n.Return() | n.Throw() | n.Assert() | n.Jump() | n.Parameter():
            yield node, depth
        case _:
            yield from (one for part in node.children() for one in _statements(part, depth + isinstance(node, n.Block)))


def _text(statement: Node, kept: set[str]) -> str:
    """A variable's name counts only if both versions have it, since any other may be a renaming."""

    def head(node: Node) -> object:
        if not isinstance(node, n.Variable):
            return node.head
        return node.name in kept and node.name, node.type.bits and node.type[:5]

    return str([*map(head, statement.walk())])


def _is_silent(statement: Node) -> bool:
    """Whether it shows only in other steps: their conditions, their parameters, or their values."""
    match statement:
        case n.Jump() | n.Return(None) | n.Parameter(_, None) | n.Variable() | n.Literal():
            return True
    return False
