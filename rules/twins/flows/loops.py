"""Loops and comprehensions, written as the counting `while` loop that does the same."""

from collections.abc import Callable

from clonelint.models.twins.form import NOTHING, Term, number, value_of
from clonelint.rules.twins.flows.arithmetic import folded
from clonelint.rules.twins.flows.idioms import negated

Fresh = Callable[[], Term]  # makes a variable that nothing else uses

_EMPTY = Term("block")


def counting(each: Term, fresh: Fresh) -> Term:
    target, source, body, otherwise = each.parts
    span = source.span
    if source.kind == "collect" and source.label != "set" and not otherwise.parts and _is_flat(source.parts[0]):
        return _yielding(
            source.parts[0],
            lambda item: Term("block", "", (each._replace(kind="assign", label="", parts=(target, item)), body)),
        )._replace(label=each.label)

    def made(kind: str, *parts: Term) -> Term:
        return folded(Term(kind, "", parts, span, "<" * (kind == "<")))

    zero, one, counter = number(0, span), number(1, span), fresh()._replace(span=span)
    if is_reversed := _is_builtin(source, "reversed", 1):
        source = source.parts[1]
    before, first, step = [], [], one
    if any(_is_builtin(source, "range", count) for count in ((1, 2) if is_reversed else (1, 2, 3))):
        given = source.parts[1:] if len(source.parts) > 2 else (zero, source.parts[1])
        start, stop, step = [*given, one][:3]
        if target.kind == "variable":
            counter = target
    else:
        if _is_builtin(source, "enumerate", 1) and target.kind == "list" and len(target.parts) == 2:
            source, (counter, target) = source.parts[1], target.parts
        is_zipped = target.kind == "list" and _is_builtin(source, "zip", len(target.parts)) and bool(target.parts)
        for item, listed in zip(target.parts, source.parts[1:], strict=True) if is_zipped else [(target, source)]:
            before.append(made("assign", held := fresh()._replace(span=listed.span), listed))
            first.append(made("assign", item, made("index", held, counter)))
        start, stop = zero, made("length", before[0].parts[0])
    if is_reversed:
        start, test, update = made("-", stop, one), negated(made("<", counter, start)), made("-", counter, one)
    elif step.kind == "negate" or (step.kind == "number" and value_of(step) < 0):
        size = step.parts[0] if step.kind == "negate" else made("negate", step)
        test, update = made("<", stop, counter), made("-", counter, size)
    else:
        test, update = made("<", counter, stop), made("+", counter, step)
    loop = Term(
        "loop", each.label, (test, made("block", *first, body), made("assign", counter, update), otherwise), span
    )
    return made("block", made("counter", *before, made("assign", counter, start)), loop)


def _is_flat(each: Term) -> bool:
    return all(term.kind != "each" for term in each.parts[2].walk())


def _yielding(loops: Term, taking: Callable[[Term], Term]) -> Term:
    """A comprehension's loops, with what `taking` makes of the item in the place of its `yield`."""
    if loops.kind == "yield":
        return taking(loops.parts[0])
    return (
        loops.having(_yielding(part, taking) for part in loops.parts)
        if loops.kind in ("each", "if", "block")
        else loops
    )


def _is_builtin(term: Term, name: str, count: int) -> bool:
    return term.kind == "call" and term.label == name and term.parts[0] == NOTHING and len(term.parts) == count + 1


def without_early_returns(block: Term) -> Term:
    """To return from a loop what is returned right after it is to break it off."""
    *before, loop, last = block.parts if len(block.parts) > 1 else (block, block)
    if last.kind != "return" or loop.kind not in ("loop", "each") or loop.parts[3].parts or not loop.label:
        return block
    shape = last.shape()

    def breaking(term: Term) -> Term:
        if term.kind == "return" and term.shape() == shape:
            return Term("break", loop.label, (), term.span)
        return (
            term.having(map(breaking, term.parts)) if term.kind in ("loop", "each", "if", "block", "switch") else term
        )

    return block.having((*before, breaking(loop), last))


def is_collecting(term: Term) -> bool:
    if term.kind == "collect":
        return True
    takers = ("sum", 1), ("any", 1), ("all", 1), ("next", 2)
    return any(_is_builtin(term, *taker) for taker in takers) and term.parts[1].kind == "collect"


def collecting(term: Term, result: Term) -> Term:
    """The statements that leave the value of a comprehension, or its `sum`, `any`, `all` or `next`, in `result`."""
    name, span = term.label, term.span

    def made(kind: str, *parts: Term, label: str = "") -> Term:
        return Term(kind, label, parts, span)

    def taking(item: Term) -> Term:
        if name == "sum":
            return made("assign", result, made("+", result, item))
        if name == "next":
            return made("block", made("assign", result, item), made("break", label="found"))
        if name in ("any", "all"):
            value = made("constant", label="true" if name == "any" else "false")
            found = made("return", value) if result is NOTHING else made("assign", result, value)
            leave = made("block", found, made("break", label="found"))
            return made("if", item, leave, _EMPTY) if name == "any" else made("if", item, _EMPTY, leave)
        if item.kind == "pair":
            return made("assign", made("index", result, item.parts[0]), item.parts[1])
        return Term("call", "add", (result, item), item.span)

    loops = _yielding((term if term.kind == "collect" else term.parts[1]).parts[0], taking)
    if name == "next":
        return made("block", made("assign", result, term.parts[2]), made("scope", loops, label="found"))
    if name not in ("any", "all"):
        start = number(0, span) if name == "sum" else made("list", label=name.replace("generator", "list"))
        return made("block", made("assign", result, start), loops)
    otherwise, search = (
        made("constant", label="false" if name == "any" else "true"),
        made("scope", loops, label="found"),
    )
    if result is NOTHING:
        return made("block", search, made("return", otherwise))
    return made("block", made("assign", result, otherwise), search)
