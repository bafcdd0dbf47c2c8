"""Trials: functions as their authors wrote them, with planted slips, and before and after a real fix."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import Lexicon
from clonelint.rules.names.slips.candidates.gathering import judged
from clonelint.rules.names.slips.reading.bodies import Body, Scope
from clonelint.rules.names.slips.reading.tokens import lexeme_of
from clonelint.train.data.fixes import read_alarms
from clonelint.train.names.slips.material import File, Fix
from clonelint.train.names.slips.plants import Fault, Planter

SOUND, HARMLESS, LATENT = UNTOUCHED = "sound", "harmless", "latent"  # the last two raised an alarm that was read
_PLANTED_SHARE, _PASTED_SHARE = 0.35, 0.25  # of the files: with slips of all kinds, and with pastes alone


class Trial(NamedTuple):
    file: File
    place: int  # of the function in the file
    origin: str  # one of UNTOUCHED, "fixed", or the kind of its fault
    fault: Fault | None = None


def file_trials(project: str, file: File, lexicon: Lexicon, contrasts: Contrasts) -> Iterator[tuple[Trial, Scope]]:
    """A function is taken to be sound unless the manifest of alarms says otherwise."""
    scope, rng = Scope(file.module), random.Random(file.path)
    for body in judged(scope):
        wrong = read_alarms().get((project, file.path, body.function.line))
        fault = _latent(body, wrong) if wrong else None
        yield Trial(file, body.place, LATENT if wrong else SOUND if wrong is None else HARMLESS, fault), scope
    if (draw := rng.random()) < _PLANTED_SHARE + _PASTED_SHARE:
        planter = Planter(scope, lexicon, contrasts, rng)
        module, faults = planter.plant() if draw < _PLANTED_SHARE else planter.paste()
        planted = Scope(module) if faults else scope
        for body in judged(planted):
            if fault := faults.get(body.place):
                yield Trial(file._replace(module=module), body.place, fault.kind, fault), planted


def fix_trials(fix: Fix) -> Iterator[tuple[Trial, Scope]]:
    """The function before the fix, and after it."""
    old, new = Scope(fix.before.module), Scope(fix.after.module)
    before, after = _ending_at(judged(old), fix.last_line), _ending_at(judged(new), fix.fixed_last_line)
    if before and after:
        fault = _fault(before, after)
        yield Trial(fix.before, before.place, fault.kind, fault), old
        yield Trial(fix.after, after.place, "fixed"), new


def _latent(body: Body, wrong: str) -> Fault:
    """`wrong` is an operator, a name, or a part of a string."""
    lexemes = (*body.lexemes.values(), *body.variables.values())
    texts = frozenset(one.text for one in lexemes if wrong == one.text or (one.kind == "string" and wrong in one.text))
    return Fault(LATENT, texts, at=body.tokens.index(wrong) if wrong in body.tokens else -1)


def _ending_at(bodies: Iterable[Body], line: int) -> Body | None:
    return next((body for body in bodies if body.function.last_line == line), None)


def _fault(before: Body, after: Body) -> Fault:
    if before.name != after.name:
        word = next((word for word in after.name if word not in before.name), "")
        wrong = [text for text, lexeme in before.lexemes.items() if word in lexeme.words]
        return Fault("renamed", frozenset(wrong), true_word=word)
    old, new = Counter(before.tokens), Counter(after.tokens)
    wrong, right = ([one.text for one in map(lexeme_of, tokens) if one] for tokens in (old - new, new - old))
    at = next((at for at, pair in enumerate(zip(before.tokens, after.tokens, strict=False)) if pair[0] != pair[1]), -1)
    return Fault("real", frozenset(wrong), right[0] if right else "", at)
