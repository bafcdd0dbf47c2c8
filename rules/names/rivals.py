"""Names that may fit a function better than its own, and the siblings that have them."""

import re
from collections import defaultdict
from collections.abc import Callable, Container
from functools import cached_property
from typing import NamedTuple

from clonelint.models.names.context import Context, context_maker, tidy_body
from clonelint.models.syntax.outline import Function, LanguageName, Module
from clonelint.models.words import Name, split_name
from clonelint.rules.names.slips.proposals import Wording

_MOST_OVERLOADS = 16  # that are compared with a suspect
_OWN_CALL = re.compile(r"(?<![\w.])(?:(?:self|this|cls|[A-Z][a-z]\w*)\.)?(\w+) ?\(|this::(\w+)")
_TOKEN = re.compile(r"\w+|[^\w\s]")


class Member:
    """A function, with what several questions about it need."""

    def __init__(self, function: Function, context_of: Callable[[Function], Context]) -> None:
        self.function, self._context_of, self.name = function, context_of, split_name(function.name)

    @cached_property
    def context(self) -> Context:
        return self._context_of(self.function)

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


class Suspicion(NamedTuple):
    """What counting words makes of a function, before the network has seen it."""

    name: Name  # its own, with one word changed into one that contrasts with it
    place: int  # of that word
    odds: float
    reason: str
    remark: Wording | None  # on the one token that speaks against the name, if there is just one


class Rival(NamedTuple):
    name: Name
    place: int
    odds: float
    reason: str
    remark: Wording | None
    sibling: Member | None  # the function of the same class that has this name


class Family:
    """The functions of one class, or those of one file that are in no class."""

    def __init__(self, members: list[Member], language: LanguageName) -> None:
        self.members = members
        self._by_name: defaultdict[Name, list[Member]] = defaultdict(list)
        self._by_body: defaultdict[str, list[Member]] = defaultdict(list)
        for member in members:
            self._by_name[member.name].append(member)
            self._by_body[tidy_body(member.function.body, language).replace(" ", "")].append(member)

    def named(self, name: Name) -> list[Member]:
        return self._by_name.get(name, [])

    def with_body_of(self, member: Member) -> list[Member]:
        return self._by_body[member.context.body.replace(" ", "")]

    def rival(self, member: Member, suspicion: Suspicion) -> Rival:
        return Rival(*suspicion, max(self.named(suspicion.name)[:_MOST_OVERLOADS], key=member.likeness, default=None))


def families_of(module: Module, owners: Container[str]) -> dict[str, Family]:
    """By owner."""
    members, context_of = defaultdict(list), context_maker(module)
    for function in module.functions:
        if function.owner in owners and not function.constructor:
            members[function.owner].append(Member(function, context_of))
    return {owner: Family(listed, module.language) for owner, listed in members.items()}
