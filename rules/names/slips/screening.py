"""Screening: from a file's candidates to its proposals, and to the names that the network should look at."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.forest import Forest
from clonelint.models.names.lexicon import Lexicon
from clonelint.models.names.slips import GATE, KINDS, SlipModel
from clonelint.models.syntax.outline import Function, Module
from clonelint.rules.names.rivals import Suspicion
from clonelint.rules.names.slips.candidates.copies import CopiedBody
from clonelint.rules.names.slips.candidates.gathering import FEATURES, Candidate, candidates_of, judged, opposites_of
from clonelint.rules.names.slips.candidates.operators import WrongOperator
from clonelint.rules.names.slips.candidates.opposites import Opposite, documented
from clonelint.rules.names.slips.candidates.textbook import is_half_edited, is_textbook
from clonelint.rules.names.slips.candidates.words import Search, WrongWord
from clonelint.rules.names.slips.customs import customs_of
from clonelint.rules.names.slips.doubts import is_doubtful, rests_on_repair
from clonelint.rules.names.slips.excuses import excuses_for, is_cleared, is_incidental, is_parallel_alias, signs_of
from clonelint.rules.names.slips.judging import may_pass
from clonelint.rules.names.slips.messages import phrasing_of
from clonelint.rules.names.slips.proposals import FILE_FEATURES, Proposal, Wording
from clonelint.rules.names.slips.reading.bodies import Body, Scope
from clonelint.rules.names.slips.wording import reason_for, wording_of

_ACCESSOR = re.compile(r"^[ \t]*@(\w+)\.(?:setter|deleter)\b", re.MULTILINE)
_NO_ODDS = -12.0  # of a kind of which the function has no candidate

Screened = tuple[Candidate, float]  # with its log-odds


class Outcome(NamedTuple):
    proposals: dict[Function, list[Proposal]]
    suspicions: dict[Function, list[Suspicion]]


class Screen:
    def __init__(self, model: SlipModel, contrasts: Contrasts) -> None:
        self.lexicon, self._contrasts, self._bars = model.lexicon, contrasts, model.log_odds
        self._judge = model.judge
        self._forests = {kind: Forest(model.screens[kind], features) for kind, features in FEATURES.items()}

    def __call__(self, module: Module, sensitivity: str) -> Outcome:
        scope, bars = Scope(module), self._bars[sensitivity]
        search = partial(candidates_of, is_thorough=sensitivity == "audit")
        found = self._screened({one: search(one, scope, self.lexicon, self._contrasts) for one in judged(scope)})
        proposals = {}
        for body, screened in found.items():
            kept = [one for one in screened if one[1] > bars[one[0].kind] or is_textbook(one[0], body, self.lexicon)]
            made = list(filter(None, (proposal_of(one, screened, body, scope, self.lexicon) for one in kept)))
            if any(may_pass(proposal, self._judge, sensitivity) for proposal in made):
                proposals[body.function] = made
        return Outcome(proposals | dict(_misbound(module)), self._suspicions(found, scope, sensitivity))

    def suspicions(self, bodies: Iterable[Body], scope: Scope, sensitivity: str) -> dict[Function, list[Suspicion]]:
        """The suspect names alone, without the cost of looking for slips."""
        found = self._screened({body: opposites_of(body, scope, self.lexicon, self._contrasts) for body in bodies})
        return self._suspicions(found, scope, sensitivity)

    def _screened(self, candidates: Mapping[Body, Sequence[Candidate]]) -> dict[Body, list[Screened]]:
        found: dict[Body, list[Screened]] = {body: [] for body in candidates}
        for kind, forest in self._forests.items():
            if rows := [(body, one) for body, listed in candidates.items() for one in listed if one.kind == kind]:
                for (body, one), odds in zip(rows, forest([one.evidence for _, one in rows]), strict=True):
                    found[body].append((one, float(odds)))
        return found

    def _suspicions(
        self, found: Mapping[Body, Sequence[Screened]], scope: Scope, sensitivity: str
    ) -> dict[Function, list[Suspicion]]:
        """A docstring that has the opposite word is reason enough."""
        suspicions, gate = defaultdict(list), self._bars[sensitivity][GATE]
        least = self._bars["quiet"][GATE]
        for body, screened in found.items():
            kept = {(one.place, one.word): (one, least) for one in documented(body, self.lexicon, self._contrasts)}
            for (_, slip, _), odds in screened:
                if isinstance(slip, Opposite) and (odds >= gate or (slip.place, slip.word) in kept):
                    kept[slip.place, slip.word] = slip, odds
            for opposite, odds in kept.values():
                word = _wrong_word(opposite, body, scope, self.lexicon) if len(opposite.slots) == 1 else None
                if word and is_incidental(word, body):
                    continue
                wording = wording_of(word, body, scope) if word else None
                name, reason = opposite.name_for(body.name), reason_for(opposite, body)
                suspicions[body.function].append(Suspicion(name, opposite.place, odds, reason, wording))
        return dict(suspicions)


def proposal_of(
    screened: Screened, others: Sequence[Screened], body: Body, scope: Scope, lexicon: Lexicon
) -> Proposal | None:
    """None if the code explains it, or no single token has it. `others` are all the function's candidates."""
    (kind, found, evidence), odds = screened
    if not (slip := _wrong_word(found, body, scope, lexicon) if isinstance(found, Opposite) else found):
        return None
    known = dict(zip(FEATURES[kind], evidence, strict=True)) | {"kind": KINDS.index(kind), "screen": odds}
    if is_cleared(slip, body, known) or is_parallel_alias(body, scope, lexicon):
        return None
    for other in KINDS:
        known[f"best_{other}"] = max((its for one, its in others if one.kind == other), default=_NO_ODDS)
    if not isinstance(slip, WrongOperator):
        known |= {"is_string": slip.slot.kind == "string", **customs_of(slip, body, scope)._asdict()}
    if isinstance(slip, WrongWord) and slip.slot.kind == "string":
        known |= phrasing_of(slip, body)._asdict()
    known["has_token_to_change"] = not isinstance(slip, CopiedBody) or slip.has_token_to_change
    excuses, signs = excuses_for(slip, body, known), signs_of(slip, body, known)
    known |= {**excuses._asdict(), **signs._asdict(), "excuses": sum(excuses), "signs": sum(signs)}
    features = tuple(round(float(known.get(name, -1)), 3) for name in FILE_FEATURES)
    is_firm = not isinstance(slip, WrongWord) or _is_firm(slip, body)
    if is_half_edited(screened[0]) and isinstance(slip, WrongWord) and slip.slot.kind == "call":
        excuses = excuses._replace(has_own_word=False)  # its edited half has the name's word
    is_plain = not any(excuses) and is_textbook(screened[0], body, lexicon)
    needs_repair = isinstance(found, WrongWord) and found.slot.kind != "string" and not is_half_edited(screened[0])
    doubts = is_doubtful(slip, body, scope, known), rests_on_repair(slip, body, known)
    return Proposal(wording_of(slip, body, scope), features, is_firm, is_plain, needs_repair, *doubts)


