"""What the judges of slips learn from: functions as their authors wrote them, planted slips, and real ones."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import Lexicon
from clonelint.rules.names.slips.bodies import Body, Scope
from clonelint.rules.names.slips.cases import Case, case_of, judged
from clonelint.rules.names.slips.tokens import atom_of
from clonelint.train.data.fixes import Fix, latent_slips
from clonelint.train.names.slips.plants import Fault, Planter

SOUND = "sound"


class Trial(NamedTuple):
    case: Case
    origin: str  # SOUND, "fixed", or the kind of its fault
    fault: Fault | None = None


def file_trials(path: str, scope: Scope, lexicon: Lexicon, contrasts: Contrasts, rng: random.Random) -> Iterator[Trial]:
    """A function is taken to be sound unless the manifest of latent slips lists it."""
    for body in judged(scope):
        fault = _latent(body, latent_slips().get((path, body.function.line)))
        yield Trial(case_of(body, scope, lexicon, contrasts), fault.kind if fault else SOUND, fault)
    module, faults = Planter(scope, lexicon, contrasts, rng).plant()
    if faults:
        planted = Scope(module)
        for body in judged(planted):
            if fault := faults.get(body.place):
                yield Trial(case_of(body, planted, lexicon, contrasts), fault.kind, fault)


def fix_trials(fix: Fix, lexicon: Lexicon, contrasts: Contrasts) -> Iterator[Trial]:
    """The function before the fix, and after it."""
    old, new = (Scope(outline(parse(text, fix.language))) for text in (fix.before, fix.after))
    before, after = _ending_at(judged(old), fix.last_line), _ending_at(judged(new), fix.fixed_last_line)
    if before and after:
        fault = _fault(before, after)
        yield Trial(case_of(before, old, lexicon, contrasts), fault.kind, fault)
        yield Trial(case_of(after, new, lexicon, contrasts), "fixed")


def _latent(body: Body, word: str | None) -> Fault | None:
    if word is None:
        return None
    return Fault("latent", frozenset(text for text, atom in body.atoms.items() if word in atom.words), true_word=word)


def _ending_at(bodies: Iterable[Body], line: int) -> Body | None:
    return next((body for body in bodies if body.function.last_line == line), None)


def _fault(before: Body, after: Body) -> Fault:
    if before.name != after.name:
        word = next((word for word in after.name if word not in before.name), "")
        wrong = [text for text, atom in before.atoms.items() if word in atom.words]
        return Fault("renamed", frozenset(wrong), true_word=word)
    old, new = Counter(before.tokens), Counter(after.tokens)
    wrong, right = ([atom.text for atom in map(atom_of, tokens) if atom] for tokens in (old - new, new - old))
    at = next((at for at, pair in enumerate(zip(before.tokens, after.tokens, strict=False)) if pair[0] != pair[1]), -1)
    return Fault("real", frozenset(wrong), right[0] if right else "", at)
