"""Ways of saying one thing, made to coincide.

`exact` keeps the behaviour, so code with equal exact forms is the same code. `loose` goes on to drop what two languages
need not share. Each rewrites one term whose parts are done already.
"""

from clonelint.models.memo import memo
from clonelint.models.twins.form import NOTHING, Term, number, text, value_of
from clonelint.models.words import split_name
from clonelint.rules.twins.flows import library
from clonelint.rules.twins.flows.arithmetic import folded
from clonelint.rules.twins.flows.shapes import contracted

FALSY = Term("falsy")  # what a bare test compares with: null, zero, false or empty

_NAMESPACES = ("self", "module", "nothing")
_MOST_ALTERNATIVES = 30  # of an `in` that is spelled out


@memo(1 << 14)
def key(name: str) -> str:
    """The same for `getLevel`, `_level` and `LEVEL`."""
    words = split_name(name.partition("'")[0])
    return "".join(words[1:] if len(words) > 1 and words[0] in ("get", "is") else words) or name


def negated(term: Term) -> Term:
    return term.parts[0] if term.kind == "not" and is_boolean(term.parts[0]) else Term("not", "", (term,), term.span)


def is_boolean(term: Term) -> bool:
    if term.kind in ("and", "or"):
        return all(map(is_boolean, term.parts))
    return term.kind in ("not", "<", "==", "is", "in", "is-a", "bool") or is_constant(term, "true", "false")


def is_constant(term: Term, *labels: str) -> bool:
    return term.kind == "constant" and term.label in labels


def is_number(term: Term, value: int) -> bool:
    return term.kind == "number" and value_of(term) == value


def exact(term: Term) -> Term:
    kind, label, parts, span, _ = term
    if kind in (">", "<=", ">=") or (kind == "<" and not term.note):
        less = Term("<", "", parts if kind in ("<", ">=") else parts[::-1], span, kind)
        return negated(_emptiness(less)) if "=" in kind else _emptiness(less)
    if kind == "!=":
        return negated(exact(term._replace(kind="==")))
    if kind == "not":
        return negated(parts[0])._replace(span=span)
    if kind == "text":
        return text(parts, span)
    if kind in ("+", "*", "and", "or") and parts[0].kind == kind:
        return term.having((*parts[0].parts, *parts[1:]))
    if kind == "choice" and {one.label for one in parts[1:] if one.kind == "constant"} == {"true", "false"}:
        return Term("bool", "", parts[:1], span) if parts[1].label == "true" else negated(parts[0])
    if kind == "field" and label == "length" and parts[0].kind not in _NAMESPACES:
        return Term("length", "", parts, span)
    if kind == "call":
        whose, *arguments = parts
        if label in ("size", "length", "isEmpty") and not arguments and whose.kind not in (*_NAMESPACES, "super"):
            length = Term("length", "", (whose,), span)
            return Term("==", "", (length, number(0, span)), span) if label == "isEmpty" else length
        if label in ("len", "bool") and len(arguments) == 1 and whose.kind == "nothing":
            return Term(label.replace("len", "length"), "", (*arguments,), span)
    return term


def _emptiness(less: Term) -> Term:
    left, right = less.parts
    if is_number(left, 0) and right.kind == "length":
        return negated(Term("==", "", (right, left), less.span))
    if left.kind == "length" and is_number(right, 1):
        return Term("==", "", (left, number(0, right.span)), less.span)
    return less


def loose(term: Term) -> Term:
    """A callee or field keeps its spelling here: `named` comes last."""
    term = exact(term)
    if term.kind == "if" and len(term.parts) == 3 and not term.parts[2].parts and _is_debugging(term.parts[0]):
        return NOTHING
    return settled(library.idiom(term) if term.kind == "call" else contracted(term))


def _is_debugging(test: Term) -> bool:
    if test.kind == "or":
        return any(map(_is_debugging, test.parts))
    return test.kind == "field" and not {"debug", "verbose"}.isdisjoint(split_name(test.label))


def settled(term: Term) -> Term:
    """The part of `loose` that may apply again, once a value has taken the place of its variable."""
    kind, label, parts, span, note = term = exact(term) if term.kind != "call" else term
    if kind == "cast":
        return _whole(parts[0], term) if note == "truncates" else parts[0]
    if kind == "call" and label == "int" and len(parts) == 2 and parts[1].kind in ("/", "//", "number"):
        return _whole(parts[1], term)
    if kind == "length" and has_empty_default(parts[0]):
        return term.having(parts[0].parts[:1])
    if kind == "format" and label in ("d", "r", "i", "c"):
        return parts[0]
    if kind == "number" and isinstance(value := value_of(term), float) and value.is_integer():
        return number(int(value), span)._replace(note=note)
    if kind in ("==", "is") and parts[1] is not FALSY:
        return _equality(term)
    if kind == "<" and is_number(parts[1], 0) and _is_comparison(parts[0]):
        return term.having(parts[0].parts)
    if kind == "<" and is_number(parts[0], 0) and _is_comparison(parts[1]):
        return term.having(parts[1].parts[::-1])
    if kind == "in":
        return _membership(term)
    if kind in ("|", "&") and any(map(is_boolean, parts)):
        return term._replace(kind="or" if kind == "|" else "and")
    if kind == "*" and len(parts) == 2 and parts[0].kind == "list" and len(parts[0].parts) == 1:
        return Term("call", "array", (NOTHING, parts[1], *library.filling(parts[0].parts[0])), span, "library")
    if (
        kind == "index"
        and parts[0][:2] == ("call", "sorted")
        and len(parts[0].parts) == 2
        and parts[1].label in ("0", "-1")
    ):
        return parts[0]._replace(label="min" if parts[1].label == "0" else "max", span=span)
    if term[:2] == ("call", "remove") and len(parts) == 2:
        end = {"0": "removeFirst", "-1": "removeLast"}.get(_from_the_end(*parts).label)
        return Term("call", end, parts[:1], span) if end and parts[1].kind != "string" else term
    if kind == "index":
        return term.having((parts[0], _from_the_end(parts[0], parts[1])))
    if kind == "slice":
        whole, start, stop, step = parts
        if stop[:2] == ("call", "min") and len(stop.parts) == 3:  # Python stops at the end by itself
            stop = next((one for one in stop.parts[1:] if one.kind != "length"), stop)
        is_to_the_end = stop.kind == "length" and stop.parts[0].shape() == whole.shape()
        bounds = NOTHING if is_number(start, 0) else start, NOTHING if is_to_the_end else stop
        return term.having((whole, *(_from_the_end(whole, one) for one in bounds), step))
    if kind == "assign" and parts[1].kind == "slice" and parts[1].shape() == _backwards(parts[0]).shape():
        return Term("call", "reverse", parts[:1], span)
    if kind == "throw" and parts and parts[0].kind in ("call", "field", "module") and not label:
        name = parts[0].label.rpartition(".")[2]
        if name[:1].isupper():
            return Term("throw", key(name.removesuffix("Exception").removesuffix("Error")), parts[0].parts[1:], span)
    return folded(term._replace(kind=">>") if kind == ">>>" else term)


