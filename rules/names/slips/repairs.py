"""The words of a body that may be wrong, each with what could stand there instead."""

from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.names.lexicon import Lexicon
from clonelint.models.words import Name
from clonelint.rules.names.slips.bodies import Body, Family, Scope, nearest
from clonelint.rules.names.slips.tokens import Atom, atom_of, respelled, stem, stems

LONGEST = 320  # tokens of a body that is searched for a wrong word
_SHORT, _LONG = 60, 80
_AKIN = 0.3  # the least likeness to its donor, for a long body
_MOST_REPAIRS, _MOST_NAMESAKES = 6, 24


class Repair(NamedTuple):
    slot: Atom
    text: str
    is_known: bool  # the file has this name, so that it is no guess
    gained: Name  # the words that only the repair has
    lost: Name
    donor: Body | None  # the sibling whose name the slot would suit
    is_rival: bool  # a gained word is often mixed up with a lost one

    @property
    def is_sure(self) -> bool:
        """Whether its spelling can be offered."""
        return self.is_known or self.slot.kind == "string" or len(self.gained) == len(self.lost) == 1


class Search:
    """For one function. Candidates come from its siblings, from the file's names, and from learned contrasts."""

    def __init__(self, body: Body, family: Family, scope: Scope, lexicon: Lexicon) -> None:
        self._body, self._family, self._scope, self._lexicon = body, family, scope, lexicon
        atoms = [atom for atom in body.atoms.values() if atom.kind != "keyword"]
        if scope.is_java and len(body.tokens) <= _SHORT:
            atoms += [atom for atom in body.variables.values() if self._is_inherited(atom)]
        self._slots, self._akin = atoms, list(self._akin_siblings())
        shared = atoms if self._akin else [a for a in atoms if a.text in family.echoing or a.text in family.named]
        self._donors = {atom: donor for atom in shared if (donor := self._donor(atom))}

    def repairs(self) -> list[Repair]:
        """For each slot, at most one that is known and one guess."""
        if len(self._body.tokens) > _LONG and all(self._body.likeness(one) < _AKIN for one in self._donors.values()):
            return []  # none would be worth weighing
        found = dict[tuple[Atom, bool], Repair]()
        sources = [self._from_donors(), self._from_contrasts()]
        if self._body.missing and (self._donors or len(self._body.tokens) <= _SHORT):
            sources.append(self._from_namesakes())
        for source in sources:
            for slot, text, is_known in source:
                is_new = (slot, True) not in found and (slot, is_known) not in found
                if is_new and (repair := self._repair(slot, text, is_known)):
                    found[slot, is_known] = repair
        mirrored = {one.slot for one in found.values() if self._is_mirrored(one)}
        kept = (one for one in found.values() if one.slot not in mirrored and self._is_worth_weighing(one))
        return list(kept)[:_MOST_REPAIRS]

    def opposed(self, word: str, other: str) -> Repair | None:
        """Of the first slot that has the `other` word where the name has this one."""
        for slot in self._slots:
            for at in (at for at, found in enumerate(slot.words) if stem(found) == stem(other)):
                if repair := self._repair(*self._spelled(slot, at, at + 1, [(word,)])):
                    return repair
        return None

    def _akin_siblings(self) -> Iterator[tuple[Body, frozenset[str]]]:
        """Neighbours whose name is much like this one, each with its other words, if the body has all of those."""
        body = self._body
        for other in nearest(self._family.bodies, body):
            theirs = other.name_stems - body.name_stems
            if (
                theirs
                and theirs <= body.stems
                and len(theirs) < len(other.name_stems)
                and other.name[0] == body.name[0]
            ):
                yield other, theirs

    def _is_inherited(self, variable: Atom) -> bool:
        """Java declares a local by a type before it, or as a lambda's parameter."""
        tokens, at = self._body.tokens, self._body.first(variable)
        before = tokens[at - 1] if at else ";"
        is_declared = before != "return" and (before.isidentifier() or before[0] in ".>]")
        return not (is_declared or variable.text in self._body.function.parameters or "->" in tokens)

    def _donor(self, slot: Atom) -> Body | None:
        body, echoing, named = self._body, self._family.echoing, self._family.named
        others = [other for other, theirs in self._akin if theirs <= slot.stems]
        if slot.text in echoing:
            others += nearest(echoing[slot.text], body)
        if slot.text in named:
            others += nearest(named[slot.text], body, 2)
        if not others:
            return None
        foreign, size = slot.stems - body.name_stems, len(body.tokens)

        def distance(other: Body) -> float:
            unexplained = len((other.name_stems ^ body.name_stems) - foreign) + len(foreign - other.name_stems) / 2
            return unexplained + 3 * abs(len(other.tokens) - size) / (len(other.tokens) + size)

        suited = (
            other
            for other in others
            if not foreign.isdisjoint(other.name_stems) or (other.name != body.name and other.tokens == body.tokens)
        )
        return min(suited, key=distance, default=None)

    def _from_donors(self) -> Iterator[tuple[Atom, str, bool]]:
        """The sibling's words in the slot become this function's."""
        body = self._body
        for slot, donor in self._donors.items():
            is_near = 0.6 < len(body.tokens) / len(donor.tokens) < 1.6
            is_akin = (
                len(body.name_stems ^ donor.name_stems) <= 2 * len(body.name_stems & donor.name_stems) + 2 * is_near
            )
            lacks = not body.missing <= donor.name_stems
            if (lacks and (is_akin or len(body.tokens) <= 8)) or (is_near and body.likeness(donor) >= 0.5):
                yield from self._exchanged(slot, donor.name)

    def _exchanged(self, slot: Atom, other: Name) -> Iterator[tuple[Atom, str, bool]]:
        name = self._body.name
        own, theirs = _middles(name, other)
        stale = stems(theirs) - self._body.name_stems
        places = [at for at, word in enumerate(slot.words) if stem(word) in stale]
        if not places or not own:  # one name only says more than the other
            if slot.words == other[-len(slot.words) :] and (rest := name[len(other) - len(slot.words) :]):
                yield self._spelled(slot, 0, len(slot.words), [rest])
            return
        start = stop = places[0]
        while stop < len(slot.words) and stem(slot.words[stop]) in stale:
            stop += 1
        unused = [stem(word) not in slot.stems for word in theirs]
        head, tail = unused.index(False), unused[::-1].index(False)
        aligned = own[min(head, len(own) - 1) :]
        aligned = aligned[: max(1, len(aligned) - tail)]
        yield self._spelled(slot, start, stop, [aligned, own, own[1:], own[-1:]])

    def _from_contrasts(self) -> Iterator[tuple[Atom, str, bool]]:
        body = self._body
        for word in body.name:
            for other in self._lexicon.rivals.get(word, ()):
                if (other_stem := stem(other)) in body.stems and other_stem not in body.name_stems:
                    is_plain = stem(word) in body.missing or len(body.tokens) <= _SHORT
                    for slot in self._slots:
                        if other in slot.words and word not in slot.words:
                            at = slot.words.index(other)
                            found = self._spelled(slot, at, at + 1, [(word,)])
                            if is_plain or (found[1] in body.atoms and len(body.tokens) <= 2 * _SHORT):
                                yield found

    def _from_namesakes(self) -> Iterator[tuple[Atom, str, bool]]:
        """A name that has a word which the body lacks, for a slot that is like it, or is one of few."""
        body, scope = self._body, self._scope
        subjects = [subject for subject in (body.name, body.name[1:]) if subject]
        exact = [atom for subject in subjects for atom in scope.known.get("".join(subject), ())]
        is_short = len(body.tokens) <= _SHORT
        exact += [atom for atom in map(atom_of, body.function.parameters) if atom and atom.text not in body.variables]
        listed = (scope.having.get(one, ()) for one in sorted(body.missing))
        near = [one for atoms in listed if len(atoms) <= _MOST_NAMESAKES for one in atoms]
        in_reach = body.name_stems | body.all_stems
        for atom in dict.fromkeys([one for one in (*exact, *near) if one.stems <= in_reach]):
            if atom.stems.isdisjoint(body.missing) or len(rest := atom.stems - body.name_stems) > 2:
                continue
            slots = [slot for slot in self._slots if slot.kind == atom.kind and rest <= slot.stems]
            most = 1 if atom.text == body.function.name else 3
            is_open = len(slots) <= most and is_short and atom in exact and not rest
            for slot in slots:
                is_near = len(slot.stems ^ atom.stems) <= 2 * len(slot.stems & atom.stems)
                if (is_open or is_near) and slot.stems & body.name_stems <= atom.stems and self._fits(atom, slot):
                    yield slot, atom.text, True

    def _spelled(self, slot: Atom, start: int, stop: int, choices: list[Name]) -> tuple[Atom, str, bool]:
        """With the first choice of words that makes a known name, or else with the first."""
        for words in filter(None, choices) if slot.kind != "string" else ():
            letters = "".join([*slot.words[:start], *words, *slot.words[stop:]])
            known = [one for one in self._scope.known.get(letters, ()) if one.kind == slot.kind]
            for atom in sorted(known, key=lambda one: (one.text[0] == "_") != (slot.text[0] == "_")):
                if self._fits(atom, slot):
                    return slot, atom.text, True
        return slot, respelled(slot, start, stop, choices[0]), False

    def _fits(self, atom: Atom, slot: Atom) -> bool:
        """A parameter can't follow a dot, and a function that calls itself is no repair."""
        function = self._body.function
        if atom.text in function.parameters and atom.text not in self._scope.fields and not atom.prefix:
            return not slot.prefix
        if atom.text == function.name and slot.kind == "call" and slot.prefix != ".":
            return len(self._family.named[function.name]) > 1 or not (
                slot.prefix or self._body.is_static or self._scope.is_java
            )
        return True

    def _repair(self, slot: Atom, text: str, is_known: bool) -> Repair | None:
        body, new = self._body, atom_of(text)
        if not new or "".join(new.words) == "".join(slot.words):
            return None
        gained = tuple(word for word in new.words if stem(word) not in slot.stems)
        lost = tuple(word for word in slot.words if stem(word) not in new.stems)
        if not stems(lost).isdisjoint(body.name_stems) or (gained and stems(gained).isdisjoint(body.name_stems)):
            return None
        donor = self._donors.get(slot)
        if not (gained and lost) and not (donor and donor.tokens == body.tokens and (gained or lost)):
            return None
        is_rival = any(old in self._lexicon.rivals.get(word, ()) for word in gained for old in lost)
        return Repair(slot, text, is_known, gained, lost, donor, is_rival)

    def _is_worth_weighing(self, repair: Repair) -> bool:
        """Most candidates have too little behind them for any judge to pass them."""
        body, size = self._body, len(self._body.tokens)
        likeness = body.likeness(repair.donor) if repair.donor else 0.0
        if likeness >= 0.45 or (size > _LONG and likeness < _AKIN):
            return likeness >= 0.45
        if repair.is_rival or not repair.is_known or repair.donor:
            return repair.is_rival or repair.is_known
        is_telling = any(self._lexicon.echo(stem(word)) >= 0.45 for word in repair.gained)
        is_akin = repair.text != body.function.name or not repair.slot.stems.isdisjoint(body.name_stems)
        return size <= 40 and is_telling and is_akin

    def _is_mirrored(self, repair: Repair) -> bool:
        """In a reversed view, each of two methods has the other's word."""
        donor = repair.donor
        if not donor or self._body.is_static or len(donor.name) != len(self._body.name):
            return False
        is_swapped = donor.uses(repair.text) and not donor.uses(repair.slot.text)
        return is_swapped and not self._body.uses(repair.text) and donor.shape == self._body.shape


def _differing(one: Name, other: Name) -> tuple[int, int]:
    """Where `one` differs, between what the two begin and end with."""
    start, end, most = 0, 0, min(len(one), len(other))
    while start < most and one[start] == other[start]:
        start += 1
    while start + end < most and one[-1 - end] == other[-1 - end]:
        end += 1
    return start, len(one) - end


def _middles(one: Name, other: Name) -> tuple[Name, Name]:
    start, stop = _differing(one, other)
    return one[start:stop], other[start : stop + len(other) - len(one)]
