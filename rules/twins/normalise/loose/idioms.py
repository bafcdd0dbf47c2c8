"""Expressions that say one thing in several ways. Each rule rewrites one node, whose parts are done already."""

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node, replace
from clonelint.models.code.types import BOOLEAN, Type
from clonelint.rules.twins.normalise.arithmetic import NO_VALUE, evaluate, folded

_MOST_ALTERNATIVES = 30  # of an `in` that is spelled out
_WIDTHS = (8, 16, 32, 64)


def negated(test: Expr) -> Expr:
    if isinstance(test, n.Not) and is_boolean(test.operand):
        return test.operand
    return n.Not(test, span=test.span, type=BOOLEAN)


def is_boolean(node: Node) -> bool:
    if isinstance(node, n.Logical):
        return all(map(is_boolean, node.operands))
    return isinstance(node, n.Not | n.Compare | n.IsInstance | n.IsEmpty) or n.is_literal(node, True, False)


def is_operation(node: Node | None, *operations: str) -> bool:
    return isinstance(node, n.Builtin) and node.operation in operations


def has_empty_default(node: Node) -> bool:
    """Whether it is like `name or ""`, where the other language's value may be empty from the start."""
    match node:
        case n.Logical("or", (_, n.Literal("") | n.Collection(_, ()))):
            return True
    return False


def absence(value: Expr) -> Expr:
    """The test that holds where a bare test of the value fails. That of `x.hasName()` is `x.name == null`."""
    where = value.span
    match value:
        case n.Field(Expr() as owner, name) if value.is_getter and name.startswith("has") and name != "has":
            subject = n.Field(owner, name.removeprefix("has"), is_getter=True, span=where)
            return n.Compare("==", subject, n.literal(None, where), span=where)
        case n.Length():
            return n.Compare("==", value, n.literal(0, where), span=where)
    return n.IsEmpty(value, span=where)


def plain(node: Node) -> Node:
    """An expression in its plainest form. It may be applied again, once a value has replaced its variable."""
    match node:
        case n.Literal():
            number = node.value
            return replace(node, value=int(number)) if isinstance(number, float) and number.is_integer() else node
        case n.Variable() | n.This():
            return node
        case n.Compare():
            return _comparison(node)
        case n.Not(operand):
            return negated(operand).at(node.span)
        case n.Text(parts):
            return n.text(parts, node.span)
        case n.Logical(operator, (n.Logical(inner, first), *rest)) if inner == operator:
            return replace(node, operands=(*first, *rest))
        case n.Choice():
            return _choice(node)
        case n.Arithmetic():
            return _arithmetic(node)
        case n.Convert():
            return _conversion(node)
        case n.Format(value, "d" | "r" | "i" | "c"):
            return value
        case n.Length(n.Logical(_, (value, _)) as whole) if has_empty_default(whole):
            return replace(node, whole=value)
        case n.Index(n.Builtin("sorted", (items,)), end) if n.is_literal(end, 0, -1):
            return n.Builtin("min" if n.is_literal(end, 0) else "max", (items,), span=node.span)
        case n.Index(whole, key):
            return replace(node, key=from_the_end(whole, key))
        case n.Slice():
            return _slice(node)
        case n.Field(n.Convert() as value, "value"):  # of a C number
            return value.at(node.span)
        case n.Field(Expr() as owner, "length") if not isinstance(owner, n.This | n.Namespace):
            return n.Length(owner, span=node.span)
    return node


def _comparison(node: n.Compare) -> Expr:
    relation, left, right, where = node.relation, node.left, node.right, node.span
    if relation in (">", "<=", ">=") or (relation == "<" and not node.written):
        operands = (left, right) if relation in ("<", ">=") else (right, left)
        less = _comparison(n.Compare("<", *operands, written=relation, span=where))
        return negated(less) if "=" in relation else less
    if relation == "!=":
        return negated(_equality(replace(node, relation="==")))
    if relation == "in":
        return _membership(node)
    if relation != "<":
        return _equality(node)
    match left, right:
        case n.Literal(0), n.Length():
            return negated(n.Compare("==", right, left, span=where))
        case n.Builtin("sqrt"), _ if right.type.is_whole:
            return replace(node, left=truncated(left, left.typed(right.type)))
        case n.Length(), n.Literal(1):
            return n.Compare("==", left, n.literal(0, right.span), span=where)
        case n.Builtin("compare", (first, second)), n.Literal(0):
            return replace(node, left=first, right=second)
        case n.Literal(0), n.Builtin("compare", (first, second)):
            return replace(node, left=second, right=first)
        case (n.Builtin("find", (whole, item)), n.Literal(0)) | (n.Literal(-1), n.Builtin("find", (whole, item))):
            has = n.Compare("in", item, whole, span=where)
            return has if isinstance(left, n.Literal) else negated(has)
    return node


