"""A file's functions as tokens, and who among them uses what. Every question takes a bounded time."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from functools import cached_property
from itertools import chain, pairwise
from operator import attrgetter

from clonelint.models.syntax.outline import Field, Function, Module
from clonelint.models.words import Name, split_name, split_text
from clonelint.rules.names.slips.tokens import TOKEN, Atom, atom_of, stem, stems

# What may turn the opposite into the right thing.
NEGATIONS = stems(("!", "-", "~", "not", "negate", "negative", "reverse", "invert", "inverse", "descending"))

# It reads the code backwards, so that the search can skip to a sign.
_WRITE = re.compile(r"(?:=(?<!==)[-+|&]?\s*|\+\+|--)(\w+)")
_STATIC = re.compile(r"\bstatic(?:method)?\b")
_DOC_WORDS = 32
_NEAREST = 4  # on either side


class Body:
    def __init__(self, function: Function, place: int, fields: Container[str]) -> None:
        """`place` counts the file's functions."""
        self.function, self.place, self.name = function, place, split_name(function.name)
        self.name_stems = stems(self.name)
        self.tokens: list[str] = TOKEN.findall(function.body)
        self.atoms: dict[str, Atom] = {}  # by text: members, callees, constants, types, strings and keywords
        self.variables: dict[str, Atom] = {}  # by text: parameters, locals and inherited fields
        self.spellings: dict[str, str] = {}  # by an atom's text, the token where it first stands
        distinct, parameters = dict.fromkeys(self.tokens), function.parameters
        for token, atom in zip(distinct, map(atom_of, distinct), strict=True):
            if atom:
                text, _, _, kind, prefix = atom
                if (kind == "variable" and not prefix and text not in fields) or token in parameters:
                    self.variables[text] = atom
                elif text not in self.atoms:
                    self.atoms[text], self.spellings[text] = atom, token
        self.stems = frozenset[str]().union(*[atom.stems for atom in self.atoms.values()])
        self.missing = self.name_stems - self.stems

    @cached_property
    def all_stems(self) -> frozenset[str]:
        return self.stems.union(*[atom.stems for atom in self.variables.values()])

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(["", *self.tokens]))

    @cached_property
    def shape(self) -> tuple[str, ...]:
        """Its tokens, with each name and string reduced to its kind."""
        return tuple(
            [atom.kind if (atom := atom_of(token)) and atom.kind != "keyword" else token for token in self.tokens]
        )

    @cached_property
    def negations(self) -> frozenset[str]:
        return NEGATIONS.intersection(self.tokens) | (NEGATIONS & self.stems)

    @cached_property
    def doc(self) -> list[str]:
        """The stems that it begins with."""
        return list(map(stem, split_text(" ".join(self.function.doc.split(maxsplit=_DOC_WORDS)[:_DOC_WORDS]))))

    @property
    def gives(self) -> bool:
        return self.function.returns != "void" and ("return" in self.atoms or "yield" in self.atoms)

    @cached_property
    def is_static(self) -> bool:
        return not self.function.owner or _STATIC.search(self.function.signature) is not None

    def uses(self, text: str) -> bool:
        return text in self.atoms or text in self.variables

    def first(self, atom: Atom) -> int:
        """The index of its first token."""
        return self.tokens.index(self.spellings[atom.text] if self.atoms.get(atom.text) == atom else atom.text)

    def places(self, atom: Atom) -> list[int]:
        """The indexes of all its tokens. A parameter is another thing than a field of its name."""
        hidden = atom.text if atom.text in self.function.parameters else None
        return [
            at
            for at, token in enumerate(self.tokens)
            if atom.text in token and token != hidden and (found := atom_of(token)) and found.text == atom.text
        ]

    def likeness(self, other: "Body") -> float:
        """From 0 to 1."""
        return 2 * len(self.pairs & other.pairs) / (len(self.pairs) + len(other.pairs) or 1)


