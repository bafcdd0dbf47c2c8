"""Doubts about a name that means nothing, such as `foo`, `doStuff` or `func2`."""

from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.subjects import Subject

_NONSENSE = frozenset(
    [
        "foo",
        "baz",
        "qux",
        "quux",
        "foobar",
        "asdf",
        "qwerty",
        "xxx",
        "yyy",
        "zzz",
        "aaa",
        "blah",
        "bla",
        "stuff",
        "thing",
        "things",
        "thingy",
    ]
)
_VAGUE = frozenset({"something", "whatever", "it", "tmp", "temp", "my", "some", "bar"})
_EMPTY = frozenset({"do", "the", "func", "function", "method", "fn", "helper", "proc"})
_LONGEST_ACCIDENT = 2  # more numbered names in one class are a series
_FEWEST_IDENTIFIERS = 3  # of a body that is clear enough to be named


def placeholder_doubt(subject: Subject) -> Doubt | None:
    name = subject.name
    if name[-1] not in _NONSENSE and not _is_filler(name):
        return None
    if subject.function.local or subject.is_called_by_a_framework or len(subject.identifiers) < _FEWEST_IDENTIFIERS:
        return None
    # Sample code is nonsense throughout, and `Thing` is a term of some fields.
    if not _NONSENSE.isdisjoint(subject.body_words | subject.signature_words | subject.family.title_words):
        return None
    # A paper numbers its methods, and so does a decompiler.
    if name[-1].isdigit() and (len(name[-1]) > 1 or subject.family.name_words[name[0]] > _LONGEST_ACCIDENT):
        return None
    return Doubt("placeholder", len(name) - 1, "", breach="placeholder")


def _is_filler(name: tuple[str, ...]) -> bool:
    """Several words, of which none says anything."""
    if name[0] in ("handle", "process"):
        return name[1:] in (("it",), ("something",))
    is_empty = len(name) > 1 and all(word in _VAGUE or word in _EMPTY or word.isdigit() for word in name)
    return is_empty and not _EMPTY.isdisjoint(name) and not _EMPTY.issuperset(name) and name[-1] != "bar"