def _equality(node: n.Compare) -> Expr:
    left, right = (node.right, node.left) if isinstance(node.left, n.Literal) else (node.left, node.right)
    match left, right:
        case _, n.Literal(bool(value)):
            return left if value else negated(left)
        case n.Builtin("compare", (first, second)), n.Literal(0):
            left, right = first, second
        case n.Builtin("compare", (first, second)), n.Literal(-1 | 1 as sign):
            return _comparison(n.Compare("<" if sign == -1 else ">", first, second, span=node.span))
        case _, n.Literal(0 | 1 as value) if left.type.kind == "boolean":
            return left if value else negated(left)
        case n.Builtin("find", (whole, item)), n.Literal(-1):
            return negated(n.Compare("in", item, whole, span=node.span))
        case n.Builtin("match_whole" | "match_start" | "match_anywhere"), n.Literal(None):
            return negated(left)
        case n.Builtin("lower" | "upper", (text,)), n.Literal(str(caseless)) if caseless.lower() == caseless.upper():
            return _equality(replace(node, left=text, right=right))
        case _, n.Literal("") | n.Collection(_, ()):
            left, right = n.Length(left, span=left.span), n.literal(0, right.span)
    sense = "identity" if node.relation == "is" else node.written or "value"
    is_moot = isinstance(right, n.Literal) and not isinstance(right.value, str)
    return n.Compare("==", left, right, written="same" if is_moot else sense, span=node.span)


def _membership(node: n.Compare) -> Expr:
    item, among = node.left, node.right
    options: tuple[Expr, ...] = ()
    match among:
        case n.Builtin("keys", (whole,)):
            return replace(node, right=whole)
        case n.Collection(container, items) if container != "map":
            options = items
        case n.Literal(str(characters)) if not among.constant:
            options = tuple(n.literal(one, among.span) for one in characters)
    if is_operation(item, "compare") and (signs := {*map(n.number_of, options)}) in ({-1, 0}, {0, 1}):
        return _comparison(n.Compare(">=" if 1 in signs else "<=", item, n.literal(0), span=node.span))
    if not 0 < len(options) <= _MOST_ALTERNATIVES:
        return node
    tests = (_equality(n.Compare("==", item, one, written="same", span=node.span)) for one in options)
    return n.Logical("or", tuple(tests), span=node.span)


def _choice(node: n.Choice) -> Expr:
    test, then, otherwise = node.test, node.then, node.otherwise
    if n.is_literal(then, True, False) and n.is_literal(otherwise, not n.is_literal(then, True)):
        return negated(negated(test)) if n.is_literal(then, True) else negated(test)
    if isinstance(test, n.Compare) and test.relation == "in" and then.shape == n.Index(test.right, test.left).shape:
        return n.Builtin("lookup", (test.right, test.left, otherwise), span=node.span)
    return as_one_value(test, then, otherwise, node) or node


def as_one_value(test: Expr, then: Expr, otherwise: Expr, whole: Node) -> Expr | None:
    """A choice between two values as a minimum, a maximum, or a conversion to a signed number."""
    if isinstance(test, n.Not):
        test, then, otherwise = test.operand, otherwise, then
    if isinstance(test, n.Compare) and test.relation == "<":
        for operation, outcomes in (("min", (then, otherwise)), ("max", (otherwise, then))):
            if (test.left.shape, test.right.shape) == (outcomes[0].shape, outcomes[1].shape):
                return n.Builtin(operation, (test.left, test.right), span=whole.span)
    for lowered, kept, holds in ((then, otherwise, True), (otherwise, then, False)):
        match lowered:
            case n.Arithmetic("-", (value, n.Literal(int(size)))) if value.shape == kept.shape:
                bits = size.bit_length() - 1
                if bits in _WIDTHS and size == 1 << bits and _tests_sign(test, kept, bits) is holds:
                    return _conversion(n.Convert(kept, span=whole.span, type=Type("integer", "", bits)))
    return None