class Family:
    """The functions of one class, or those of one file that are in no class."""

    def __init__(self, bodies: list[Body], fields: dict[str, Field], title: str) -> None:
        """`title` has the names of the class and of its bases."""
        self.bodies, self.fields, self.title_stems = bodies, fields, stems(split_name(title))
        self.named: dict[str, list[Body]] = defaultdict(list)
        self.echoing: dict[str, list[Body]] = defaultdict(list)  # by an atom, its users whose name has a word of it
        self.by_tokens: dict[tuple[str, ...], list[Body]] = defaultdict(list)
        for body in bodies:
            self.named[body.function.name].append(body)
            self.by_tokens[tuple(body.tokens)].append(body)
            for atom in (*body.atoms.values(), *body.variables.values()):
                if not atom.stems.isdisjoint(body.name_stems):
                    self.echoing[atom.text].append(body)

    @cached_property
    def by_length(self) -> dict[int, list[Body]]:
        found = defaultdict(list)
        for body in self.bodies:
            found[len(body.tokens)].append(body)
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
        """By their words. Python declares a field by using it."""
        used = (atom for body in self.bodies for atom in body.atoms.values() if atom.is_own and atom.kind != "call")
        found = defaultdict(list)
        for name in dict.fromkeys([*self.fields, *(atom.text for atom in used if atom.text not in self.named)]):
            found[split_name(name)].append(name)
        return found

    @cached_property
    def echo_share(self) -> float:
        """Of the functions whose body has the last word of their name."""
        return sum(body.missing.isdisjoint(stems(body.name[-1:])) for body in self.bodies) / len(self.bodies)

    @cached_property
    def receivers(self) -> tuple[Counter[str], Counter[str]]:
        """By the token before a dot: how many functions use a member of it, and how many use their namesake."""
        users, echoes = Counter[str](), Counter[str]()
        for body in self.bodies:
            subject, found = stems(body.name[1:] or body.name), dict[str, bool]()
            for before, token in body.pairs:
                if token[0] == "." and (atom := atom_of(token)):
                    found[before] = found.get(before) or subject <= atom.stems
            users.update(found.keys())
            echoes.update(receiver for receiver, is_echo in found.items() if is_echo)
        return users, echoes

    def copies(self, body: Body) -> list[Body]:
        """All with these very tokens, itself among them."""
        return self.by_tokens[tuple(body.tokens)]

    def peers(self, body: Body) -> list[Body]:
        """The nearest with the same shape and another name."""
        alike = nearest(self.by_length[len(body.tokens)], body, 2 * _NEAREST)
        return [other for other in alike if other.name != body.name and other.shape == body.shape]

    def partners(self, body: Body) -> list[Body]:
        """Those about the same thing: overloads, and a getter's setter."""
        subjects = filter(None, (body.name, body.name[1:]))
        return list({other: None for one in subjects for other in nearest(self.by_subject[one], body)})


class Scope:
    """One file."""

    def __init__(self, module: Module) -> None:
        self.module, self.is_java = module, module.language == "java"
        fields: defaultdict[str, dict[str, Field]] = defaultdict(dict)
        for field in module.fields:
            fields[field.owner][field.name] = field
        self.fields = {field.name: field for field in module.fields}
        in_reach = self.fields if self.is_java else fields[""]
        self.bodies = [Body(function, place, in_reach) for place, function in enumerate(module.functions)]
        members = defaultdict(list)
        for body in self.bodies:
            if body.tokens and body.name and not body.function.constructor:
                members[body.function.owner].append(body)
        titles = {declared.name: " ".join([declared.name, *declared.bases]) for declared in module.classes}
        self.families = {owner: Family(found, fields[owner], titles.get(owner, "")) for owner, found in members.items()}

    @cached_property
    def users(self) -> Counter[str]:
        """By an atom's text, the number of functions that have it."""
        return Counter([text for body in self.bodies for text in body.atoms])

    @cached_property
    def writers(self) -> Counter[str]:
        return Counter([name[::-1] for body in self.bodies for name in set(_WRITE.findall(body.function.body[::-1]))])

    @cached_property
    def known(self) -> dict[str, list[Atom]]:
        """The names that the file declares or uses, locals aside, by their letters."""
        tokens = [*self.fields, *(f"{body.function.name}(" for body in self.bodies)]
        values = (TOKEN.findall(field.value) for field in self.module.fields if field.value)
        tokens += [token for value in values for token in value if token[0] not in "\"'"]
        atoms = chain(filter(None, map(atom_of, tokens)), *[body.atoms.values() for body in self.bodies])
        found = defaultdict(list)
        for atom in {(atom.text, atom.kind): atom for atom in atoms}.values():
            if atom.kind != "string" and atom.kind != "keyword":
                found["".join(atom.words)].append(atom)
        return found

    @cached_property
    def having(self) -> dict[str, list[Atom]]:
        """The known names, by each of their stems."""
        found = defaultdict(list)
        for atoms in self.known.values():
            for atom in atoms:
                for one in atom.stems:
                    found[one].append(atom)
        return found


def nearest(bodies: Sequence[Body], body: Body, most: int = _NEAREST) -> list[Body]:
    """The others among `bodies`, which are in order, and at most so many on either side."""
    if len(bodies) > most:
        at = bisect_left(bodies, body.place, key=attrgetter("place"))
        bodies = bodies[max(0, at - most) : at + most + 1]
    return [other for other in bodies if other is not body]
