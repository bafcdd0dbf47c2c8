"""A file's functions as tokens, with tables of the names that each uses. Every question takes a bounded time."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from functools import cached_property
from itertools import chain, pairwise
from operator import attrgetter

from clonelint.models.syntax.outline import Field, Function, Module
from clonelint.models.words import Name, split_name, split_text
from clonelint.rules.names.exemptions import is_test
from clonelint.rules.names.slips.reading.tokens import TOKEN, Lexeme, lexeme_of, stem, stems

SELF_NAMES = ("self", "cls")
# Signs and words that may turn the opposite into the right thing.
NEGATIONS = stems(("!", "-", "~", "not", "negate", "negative", "reverse", "invert", "inverse", "descending"))

# It reads the code backwards, so that the search can skip to a sign.
_WRITE = re.compile(r"(?:=(?<!==)[-+|&]?\s*|\+\+|--)(\w+)")
_STATIC = re.compile(r"\bstatic(?:method)?\b")
_DOC_WORDS = 32
_NEAREST = 4  # on either side


class Body:
    """One function. Its `missing` stems are those of its name that no member, callee, constant or string has."""

    def __init__(self, function: Function, place: int, fields: Container[str], is_java: bool) -> None:
        """`place` counts the file's functions, and `fields` are those that a bare name can mean."""
        self.function, self.place, self.name, self.is_java = function, place, split_name(function.name), is_java
        self.name_stems = stems(self.name)
        self.tokens: list[str] = TOKEN.findall(function.body)
        self.lexemes: dict[str, Lexeme] = {}  # by text: members, callees, constants, types, strings and keywords
        self.variables: dict[str, Lexeme] = {}  # by text: parameters, locals and inherited fields
        self.spellings: dict[str, str] = {}  # by a lexeme's text, the token where it first stands
        distinct, parameters = dict.fromkeys(self.tokens), function.parameters
        for token, lexeme in zip(distinct, map(lexeme_of, distinct), strict=True):
            if lexeme:
                text, _, _, kind, prefix = lexeme
                if (kind == "variable" and not prefix and text not in fields) or token in parameters:
                    self.variables[text] = lexeme
                elif text not in self.lexemes:
                    self.lexemes[text], self.spellings[text] = lexeme, token
        self.stems = frozenset[str]().union(*[lexeme.stems for lexeme in self.lexemes.values()])
        self.missing = self.name_stems - self.stems

    @cached_property
    def all_stems(self) -> frozenset[str]:
        return self.stems.union(*[lexeme.stems for lexeme in self.variables.values()])

    @cached_property
    def passed(self) -> list[str]:
        """The parameters that a caller passes."""
        return [name for name in self.function.parameters if name not in SELF_NAMES]

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(["", *self.tokens]))

    @cached_property
    def shape(self) -> tuple[str, ...]:
        """Its tokens, with each name and string reduced to its kind."""
        return tuple(
            [
                lexeme.kind if (lexeme := lexeme_of(token)) and lexeme.kind != "keyword" else token
                for token in self.tokens
            ]
        )

    @cached_property
    def negations(self) -> frozenset[str]:
        return NEGATIONS.intersection(self.tokens) | (NEGATIONS & self.stems)

    @cached_property
    def doc(self) -> list[str]:
        """The first stems of the docstring."""
        return list(map(stem, split_text(" ".join(self.function.doc.split(maxsplit=_DOC_WORDS)[:_DOC_WORDS]))))

    @property
    def returns_value(self) -> bool:
        return self.function.returns != "void" and ("return" in self.lexemes or "yield" in self.lexemes)

    @cached_property
    def is_static(self) -> bool:
        return not self.function.owner or _STATIC.search(self.function.signature) is not None

    def uses(self, text: str) -> bool:
        return text in self.lexemes or text in self.variables

    def first(self, lexeme: Lexeme) -> int:
        """The index of a lexeme's first token."""
        return self.tokens.index(
            self.spellings[lexeme.text] if self.lexemes.get(lexeme.text) == lexeme else lexeme.text
        )

    def places(self, lexeme: Lexeme) -> list[int]:
        """The indexes of all a lexeme's tokens. A parameter is another thing than a field of its name."""
        hidden = lexeme.text if lexeme.text in self.function.parameters else None
        return [
            at
            for at, token in enumerate(self.tokens)
            if lexeme.text in token and token != hidden and (found := lexeme_of(token)) and found.text == lexeme.text
        ]

    def likeness(self, other: "Body") -> float:
        """The Dice coefficient of the two bodies' pairs of tokens."""
        return 2 * len(self.pairs & other.pairs) / (len(self.pairs) + len(other.pairs) or 1)


