"""Traps: constructs that look alike and aren't. Each has an explanation that names an input, where there is one.

A trap is listed if the code shows that such input can occur. Otherwise it is light, and counts only for an edit that
makes it.
"""

import re
from collections.abc import Iterator, Sequence

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.models.sides import SIDES
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.difference import Difference, in_order
from clonelint.rules.twins.diff.formulas import Formulas, Witness
from clonelint.rules.twins.normalise.conditions import NEVER
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.idioms import is_operation
from clonelint.rules.twins.normalise.loose.steps import Step

_LISTED, _ODD = costs.TRAP, costs.TRAP_ON_ODD_INPUT
# Two operations, with what the side that has the first and the side that has the second do.
_OPERATIONS = {
    ("round_half_up", "round_half_even"): (_LISTED, "{} rounds 2.5 to 3, and {} to 2"),
    ("match_whole", "match_start"): (_LISTED, "{} matches the whole text, and {} only its start"),
    ("match_whole", "match_anywhere"): (_LISTED, "{} matches the whole text, and {} any part of it"),
    ("match_start", "match_anywhere"): (_LISTED, "{} matches the text's start, and {} any part of it"),
    ("replace_pattern", "replace"): (_LISTED, "{} replaces a pattern, and {} plain text"),
    ("split_parts", "split_cuts"): (_LISTED, "{} counts the parts, and {} the cuts"),
    ("split_pattern", "split"): (_ODD, "{} drops the empty parts at the end, and {} keeps them"),
    ("find", "index_of"): (_ODD, "where there is none, {} gives -1, and {} fails"),
    ("filled", "shared_rows"): (_LISTED, "{} makes a list for each row, and in {} all rows are one list"),
    ("remove_at", "remove_value"): (_LISTED, "{} removes by position, and {} by value"),
    ("heap_push", "add"): (_LISTED, "{} keeps a heap, and {} adds at the end"),
    ("heap_pop", "remove_first"): (_LISTED, "{} takes the least item, and {} the first"),
    ("push_first", "add"): (_LISTED, "{} adds at the front, and {} at the end"),
    ("pop_first", "remove_last"): (_LISTED, "{} takes the first item, and {} the last"),
    ("deep_copy", "copy"): (_ODD, "{} copies the items too, and {} shares them"),
}
_SAME = {
    *(("enqueue", one) for one in ("add", "heap_push")),
    *(("dequeue", one) for one in ("remove_first", "heap_pop")),
    *(("push_first", "add_first"), ("pop_first", "remove_first"), ("parse_integer", "truncate")),
}
_BUILDERS = ("StringBuilder", "StringBuffer", "io.StringIO")
_PATTERN_SIGNS = re.compile(r"[\\.^$|?*+()\[\]{}]")
_HASHING = 31  # a factor this large, on a value that is built up round by round, is meant to overflow
_MIXING = 1 << 20  # and one this large is so anywhere
_MASKS = {(1 << bits) - less for bits in (31, 32, 63, 64) for less in (0, 1)}


def _trap(weight: float, explanation: str, side: int, own: Node, other: Node) -> Difference:
    """`explanation` has a place for the language of `side`, and then one for the other."""
    words = explanation.format(SIDES[side].title(), SIDES[1 - side].title())
    return Difference("trap", weight, in_order(side, own, other), explanation=words)


def of_operations(a: n.Builtin, b: n.Builtin, flows: Sequence[Flow]) -> list[Difference] | None:
    """What two operations differ in, besides their arguments. None unless they are known as look-alikes."""
    for side, (own, other) in enumerate(((a, b), (b, a))):
        pair = own.operation, other.operation
        if pair in _SAME or _comes_to_the_same(own, other, flows[side]):
            return []
        if pair in _OPERATIONS:
            return [_trap(*_OPERATIONS[pair], side, own, other)]
    return None


def of_counts(a: Node, b: Node) -> list[Difference]:
    """Empty parts at the end matter most where the parts are counted."""
    for side, pair in enumerate(((a, b), (b, a))):
        match pair:
            case n.Length(n.Builtin("split_pattern") as own), n.Length(n.Builtin("split", (_, _)) as other):
                return [_trap(_LISTED, _OPERATIONS["split_pattern", "split"][1], side, own, other)]
    return []


def _comes_to_the_same(own: n.Builtin, other: n.Builtin, flow: Flow) -> bool:
    match own.operation, other.operation, own.arguments:
        case "replace_pattern", "replace", (_, n.Literal(str(pattern)), _):
            return not _PATTERN_SIGNS.search(pattern)
        case ("push_first", "add", (stack, *_)) | ("pop_first", "remove_last", (stack, *_)):
            # A stack that no caller holds may as well grow at its other end.
            return not isinstance(stack, n.Variable) or stack.name not in flow.parameters
    return False


def of_tests(a: Node, b: Node) -> Iterator[Difference]:
    """The traps in two tests that are otherwise alike."""
    for side, (own, other) in enumerate(((a, b), (b, a))):
        match own, other:
            case n.Compare("==", value, n.Literal(None)), n.IsEmpty(tested):
                kinds = {value.type.kind, tested.type.kind}
                if kinds & {"integer", "fraction", "boolean"}:
                    yield _trap(
                        _LISTED, "{} tests for null alone, and {} takes 0 and false for missing too", side, own, other
                    )
                elif kinds & {"text", "list", "set", "map"}:
                    yield _trap(
                        _ODD, "{} tests for null alone, and {} takes what is empty for missing too", side, own, other
                    )
            case n.Compare("<", n.Literal(0)), n.IsEmpty():
                yield _trap(_ODD, "a negative number fails this test in {}, and passes it in {}", side, own, other)
            case n.Compare("==", _, n.Literal(None)), n.Compare("==", n.Length(), n.Literal(0)):
                yield _trap(_LISTED, "{} tests for null, and {} for what is empty", side, own, other)
            case n.Compare("in"), n.Compare("<" | "==", n.Builtin("index_of"), n.Literal(0 | -1)):
                yield _trap(_LISTED, _OPERATIONS["find", "index_of"][1], side, own, other)
            case n.Compare("<", left, right), n.Compare("<") if "=" in own.written and "=" not in other.written:
                if "fraction" in (left.type.kind, right.type.kind, other.left.type.kind, other.right.type.kind):
                    yield _trap(_ODD, "NaN takes one branch in {}, and the other in {}", side, own, other)


