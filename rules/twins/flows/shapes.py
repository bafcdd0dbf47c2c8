"""Statements and choices that spell out what a library call says in a word, or what a language implies."""

from collections.abc import Iterator

from clonelint.models.twins.form import NOTHING, Span, Term

_NULL = Term("constant", "null")
_HOLDERS = ("block", "if", "loop", "each", "switch", "scope", "try", "with")  # of statements


def contracted(term: Term) -> Term:
    """Its parts have their loose idioms already."""
    if term.kind == "choice":
        return _of_choice(term) or term
    if term.kind == "if" and len(term.parts) == 3 and not term.parts[2].parts:
        only = _only(term.parts[1])
        if only.kind == "assign" and (value := _extreme(term.parts[0], only.parts[1], only.parts[0], term)):
            return only.having((only.parts[0], value))
    if term.kind == "each" and (only := _only(term.parts[2]))[:2] == ("call", "add") and not term.parts[3].parts:
        is_copied = [part.shape() for part in only.parts[1:]] == [term.parts[0].shape()]
        return Term("call", "addAll", (only.parts[0], term.parts[1]), term.span) if is_copied else _over_keys(term)
    if term.kind == "each":
        return _over_keys(term)
    return _without_iterators(term) if term.kind == "block" else term


def _only(block: Term) -> Term:
    return block.parts[0] if block.kind == "block" and len(block.parts) == 1 else NOTHING


def _of_choice(choice: Term) -> Term | None:
    test, then, otherwise = choice.parts
    if test.kind == "in" and then.shape() == Term("index", "", test.parts[::-1]).shape():
        return Term("call", "get", (*then.parts, otherwise), choice.span)
    return _extreme(test, then, otherwise, choice)


def _extreme(test: Term, then: Term, otherwise: Term, whole: Term) -> Term | None:
    if test.kind == "not":
        test, then, otherwise = test.parts[0], otherwise, then
    shapes = [part.shape() for part in test.parts] if test.kind == "<" else []
    for name, outcomes in (("min", (then, otherwise)), ("max", (otherwise, then))):
        if shapes == [one.shape() for one in outcomes]:
            return Term("call", name, (NOTHING, *test.parts), whole.span, "library")
    return None


def _over_keys(each: Term) -> Term:
    """A loop over a map's keys or entries, as one over the map."""
    target, source, body, otherwise = each.parts
    if source.kind != "call" or source.label not in ("keys", "items") or len(source.parts) != 1:
        return each
    (whole,) = source.parts
    if source.label == "items" and target.kind == "list" and len(target.parts) == 2:
        target, value = target.parts
        taken = Term("assign", "", (value, Term("index", "", (whole, target), value.span)), value.span)
        body = Term("block", "", (taken, body))
    elif source.label == "items":

        def by_key(term: Term) -> Term:
            if term.kind == "call" and term.label in ("getKey", "getValue") and term.parts[0][:2] == target[:2]:
                return term.parts[0] if term.label == "getKey" else Term("index", "", (whole, *term.parts), term.span)
            return term.having(map(by_key, term.parts))

        body = by_key(body)
    return each.having((target, whole, body, otherwise))


def _without_iterators(block: Term) -> Term:
    """`it = xs.iterator()` and a loop that starts with `x = it.next()`, as a loop over `xs`."""
    parts: list[Term] = []
    for part in block.parts:
        if parts and part.kind == "loop" and (each := _as_each(parts[-1], part)):
            parts[-1] = each
        else:
            parts.append(part)
    return block.having(parts)


def _as_each(start: Term, loop: Term) -> Term | None:
    test, body, update, otherwise = loop.parts
    if start.kind != "assign" or start.parts[1][:2] != ("call", "iterator") or test[:2] != ("call", "hasNext"):
        return None
    first, uses = [*body.parts, NOTHING][0], sum(term[:2] == start.parts[0][:2] for term in loop.walk())
    if first.kind != "assign" or first.parts[1][:2] != ("call", "next") or uses != 2 or update.parts:
        return None
    parts = first.parts[0], start.parts[1].parts[0], body.having(body.parts[1:]), otherwise
    return Term("each", loop.label, parts, loop.span)


def with_plain_returns(body: Term, end: Span) -> Term:
    """Python's null for a function that just ends is spelled out if it has other results, and else left unsaid."""
    has_results = any(
        term.kind == "return" and term.parts and term.parts[0][:2] != _NULL[:2] for term in _statements(body)
    )

    def rewritten(term: Term) -> Term:
        if term.kind == "return" and (not term.parts or not has_results):
            return term.having([_NULL._replace(span=term.span)] * has_results)
        return term.having(map(rewritten, term.parts)) if term.kind in _HOLDERS else term

    last = [NOTHING, *body.parts][-1]
    is_endless = last.kind == "loop" and last.parts[0][:2] == ("constant", "true")
    is_open = has_results and not is_endless and last.kind != "return"
    return rewritten(body.having([*body.parts, *[Term("return", span=end)] * is_open]))


def _statements(term: Term) -> Iterator[Term]:
    yield term
    for part in term.parts if term.kind in _HOLDERS else ():
        yield from _statements(part)