class Siblings:
    """The functions of one class, or those of one file that are in no class."""

    def __init__(self, bodies: list[Body], fields: dict[str, Field], title: str) -> None:
        """`title` has the names of the class and of its bases."""
        self.bodies, self.fields, self.title_stems = bodies, fields, stems(split_name(title))
        self.named: dict[str, list[Body]] = defaultdict(list)
        self.echoing: dict[str, list[Body]] = defaultdict(list)  # by a lexeme, its users whose name has a word of it
        self.by_tokens: dict[tuple[str, ...], list[Body]] = defaultdict(list)
        for body in bodies:
            self.named[body.function.name].append(body)
            self.by_tokens[tuple(body.tokens)].append(body)
            for lexeme in (*body.lexemes.values(), *body.variables.values()):
                if not lexeme.stems.isdisjoint(body.name_stems):
                    self.echoing[lexeme.text].append(body)

    @cached_property
    def by_length(self) -> dict[int, list[Body]]:
        found = defaultdict(list)
        for body in self.bodies:
            found[len(body.tokens)].append(body)
        return found

    @cached_property
    def by_stem(self) -> dict[str, list[Body]]:
        """The functions, by each stem of their name."""
        found = defaultdict(list)
        for body in self.bodies:
            for one in body.name_stems:
                found[one].append(body)
        return found

    @cached_property
    def by_subject(self) -> dict[Name, list[Body]]:
        found = defaultdict(list)
        for body in self.bodies:
            for subject in dict.fromkeys((body.name, body.name[1:])):
                found[subject].append(body)
        return found

    @cached_property
    def fields_named(self) -> dict[Name, list[str]]:
        """The fields, by their words. Python declares a field by using it."""
        used = (
            lexeme
            for body in self.bodies
            for lexeme in body.lexemes.values()
            if lexeme.is_own and lexeme.kind != "call"
        )
        found = defaultdict(list)
        for name in dict.fromkeys([*self.fields, *(lexeme.text for lexeme in used if lexeme.text not in self.named)]):
            found[split_name(name)].append(name)
        return found

    @cached_property
    def echo_share(self) -> float:
        """The share of the functions whose body has the last word of their name."""
        return sum(body.missing.isdisjoint(stems(body.name[-1:])) for body in self.bodies) / len(self.bodies)

    @cached_property
    def receivers(self) -> tuple[Counter[str], Counter[str]]:
        """By the token before a dot: how many functions use a member of it, and how many use their namesake."""
        users, echoes = Counter[str](), Counter[str]()
        for body in self.bodies:
            subject, found = stems(body.name[1:] or body.name), dict[str, bool]()
            for before, token in body.pairs:
                if token[0] == "." and (lexeme := lexeme_of(token)):
                    found[before] = found.get(before) or subject <= lexeme.stems
            users.update(found.keys())
            echoes.update(receiver for receiver, is_echo in found.items() if is_echo)
        return users, echoes

    def copies(self, body: Body) -> list[Body]:
        """The functions with these very tokens, this one among them."""
        return self.by_tokens[tuple(body.tokens)]

    def peers(self, body: Body) -> list[Body]:
        """The nearest functions with the same shape and another name."""
        alike = nearest(self.by_length[len(body.tokens)], body, 2 * _NEAREST)
        return [other for other in alike if other.name != body.name and other.shape == body.shape]

    def partners(self, body: Body) -> list[Body]:
        """The functions about the same thing: overloads, and a getter's setter."""
        subjects = filter(None, (body.name, body.name[1:]))
        return list({other: None for one in subjects for other in nearest(self.by_subject[one], body)})