def of_appending(steps: Sequence[Step], flows: Sequence[Flow]) -> Iterator[Difference]:
    """One side adds to a builder that it was given, and the other to a string."""
    for side, (own, other) in enumerate((steps, steps[::-1])):
        match own.node, other.node:
            case n.Assign(n.Variable() as builder, _, "update"), n.Assign(n.Variable() as text, _, "update"):
                given = zip((builder, text), (flows[side], flows[1 - side]), strict=True)
                are_given = all(one.name.partition("'")[0] in flow.parameters for one, flow in given)
                if are_given and builder.type.name in _BUILDERS and text.type.name not in _BUILDERS:
                    words = "{} adds to the caller's text, and {} makes a new one"
                    yield _trap(_LISTED, words, side, own.node, other.node)


def of_formulas(a: Expr, b: Expr, steps: Sequence[Step], flows: Sequence[Flow], formulas: Formulas) -> list[Difference]:
    """Overflow, signs and rounding, in two formulas that agree on small positive numbers."""
    if not (witness := formulas.witness(a, b)):
        return []
    sides = list(zip((a, b), steps, flows, strict=True))
    if (witness.is_negative or _divisions(a)) and not any(_reads_bits(one) for one in (a, b)):
        signs = [_sign(one.operands[0], step, flow) for formula, step, flow in sides for one in _divisions(formula)]
        if signs and "unknown" not in signs and "negative" not in signs:
            return []
        is_listed = "negative" in signs
    else:
        is_listed = _is_meant_to_wrap(a, b, steps, flows, witness)
    return [Difference("trap", _LISTED if is_listed else _ODD, (a, b), explanation=_explained(witness))]


def _divisions(formula: Expr) -> list[n.Arithmetic]:
    return [one for one in formula.all(n.Arithmetic) if one.operator in ("//", "%")]


def _reads_bits(formula: Expr) -> bool:
    return bool(formula.all(n.Convert)) or any(
        one.operator in (">>>", "&", "|", "^", "<<") for one in formula.all(n.Arithmetic)
    )


def _sign(dividend: Expr, step: Step, flow: Flow) -> str:
    """Whether the function's own tests show it to be "negative" there or "positive", or leave it "unknown"."""
    logic = flow.conditions
    for test in flow.tests.values():
        match test.node:
            case n.Compare("<", tested, n.Literal(0)) if tested.shape == dividend.shape:
                if logic.both(step.guard, logic.test(test.test)) == NEVER:
                    return "positive"
                if logic.unless(step.guard, logic.test(test.test)) == NEVER:
                    return "negative"
    is_negated = isinstance(dividend, n.Arithmetic) and dividend.operator == "negate"
    return "negative" if is_negated or is_operation(dividend, "hash") else "unknown"


def _is_meant_to_wrap(a: Expr, b: Expr, steps: Sequence[Step], flows: Sequence[Flow], witness: Witness) -> bool:
    """Whether the code is about a number's bits, and nothing else in the other side's function makes up for it."""
    side = int(not a.type.bits)  # the one whose numbers have a width
    fixed, free, bits = (a, b)[side], (a, b)[1 - side], (a, b)[side].type.bits
    if any(one.type.bits == 8 for one in fixed.walk() if isinstance(one, Expr)) and witness.is_negative:
        return any(one.type.bits == 8 and not one.type.is_signed for one in free.walk() if isinstance(one, Expr))
    if bits and (witness.results[0] - witness.results[1]) % (1 << bits):  # even the bits differ
        return _masks(free) or any(one.operator == ">>>" for one in fixed.all(n.Arithmetic))
    if _masks(free):
        return (
            isinstance(steps[side].node, n.Return)
            and steps[side].node.children() == [fixed]
            and _hashes(fixed, steps[side])
        )
    return _hashes(fixed, steps[side]) and not any(_masks(one.node) for one in flows[1 - side].steps)


def _masks(node: Node) -> bool:
    operands = (part for one in node.all(n.Arithmetic) if one.operator in ("&", "%") for part in one.operands)
    return bool(node.all(n.Convert)) or any(n.number_of(one) in _MASKS for one in operands)


def _hashes(formula: Expr, step: Step) -> bool:
    products = [one for one in formula.all(n.Arithmetic) if one.operator == "*"]
    factor = max((abs(n.number_of(part) or 0) for one in products for part in one.operands), default=0)
    target = step.node.target.shape if isinstance(step.node, n.Assign) and step.loops else ""
    is_built_up = any(part.shape == target for one in products for part in one.operands)
    is_mixed = any(one.operator == "^" for one in formula.all(n.Arithmetic))
    return (factor >= _HASHING and is_built_up) or (factor >= _MIXING and is_mixed)


def _explained(witness: Witness) -> str:
    given = " and ".join(f"`{name}` is {value}" for name, value in witness.inputs.items())
    where = f"where {given}" if given else f"on some {'negative ' * witness.is_negative}input"
    ours, theirs = (int(one) if one == int(one) else float(one) for one in witness.results)
    return f"{where}, {SIDES[0].title()} gives {ours}, and {SIDES[1].title()} {theirs}"
