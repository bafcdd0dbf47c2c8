"""What an edit did to all that isn't a step: the types of numbers, decorators, a class's header, and imports."""

from collections.abc import Collection, Iterator, Mapping

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.differences import Difference
from clonelint.rules.twins.flows import library
from clonelint.rules.twins.flows.idioms import key
from clonelint.rules.twins.judging.outcomes import UNREVIEWED, Effect

_WIDTHS = {"byte": 1, "short": 2, "char": 2, "int": 4, "long": 8, "float": 4, "double": 8}
_FRACTIONS = ("float", "double")
# Decorators that say how code is called, checked or sped up, and leave what it computes.
_INCIDENTAL = frozenset(
    {
        *("property", "setter", "getter", "deleter", "cached_property", "cache", "lru_cache", "wraps", "deprecated"),
        *("abstractmethod", "abstractproperty", "total_ordering", "unique", "skip", "skipIf", "skipUnless"),
    }
)


def trait_effects(
    side: int, old: Term, new: Term, renamed: Mapping[str, str], twin: Collection[str], is_ordered: bool
) -> Iterator[Effect]:
    """`twin` has the keys of the names in the twin's file. `is_ordered` says that an enum's order is used."""

    def drift(kind: str, trait: Term | None, cause: str) -> Effect:
        shown = trait or new._replace(parts=())
        terms = (None, shown) if side else (shown, None)
        return Effect("drift", side, Difference(kind, 0.9, terms, (None, None)), f"{kind} {cause}")

    def name(trait: Term) -> str:
        written = (trait.parts[0] if trait.parts else trait).label.rpartition(".")[2]
        return renamed.get(written, written)

    def of(label: str) -> tuple[list[Term], list[Term]]:
        a, b = ([one for one in form.parts if one[:2] == ("trait", label)] for form in (old, new))
        return a, b

    for before, after in _retyped(*of("type")):
        was, now = name(before), name(after)
        is_worse = (was in _FRACTIONS) != (now in _FRACTIONS) or _WIDTHS[now] < _WIDTHS[was]
        yield drift("type", after, f"{was} {now}") if is_worse else UNREVIEWED
    for label in ("static", "synchronized", "async", "if", "decorator", "base", "component", "constant"):
        befores, afters = of(label)
        names = [[name(one) for one in traits] for traits in (befores, afters)]
        if label in ("base", "component", "constant"):
            if names[0] == names[1]:
                continue
        elif [one.shape() for one in befores] == [one.shape() for one in afters]:
            continue
        yield UNREVIEWED
        fresh = [one for one in afters if name(one) not in names[0]]
        if label == "static" or (label == "if" and befores and afters and not _mentions_library(befores + afters)):
            yield drift("condition" if label == "if" else "declaration", [*afters, None][0], label)
        elif label == "decorator":
            for one, others in (*((one, befores) for one in afters), *((one, afters) for one in befores)):
                is_bare_dataclass = name(one) == "dataclass" and one.parts[0].kind != "call"
                if (
                    one.shape() not in map(Term.shape, others)
                    and name(one) not in _INCIDENTAL
                    and not is_bare_dataclass
                ):
                    yield drift("declaration", one if one in afters else None, name(one))
        elif label == "base":
            lost = [one for one in befores if name(one) not in names[1] and key(name(one)) in twin and not one.note]
            if lost and not any(library.is_library(one.parts[0]) for one in lost):
                yield drift("declaration", [*fresh, None][0], name(lost[0]))
        elif label in ("component", "constant"):
            yield from (drift("declaration", one, label) for one in fresh if key(name(one)) not in twin)
            kept = [[one for one in own if one in other] for own, other in (names, names[::-1])]
            if kept[0] != kept[1] and (label == "component" or is_ordered):
                yield drift("order", afters[0]._replace(span=(afters[0].span[0], afters[-1].span[1])), label)
    for call in _rebound(old, new):
        yield drift("call", call, call.label)


def _retyped(befores: list[Term], afters: list[Term]) -> list[tuple[Term, Term]]:
    """A variable's type is known by its name, or by its place if it was renamed."""
    pairs: list[tuple[Term, Term]] = []
    for variable in dict.fromkeys(one.note for one in befores):
        pairs += zip(*([one for one in traits if one.note == variable] for traits in (befores, afters)), strict=False)
    if len(befores) == len(afters):
        names = [{one.note for one in traits} for traits in (befores, afters)]
        pairs += [
            (a, b) for a, b in zip(befores, afters, strict=True) if a.note not in names[1] and b.note not in names[0]
        ]
    return [(one, other) for one, other in pairs if one.shape() != other.shape()]


def _mentions_library(traits: list[Term]) -> bool:
    return any(library.is_library(term) for trait in traits for term in trait.walk())


def _rebound(old: Term, new: Term) -> list[Term]:
    """The calls that keep their name, and now go to another package of the standard library."""
    calls = [
        {(one.label, library.package(one.parts[0])): one for one in form.walk() if _is_standard(one)}
        for form in (old, new)
    ]
    gone = {name for name, _ in calls[0].keys() - calls[1].keys()}
    return [call for (name, package), call in calls[1].items() if name in gone and (name, package) not in calls[0]]


def _is_standard(call: Term) -> bool:
    return call.kind == "call" and not call.parts[0].note and library.is_library(call.parts[0])
