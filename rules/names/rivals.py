"""Names that may fit a function better than its own: one with a word changed, or a sibling's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from clonelint.models.names.context import Context, contexts_of
from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.predictor import END_OF_NAME, Reading
from clonelint.models.syntax.outline import Function, Module
from clonelint.models.words import Name, split_name

# A rival changes one word into another that the corpus has seen it contrast with, or is a sibling's name, or both.
# Each kind has a judge of its own, since the evidence of a paste is unlike that of a wrong word.
KINDS = ("word", "sibling")

_LEAST_LEAD = 1.0  # nats by which the model must prefer another word
_SURPRISE = -4.0  # a word's log-probability
_LIKE_BODIES = 0.7  # the share of tokens in common from which a body may have been pasted
_NEARBY = 40  # siblings on either side that are searched for a like body; an equal one is found anywhere
_OWN_CALL = re.compile(r"(?<![\w.])(?:(?:self|this|cls|[A-Z][a-z]\w*)\.)?(\w+) ?\(|this::(\w+)")
_TOKEN = re.compile(r"\w+|[^\w\s]")


class Member:
    """A function, with what several questions about it need."""

    def __init__(self, function: Function, context: Context) -> None:
        self.function, self.context, self.name = function, context, split_name(function.name)

    @cached_property
    def tokens(self) -> list[str]:
        return _TOKEN.findall(self.context.body)

    @cached_property
    def token_pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(zip(["", *self.tokens], self.tokens, strict=False))

    @cached_property
    def identifiers(self) -> frozenset[Name]:
        return frozenset(filter(None, map(split_name, set(self.tokens))))

    @cached_property
    def own_calls(self) -> list[str]:
        """What it calls on its own object or class, on a class by name, or on nothing."""
        return list(dict.fromkeys(called or referred for called, referred in _OWN_CALL.findall(self.context.body)))

    def likeness(self, other: "Member") -> float:
        """Of the two bodies, from 0 to 1."""
        return 2 * len(self.token_pairs & other.token_pairs) / max(1, len(self.token_pairs) + len(other.token_pairs))

    def calls(self, other: "Member") -> bool:
        return other.function.name in self.tokens


class Rival(NamedTuple):
    name: Name
    place: int  # of the first word that differs
    sibling: Member | None  # the function of the same class that has this name
    kinds: tuple[str, ...]  # of KINDS


class Family:
    """The functions of one class, or those of one file that are in no class."""

    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self._places = {id(member): place for place, member in enumerate(members)}
        self._by_name: defaultdict[Name, list[Member]] = defaultdict(list)
        self._by_body: defaultdict[str, list[Member]] = defaultdict(list)
        self._by_beginning: defaultdict[Name, dict[Name, None]] = defaultdict(dict)
        for member in members:
            self._by_name[member.name].append(member)
            self._by_body[member.context.body.replace(" ", "")].append(member)
            for length in range(1, len(member.name) + 2):
                self._by_beginning[(*member.name, END_OF_NAME)[:length]][member.name] = None

    def named(self, name: Name) -> list[Member]:
        return self._by_name.get(name, [])

    def with_body_of(self, member: Member) -> list[Member]:
        return self._by_body[member.context.body.replace(" ", "")]

    def rivals(self, member: Member, reading: Reading, contrasts: Contrasts) -> list[Rival]:
        alike = (other.name for other in self._alike(member))
        names = dict.fromkeys(
            [*self._preferred(member.name, reading), *_contrasting(member.name, reading, contrasts), *alike]
        )
        found = (
            self._rival(name, member, contrasts) for name in names if name and "".join(name) != "".join(member.name)
        )
        return [rival for rival in found if rival.kinds]

    def _rival(self, name: Name, member: Member, contrasts: Contrasts) -> Rival:
        own, place = member.name, _first_difference(name, member.name)
        sibling = max(self.named(name), key=member.likeness, default=None)
        is_one_word = len(name) == len(own) and name[place + 1 :] == own[place + 1 :]
        is_contrast = is_one_word and contrasts.are_contrasting(own[place], name[place])
        return Rival(name, place, sibling, tuple(compress(KINDS, (is_contrast, sibling is not None))))

    def _preferred(self, name: Name, reading: Reading) -> Iterator[Name]:
        for place, (own, alternatives) in enumerate(zip(*reading, strict=True)):
            for word, score in alternatives[:3]:
                if score - own >= _LEAST_LEAD:
                    if word != END_OF_NAME and place < len(name) and word not in name:
                        yield (*name[:place], word, *name[place + 1 :])
                    if len(siblings := self._by_beginning.get((*name[:place], word), ())) <= 2:
                        yield from siblings

    def _alike(self, member: Member) -> list[Member]:
        if len(equal := self.with_body_of(member)) > 1:
            return equal[:3]
        place, size = self._places[id(member)], len(member.context.body)
        nearby = (
            other
            for other in self.members[max(0, place - _NEARBY) : place + _NEARBY]
            if other.function.parameters == member.function.parameters
            and other.name != member.name
            and 0.7 * size < len(other.context.body) < size / 0.7
        )
        closest = max(nearby, key=member.likeness, default=None) if size > 40 else None
        return [closest] if closest and member.likeness(closest) >= _LIKE_BODIES else []


def families_of(module: Module) -> dict[str, Family]:
    """By owner."""
    members = defaultdict(list)
    for function, context in zip(module.functions, contexts_of(module), strict=True):
        if not function.constructor:
            members[function.owner].append(Member(function, context))
    return {owner: Family(listed) for owner, listed in members.items()}


def _contrasting(name: Name, reading: Reading, contrasts: Contrasts) -> Iterator[Name]:
    """Where a word or what follows it is a surprise, the right one needn't be among the model's first guesses."""
    steps = reading.log_probabilities
    for place, word in enumerate(name):
        if min(steps[place : place + 2]) < _SURPRISE:
            for other in contrasts.partners.get(word, ()):
                yield (*name[:place], other, *name[place + 1 :])


def _first_difference(name: Name, other: Name) -> int:
    return next(
        at for at, (a, b) in enumerate(zip((*name, END_OF_NAME), (*other, END_OF_NAME), strict=False)) if a != b
    )
