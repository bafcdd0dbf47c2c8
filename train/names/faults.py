"""Planting faults in sound code, so that calibration has wrong names to learn from."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.syntax.outline import Function, Module
from clonelint.models.words import WORD, Name, spell, split_name
from clonelint.train.data.corpus import is_example
from clonelint.train.names.contrasts import strongest

_PARTNERS = 3  # of a word's contrasts, the strongest


class Fault(NamedTuple):
    kind: str  # "flip", "paste", "edited paste" or "swap"
    true_name: Name  # the name that fits the body


Planted = tuple[Module, dict[int, Fault]]  # the faults are keyed by their function's start_byte


class Flipper:
    """Changes one word of a name into a word that it contrasts with. No pair of words is used much more than others."""

    def __init__(self, contrasts: Contrasts, rng: random.Random) -> None:
        self._partners = {word: found[:_PARTNERS] for word, found in strongest(contrasts).items()}
        self._strong = sorted(found[0][1] for found in self._partners.values())[-300:][0] if self._partners else 0
        self._used, self._rng = Counter[frozenset[str]](), rng

    def plant(self, module: Module) -> Planted:
        functions, faults = list(module.functions), dict[int, Fault]()
        eligible = [function for function in functions if is_example(function)]
        for function in self._rng.sample(eligible, len(eligible)):
            name = split_name(function.name)
            if len(faults) > len(eligible) // 5 or not (flipped := self._flipped(name)):
                continue
            spelling = spell(flipped, function.name, camel=module.language == "java")
            if all(other.name != spelling for other in functions) and any(o.name == function.name for o in functions):
                functions = [_renamed(other, function.name, spelling) for other in functions]
                faults[function.start_byte] = Fault("flip", name)
        return module._replace(functions=tuple(functions)), faults

    def _flipped(self, name: Name) -> Name | None:
        choices = [(at, *partner) for at, word in enumerate(name) for partner in self._partners.get(word, ())]
        if not choices:
            return None
        at, other, strength = self._rng.choices(choices, [strength for _, _, strength in choices])[0]
        pair = frozenset((name[at], other))
        if other in name or self._rng.random() > min(1, strength / self._strong / 8) * 10 / (10 + self._used[pair]):
            return None
        self._used[pair] += 1
        return (*name[:at], other, *name[at + 1 :])


def flip_weights(flips: Sequence[tuple[Name, Name]], contrasts: Contrasts) -> list[float]:
    """For each pair of a flipped and a true name, with a mean of 1.

    Rare pairs of words count nearly as much as common ones. A word that isn't the other's strongest contrast may be
    no fault at all, and counts for less.
    """
    pairs = [next(frozenset(words) for words in zip(*names, strict=True) if len(set(words)) == 2) for names in flips]
    counts = Counter(pairs)

    def weight(one: str, other: str) -> float:
        strongest_ways = sum(b in contrasts.partners.get(a, ())[:1] for a, b in ((one, other), (other, one)))
        return (0.1, 0.3, 1.0)[strongest_ways]

    weights = [weight(*pair) / counts[pair] ** 0.7 for pair in pairs]
    mean = sum(weights) / max(1, len(weights))
    return [weight / mean for weight in weights]


def plant_paste(module: Module, rng: random.Random) -> Planted:
    """One function gets the body of a sibling with the same parameters. Where it can be, it is often half edited."""
    groups = defaultdict(list)
    for function in filter(is_example, module.functions):
        groups[function.owner, " ".join(function.signature.split())].append(function)
    if not (alike := [group for group in groups.values() if len(group) > 1]):
        return module, {}
    target, source = rng.sample(rng.choices(alike, list(map(len, alike)))[0], 2)
    name, true_name = split_name(target.name), split_name(source.name)
    if name == true_name or target.body == source.body or f"{target.name}(" in source.body:
        return module, {}
    if len(set(name) ^ set(true_name)) == 2 and rng.random() < 0.25:
        return _swapped(module, target, source), {target.start_byte: Fault("swap", true_name)}
    body = _half_edited(source.body, true_name, name, rng) if rng.random() < 0.8 else source.body
    pasted = target._replace(body=body, statements=source.statements)
    functions = tuple(pasted if function is target else function for function in module.functions)
    kind = "paste" if body == source.body else "edited paste"
    return module._replace(functions=functions), {target.start_byte: Fault(kind, true_name)}


def _swapped(module: Module, one: Function, other: Function) -> Module:
    """The body fits a sibling's name, and yet is unlike that sibling's body."""
    donors = {one: other, other: one}
    functions = (
        function._replace(body=donor.body, statements=donor.statements) if (donor := donors.get(function)) else function
        for function in module.functions
    )
    return module._replace(functions=tuple(functions))


def _renamed(function: Function, old: str, new: str) -> Function:
    """Its own name, if it is the old one, and its calls of that."""
    if f"{old}(" in function.body:
        function = function._replace(body=re.sub(rf"\b{re.escape(old)}\(", f"{new}(", function.body))
    return function._replace(name=new) if function.name == old else function


def _half_edited(body: str, old: Name, new: Name, rng: random.Random) -> str:
    """Up to half of the places where the old name's word stands get the new name's."""
    stale, fresh = [word for word in old if word not in new], [word for word in new if word not in old]
    places = [found for found in WORD.finditer(body) if stale and fresh and found[0].lower() == stale[-1]]
    for found in sorted(rng.sample(places, len(places) // 2), key=lambda found: -found.start()):
        body = body[: found.start()] + (fresh[-1].title() if found[0].istitle() else fresh[-1]) + body[found.end() :]
    return body