class Scope:
    """All the functions of one file."""

    def __init__(self, module: Module) -> None:
        self.module, self.is_java = module, module.language == "java"
        fields: defaultdict[str, dict[str, Field]] = defaultdict(dict)
        for field in module.fields:
            fields[field.owner][field.name] = field
        self.fields = {field.name: field for field in module.fields}
        in_reach = self.fields if self.is_java else fields[""]
        self.bodies = [Body(one, place, in_reach, self.is_java) for place, one in enumerate(module.functions)]
        members = defaultdict(list)
        for body in self.bodies:
            if body.tokens and body.name and not body.function.constructor:
                members[body.function.owner].append(body)
        titles = {declared.name: " ".join([declared.name, *declared.bases]) for declared in module.classes}
        self.siblings = {
            owner: Siblings(found, fields[owner], titles.get(owner, "")) for owner, found in members.items()
        }

    def comments_in(self, body: Body) -> str:
        """The comments in a function, and on the two lines above it."""
        return " ".join(self._comments_on(body.function.first_line - 2, body.function.last_line))

    def remarks_in(self, body: Body) -> set[str]:
        """The comments from a function's name on."""
        return set(self._comments_on(body.function.line, body.function.last_line))

    def _comments_on(self, first: int, last: int) -> list[str]:
        comments, line = self.module.comments, attrgetter("line")
        start, stop = bisect_left(comments, first, key=line), bisect_left(comments, last + 1, key=line)
        return [one.text for one in comments[start:stop]]

    @cached_property
    def has_tests(self) -> bool:
        return any(map(is_test, self.module.functions))

    @cached_property
    def members_used(self) -> set[tuple[str, str]]:
        """Each name that follows a dot, with the token before it. After a call, that token tells nothing."""
        return {pair for body in self.bodies for pair in pairwise(body.tokens) if pair[1][0] == "." != pair[0] != ")"}

    @cached_property
    def users(self) -> Counter[str]:
        """By a lexeme's text, the number of functions that have it."""
        return Counter([text for body in self.bodies for text in body.lexemes])

    @cached_property
    def writers(self) -> Counter[str]:
        """By a variable's name, the number of functions that assign to it."""
        return Counter([name[::-1] for body in self.bodies for name in set(_WRITE.findall(body.function.body[::-1]))])

    @cached_property
    def known(self) -> dict[str, list[Lexeme]]:
        """The names that the file declares or uses, locals aside, by their letters."""
        tokens = [*self.fields, *(f"{body.function.name}(" for body in self.bodies)]
        values = (TOKEN.findall(field.value) for field in self.module.fields if field.value)
        tokens += [token for value in values for token in value if token[0] not in "\"'"]
        lexemes = chain(filter(None, map(lexeme_of, tokens)), *[body.lexemes.values() for body in self.bodies])
        found = defaultdict(list)
        for lexeme in {(lexeme.text, lexeme.kind): lexeme for lexeme in lexemes}.values():
            if lexeme.kind != "string" and lexeme.kind != "keyword":
                found["".join(lexeme.words)].append(lexeme)
        return found

    @cached_property
    def having(self) -> dict[str, list[Lexeme]]:
        """The known names, by each of their stems."""
        found = defaultdict(list)
        for lexemes in self.known.values():
            for lexeme in lexemes:
                for one in lexeme.stems:
                    found[one].append(lexeme)
        return found


def nearest(bodies: Sequence[Body], body: Body, most: int = _NEAREST) -> list[Body]:
    """The others among `bodies`, which are in order, and at most so many on either side."""
    if len(bodies) > most:
        at = bisect_left(bodies, body.place, key=attrgetter("place"))
        bodies = bodies[max(0, at - most) : at + most + 1]
    return [other for other in bodies if other is not body]
