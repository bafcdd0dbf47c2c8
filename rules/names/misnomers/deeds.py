"""The kinds of effect that a call has, by the first word of its name, and the effects that a function has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.memo import memo
from clonelint.models.names.usage import Result
from clonelint.models.words import split_name
from clonelint.rules.names.misnomers.subjects import Action, Subject


class Deed(NamedTuple):
    verb: str
    words: str  # that promise it in a name, and do it in a callee's
    signs: str = ""  # more words that hint at it, when a body has them anywhere
    opposite: str = ""  # a deed that the verb model takes for a like one, since the two are done to the same things
    is_effect: bool = True
    phrase: str = ""  # for a finding, before the container that it is done to

    def said_of(self, action: Action) -> str:
        is_on_container = action.receiver not in ("", "os", "shutil", "Files") and action.method in CONTAINER_METHODS
        return f"{self.phrase} `{action.receiver}`" if is_on_container else f"calls `{action}`"


_DEEDS = (
    Deed("add", "add append insert put push extend register", "set", "remove", phrase="adds to"),
    Deed(
        "remove",
        "remove delete discard clear pop poll unlink rmtree rmdir erase purge unregister",
        "del drop null none false empty filter skip continue deleted deletion removed removal garbage",
        "add",
        phrase="removes from",
    ),
    Deed("set", "set"),
    Deed("write", "write writerow writerows writelines save dump", "out output", "remove"),
    Deed("print", "print println printf", "out"),
    Deed("send", "send sendall sendmail sendto publish", "post emit notify request http url client"),
    Deed("open", "open connect start", "new", "close"),
    Deed("close", "close disconnect stop cancel shutdown terminate release", "", "open"),
    Deed("sort", "sort", "sorted compare comparator order swap", phrase="sorts"),
    Deed("read", "load read parse", "input reader loads", "write", is_effect=False),
    Deed(
        "check",
        "check validate verify assert",
        "if raise throw require ensure valid fail error except catch try",
        "set",
        is_effect=False,
    ),
)
CONTAINER_METHODS = frozenset(
    {"add", "append", "put", "extend", "remove", "discard", "clear", "pop", "poll", "sort", ""}
)  # "" is del
_AFTERMATH = frozenset({"commit", "flush", "execute", "login", "starttls"})  # calls that go with a deed, and are none
_SENDING = ("post", "notify", "emit")  # as callees. In a name, `post` is as often "after".
_PURE = re.compile(
    r"(?:get|is|to)[A-Z]\w*|if|for|len|size|length|sum|min|max|str|int|float|list|sorted|any|all|keys|values|items|listdir"
    r"|lower|upper|title|strip|trim|replace|split|join|format|startswith|endswith|contains|equals"
)
_MOST_LINES = 8
_BY_WORD = {word: deed for deed in _DEEDS for word in deed.words.split()}


def promised_by(verb: str) -> Deed | None:
    return _BY_WORD.get(verb)


@memo(1 << 12)
def done_by(method: str) -> Deed | None:
    deed = _BY_WORD["send"] if method in _SENDING else next(map(_BY_WORD.get, split_name(method)), None)
    return deed if deed and deed.is_effect else None


def effects_of(subject: Subject) -> Iterator[tuple[Deed, Action]]:
    """The calls whose effect is known, and a `del` as one of them."""
    yield from ((_BY_WORD["remove"], Action(one.variable, "")) for one in subject.writes if one.deletes)
    yield from ((deed, action) for action in subject.actions if (deed := done_by(action.method)))


def shows(subject: Subject, deed: Deed) -> bool:
    """Whether anything in the code hints that the function does it."""
    return not subject.body_words.isdisjoint(f"{deed.words} {deed.signs}".split())


def shows_verb(subject: Subject) -> bool:
    """Whether anything in the code hints that the function does what its first word says."""
    verb = subject.name[0]
    if f"{subject.function.name}(" in subject.code:
        return True
    if deed := promised_by(verb):
        return shows(subject, deed)
    return any(word.startswith(verb.removesuffix("e")) for word in subject.body_words)


def only_computes(subject: Subject) -> bool:
    """All that it calls is known to change nothing."""
    return subject.changes_nothing and all(map(_PURE.fullmatch, subject.callees))


def sole_effect(subject: Subject) -> tuple[Deed, Action] | None:
    """The first effect of a short function that has only known ones, if no word of its name announces it."""
    if subject.result not in (Result.NOTHING, Result.TRUTH) or subject.function.statements > _MOST_LINES:
        return None
    if any(not done_by(one.method) and one.method not in _AFTERMATH for one in subject.actions):
        return None
    effects = [(deed, action) for deed, action in effects_of(subject) if not _is_housekeeping(deed, action, subject)]
    if not effects or any(promised_by(word) is deed for word in subject.name for deed, _ in effects):
        return None
    return None if subject.stores or subject.lines > _MOST_LINES else effects[0]


def _is_housekeeping(deed: Deed, action: Action, subject: Subject) -> bool:
    """What is done to a local variable stays inside, unless it is output."""
    return deed.verb not in ("write", "print", "send") and subject.is_local(action.receiver)
