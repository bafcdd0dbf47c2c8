"""The kinds of effect that a call has, by the first word of its name, and which of them a verb rules out."""

from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.memo import memo
from clonelint.models.names.usage import Result
from clonelint.models.words import split_name
from clonelint.rules.names.misnomers.subjects import Action, Subject


class Deed(NamedTuple):
    verb: str
    words: str  # that promise it in a name, and do it in a callee's
    signs: str  # more words that hint at it, when a body has them anywhere
    clashes: str  # the deeds that are plainly not a way to do this one
    is_effect: bool = True
    phrase: str = ""  # for a finding, before the container that it is done to

    def said_of(self, action: Action) -> str:
        is_on_container = action.receiver not in ("", "os", "shutil", "Files") and action.method in _CONTAINER_METHODS
        return f"{self.phrase} `{action.receiver}`" if is_on_container else f"calls `{action}`"


_DEEDS = (
    Deed("add", "add append insert put push extend register", "set", "remove sort", phrase="adds to"),
    Deed(
        "remove",
        "remove delete discard clear unlink rmtree rmdir erase purge unregister",
        "del pop drop null none false empty filter skip continue deleted deletion removed removal garbage",
        "add sort",
        phrase="removes from",
    ),
    Deed("set", "set", "", "sort send"),
    Deed("write", "write writerow writerows writelines save dump", "out output", "remove"),
    Deed("print", "print println printf", "out", "remove send"),
    Deed("send", "send sendall sendmail sendto publish", "post emit notify", "sort remove"),
    Deed("open", "open connect start", "new", "close remove sort"),
    Deed("close", "close disconnect stop shutdown terminate release", "", "open sort"),
    Deed("sort", "sort", "sorted compare comparator order swap", "send write print remove close", phrase="sorts"),
    Deed("read", "load read parse fetch download", "input reader loads", "write print send remove close sort", False),
    Deed("create", "create build make", "new add put append", "remove sort", False),
    Deed("update", "update", "set put add", "sort print", False),
    Deed("filter", "filter", "if", "sort send print", False),
    Deed("count", "count sum compute calculate", "", "send remove close write print", False),
    Deed(
        "check",
        "check validate verify assert",
        "if raise throw require ensure valid fail error except catch try",
        "set remove send write sort",
        False,
    ),
)
_CONTAINER_METHODS = frozenset(
    {"add", "append", "put", "extend", "remove", "discard", "clear", "sort", ""}
)  # "" is del
_AFTERMATH = frozenset({"commit", "flush", "execute", "login", "starttls"})  # calls that go with a deed, and are none
_MOST_LINES = 8
_BY_WORD = {word: deed for deed in _DEEDS for word in deed.words.split()}


def promised_by(verb: str) -> Deed | None:
    return _BY_WORD.get(verb)


@memo(1 << 12)
def done_by(method: str) -> Deed | None:
    deed = next(map(_BY_WORD.get, split_name(method)), None)
    return deed if deed and deed.is_effect else None


def effects_of(subject: Subject) -> Iterator[tuple[Deed, Action]]:
    """The calls whose effect is known, and a `del` as one of them."""
    yield from ((_BY_WORD["remove"], Action(one.variable, "")) for one in subject.writes if one.deletes)
    yield from ((deed, action) for action in subject.actions if (deed := done_by(action.method)))


def shows(subject: Subject, deed: Deed) -> bool:
    """Whether anything in the code hints that the function does it."""
    is_recursive = f"{subject.function.name}(" in subject.code
    return is_recursive or not subject.body_words.isdisjoint(f"{deed.words} {deed.signs}".split())


def clashing_effect(subject: Subject, promised: Deed) -> tuple[Deed, Action] | None:
    """An effect that the promise rules out, in a short function that does nothing else."""
    if subject.result not in (Result.NOTHING, Result.TRUTH) or subject.function.statements > _MOST_LINES:
        return None
    effects = [(deed, action) for deed, action in effects_of(subject) if not _is_housekeeping(deed, action, subject)]
    if not effects or any(deed.verb not in promised.clashes.split() for deed, _ in effects) or shows(subject, promised):
        return None
    is_named = any(promised_by(word) is effects[0][0] for word in subject.name)
    has_other_calls = any(not done_by(one.method) and one.method not in _AFTERMATH for one in subject.actions)
    return None if is_named or has_other_calls or subject.stores or subject.lines > _MOST_LINES else effects[0]


def _is_housekeeping(deed: Deed, action: Action, subject: Subject) -> bool:
    """What is done to a local variable stays inside, unless it is output."""
    return deed.verb not in ("write", "print", "send") and subject.is_local(action.receiver)