def _wrong_word(opposite: Opposite, body: Body, scope: Scope, lexicon: Lexicon) -> WrongWord | None:
    search = Search(body, scope.siblings[body.function.owner], scope, lexicon)
    return search.opposed(body.name[opposite.place], opposite.word)


def _is_firm(slip: WrongWord, body: Body) -> bool:
    """Whether a sibling explains the slot, or no other token has its word."""
    lexemes = (*body.lexemes.values(), *body.variables.values())
    return bool(slip.donor) or sum(not set(slip.lost).isdisjoint(lexeme.words) for lexeme in lexemes) <= 1


def _misbound(module: Module) -> Iterator[tuple[Function, list[Proposal]]]:
    """`@latitude.setter` on `longitude` replaces the property `longitude` by one that reads the latitude."""
    properties = {(one.owner, one.name) for one in module.functions if "property" in one.decorators}
    for function in module.functions:
        found = (function.owner, function.name) in properties and _ACCESSOR.search(function.signature)
        if found and found[1] != function.name and (function.owner, found[1]) in properties:
            start = function.signature_byte + len(function.signature[: found.start(1)].encode())
            claim = f"`{function.name}` is bound to the property `{found[1]}`"
            yield function, [Proposal(Wording(start, claim, repair=function.name, width=len(found[1])))]