def _tests_sign(test: Expr, value: Expr, bits: int) -> bool | None:
    """What a test gives for a value whose top bit is set, if it gives the opposite for one just below."""

    def outcome(number: int) -> bool:
        def of(part: Expr) -> int:
            known = part.substitute(value, n.literal(number))
            return int(evaluate(known, lambda _: int("unknown"), is_real=False))

        if not isinstance(test, n.Compare):
            return bool(of(test))
        return of(test.left) < of(test.right) if test.relation == "<" else of(test.left) == of(test.right)

    try:
        negative, positive = outcome(1 << bits - 1), outcome((1 << bits - 1) - 1)
    except NO_VALUE:
        return None
    return negative if negative != positive else None


def _arithmetic(node: n.Arithmetic) -> Node:
    operator, operands, where = node.operator, node.operands, node.span
    texts = [at for at, one in enumerate(operands) if one.type.kind == "text"]
    if operator == "+" and texts:
        before = operands[: texts[0]]
        if len(before) > 1 and all(one.type.is_number for one in before):
            return n.text([n.Arithmetic("+", before, span=where), *operands[texts[0] :]], where)
        return n.text(operands, where)
    match operator, operands:
        case "+" | "*" | "&" | "|" | "^", (n.Arithmetic(inner, first), *rest) if inner == operator:
            return replace(node, operands=(*first, *rest))
        case "**", (n.Variable() as base, n.Literal(2)):
            return replace(node, operator="*", operands=(base, base), type=base.type)
        case "|" | "&", _ if any(map(is_boolean, operands)):
            return n.Logical("or" if operator == "|" else "and", operands, span=where)
        case ("*", (n.Collection("list", (item,)), size)) | ("*", (size, n.Collection("list", (item,)))):
            is_shared = item.type.is_collection
            return n.Builtin("shared_rows" if is_shared else "filled", (size, item), span=where, type=Type("list"))
    return folded(node)


def _conversion(node: n.Convert) -> Expr:
    """A cast stays only where it may cut a whole number short."""
    value, kind, given = node.value, node.type, node.value.type
    if not kind.is_whole:
        return value
    if given.kind == "fraction":
        return truncated(value, node)
    if kind.kind == "character" or (given.bits and given.bits <= kind.bits and given.is_signed == kind.is_signed):
        return value
    match value:
        case n.Arithmetic("&", (inner, n.Literal(int(mask)))) if mask == (1 << kind.bits) - 1:
            return n.Convert(inner, span=node.span, type=kind)
        case n.Builtin() if not given.bits or given.kind != "integer" or value.operation.startswith("round"):
            return value
    return node if isinstance(result := folded(node), n.Convert) or not isinstance(result, Expr) else result


def truncated(value: Expr, whole: Expr) -> Expr:
    """The whole part of a number."""
    match value:
        case n.Arithmetic("/", operands):
            return n.Arithmetic("//", operands, "truncate", span=whole.span, type=Type("integer"))
        case n.Arithmetic("+", (number, n.Literal(0.5))):
            return n.Builtin("round_half_up", (number,), span=whole.span, type=whole.type)
        case n.Arithmetic("//") | n.Builtin("floor" | "ceil" | "round_half_up" | "round_half_even"):
            return value
        case n.Literal(int() | float() as number) if abs(number) < 1 << 64:
            return n.literal(int(number), whole.span)
    return value if value.type.is_whole else n.Builtin("truncate", (value,), span=whole.span, type=whole.type)


def _slice(node: n.Slice) -> Expr:
    whole, start, stop = node.whole, node.start, node.stop
    length = n.Length(whole).shape
    match start, stop:
        case Expr(), n.Arithmetic("+", (first, n.Literal(1))) if first.shape == start.shape and _is_text(node):
            return n.Index(whole, start, span=node.span, type=node.type)
    match stop:
        case n.Builtin("min", (one, other)) if length in (one.shape, other.shape):  # a slice stops at the end anyway
            stop = other if one.shape == length else one
    start = from_the_end(whole, start) if start and not n.is_literal(start, 0) else None
    stop = from_the_end(whole, stop) if stop and stop.shape != length else None
    if not start and not stop and (not node.step or n.is_literal(node.step, -1)):
        return n.Builtin("reversed" if node.step else "copy", (whole,), span=node.span, type=node.type)
    return replace(node, start=start, stop=stop)


def _is_text(part: n.Slice) -> bool:
    return part.whole.type.kind == "text" and not part.step


def from_the_end(whole: Expr, position: Expr) -> Expr:
    match position:
        case n.Arithmetic("-", (n.Length(measured), distance)) if measured.shape == whole.shape:
            counted = folded(n.Arithmetic("negate", (distance,), span=position.span))
            return counted if isinstance(counted, Expr) else position
    return position