def has_empty_default(term: Term) -> bool:
    """As in `name or ""`, where the other language's value may be empty from the start."""
    last = term.parts[1] if term.kind == "or" and len(term.parts) == 2 else NOTHING
    return last[:2] == ("string", "") or (last.kind == "list" and not last.parts)


def _backwards(whole: Term) -> Term:
    return Term("slice", "", (whole, NOTHING, NOTHING, number(-1, whole.span)))


def _whole(value: Term, cast: Term) -> Term:
    if value.kind == "/":
        return value._replace(kind="//", note="")
    return value if value.kind in ("//", "number") else Term("call", "int", (NOTHING, value), cast.span, cast.note)


def _is_comparison(term: Term) -> bool:
    return term.kind == "call" and key(term.label) == "compareto" and len(term.parts) == 2


def _equality(term: Term) -> Term:
    left, right = term.parts[::-1] if term.parts[0].kind in ("constant", "number", "string") else term.parts
    if is_constant(right, "true", "false"):
        return left if right.label == "true" else negated(left)
    if is_number(right, 0) and _is_comparison(left):
        left, right = left.parts
    elif right.kind in ("string", "list") and not (right.label if right.kind == "string" else right.parts):
        left, right = Term("length", "", (left,), left.span), number(0, right.span)
    sense = "identity" if term.kind == "is" else term.note  # which against a literal is all one
    return Term("==", "", (left, right), term.span, sense * (right.kind not in ("constant", "number", "string")))


def _membership(term: Term) -> Term:
    item, among = term.parts
    if among.kind == "call" and among.label == "keys":
        return term.having((item, among.parts[0]))
    choices = among.parts if among.kind == "list" and among.label != "map" else ()
    if among.kind == "string" and not among.note:
        choices = tuple(among._replace(label=character) for character in among.label)
    if 0 < len(choices) <= _MOST_ALTERNATIVES:
        return Term("or", "", tuple(_equality(Term("==", "", (item, one), term.span)) for one in choices), term.span)
    return term


def _from_the_end(whole: Term, index: Term) -> Term:
    if index.kind == "-" and index.parts[0].kind == "length" and index.parts[0].parts[0].shape() == whole.shape():
        return folded(Term("negate", "", index.parts[1:], index.span))
    return index


def absence(value: Term) -> Term:
    """The test that holds where a bare test of the value fails. That of `x.hasName()` is `x.name == null`."""
    if value.note == "has":
        subject = value._replace(label=value.label.removeprefix("has"), note="getter")
        return Term("==", "", (subject, Term("constant", "null", (), value.span)), value.span)
    return Term("==", "", (value, number(0, value.span) if value.kind == "length" else FALSY), value.span)


def _is_reference(parameters: Term, body: Term) -> bool:
    """Whether a lambda only hands its argument to one function, or reads one field of it."""
    used = [part.shape() for part in body.parts if part.kind not in _NAMESPACES]
    return body.kind in ("field", "call", "length") and used == [one.parts[0].shape() for one in parameters.parts] != []


def named(term: Term) -> Term:
    """With each field and callee under its key, and without the class, module or object that it merely lives in."""
    kind, label, parts, span, note = term
    if kind == "module":
        return Term("field", key(label.rpartition(".")[2]), (NOTHING,), span, "outside")
    if kind == "lambda" and _is_reference(*parts):
        return Term("field", parts[1].label or "size", (NOTHING,), span)
    if kind == "index" and parts[1].kind == "string" and parts[1].label.isidentifier():  # a map for an object
        return Term("field", key(parts[1].label), parts[:1], span)
    if kind not in ("field", "call"):
        return term._replace(label=key(label)) if kind == "keyword" else term
    whose, *arguments = parts
    if whose.kind == "self" or whose.note == "outside":
        whose = NOTHING
    words = split_name(label)
    if kind == "call" and len(words) > 1:
        if words[0] == "set" and len(arguments) == 1:
            return Term("assign", "", (Term("field", "".join(words[1:]), (whose,), span), *arguments), span, note)
        if words[0] in ("get", "is", "has"):
            kind, note = ("call", note or "getter") if arguments else ("field", note or "getter")
    if kind == "field" and len(words) > 1 and words[0] == "has" and whose != NOTHING and note != "library":
        note = "has"
    if label[:1].isupper() and kind == "field":
        note = "outside"
    return Term(kind, key(label), (whose, *arguments), span, note)
