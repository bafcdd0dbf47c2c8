"""From a file to its slips, and to the names that the network should look at."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.forest import Forest
from clonelint.models.names.slips import GATE, SlipModel
from clonelint.models.scorer import probability
from clonelint.models.syntax.outline import Function, Module
from clonelint.rules.names.rivals import Suspicion
from clonelint.rules.names.slips.bodies import Body, Scope
from clonelint.rules.names.slips.cases import FEATURES, Case, Count, Slip, case_of, judged, opposites_of
from clonelint.rules.names.slips.opposites import Doubt, documented
from clonelint.rules.names.slips.overruling import is_idiom, is_plain
from clonelint.rules.names.slips.repairs import Repair, Search
from clonelint.rules.names.slips.wording import Remark, reason_for, remark_on

_ACCESSOR = re.compile(r"^[ \t]*@(\w+)\.(?:setter|deleter)\b", re.MULTILINE)


class Charge(NamedTuple):
    remark: Remark
    confidence: float
    is_firm: bool = True  # if not, several tokens speak against the name, and it may well be the name that is wrong


class Outcome(NamedTuple):
    charges: dict[Function, Charge]
    suspicions: dict[Function, list[Suspicion]]


class Weighed(NamedTuple):
    kind: str
    slip: Slip
    odds: float
    source: Count


class Judges:
    def __init__(self, model: SlipModel, contrasts: Contrasts) -> None:
        self.lexicon, self._contrasts, self._bars = model.lexicon, contrasts, model.log_odds
        self._judges = {kind: Forest(model.judges[kind], features) for kind, features in FEATURES.items()}

    def __call__(self, module: Module, sensitivity: str) -> Outcome:
        scope = Scope(module)
        found = self._weighed([case_of(body, scope, self.lexicon, self._contrasts) for body in judged(scope)])
        found = {body: [one for one in listed if not is_idiom(one.source, body)] for body, listed in found.items()}
        charges = dict(_misbound(module))
        for body, weighed in found.items():
            if body.function not in charges and (charge := self._charge(body, scope, weighed, sensitivity)):
                charges[body.function] = charge
        settled = {function for function, charge in charges.items() if charge.is_firm}
        undecided = {body: weighed for body, weighed in found.items() if body.function not in settled}
        return Outcome(charges, self._suspicions(undecided, scope, sensitivity))

    def suspicions(self, bodies: Iterable[Body], scope: Scope, sensitivity: str) -> dict[Function, list[Suspicion]]:
        """Without the cost of looking for slips."""
        found = self._weighed([opposites_of(body, scope, self.lexicon, self._contrasts) for body in bodies])
        return self._suspicions(found, scope, sensitivity)

    def _weighed(self, cases: Sequence[Case]) -> dict[Body, list[Weighed]]:
        found: dict[Body, list[Weighed]] = {body: [] for body, _ in cases}
        for kind, judge in self._judges.items():
            if counts := [(body, count) for body, counts in cases for count in counts if count.kind == kind]:
                for (body, count), odds in zip(counts, judge([one.evidence for _, one in counts]), strict=True):
                    found[body].append(Weighed(kind, count.slip, float(odds), count))
        return found

    def _suspicions(
        self, found: dict[Body, list[Weighed]], scope: Scope, sensitivity: str
    ) -> dict[Function, list[Suspicion]]:
        """A docstring that has the opposite word is reason enough."""
        suspicions, gate = defaultdict(list), self._bars[sensitivity][GATE]
        least = self._bars["quiet"][GATE]
        for body, weighed in found.items():
            doubts = {(one.place, one.word): (one, least) for one in documented(body, self.lexicon, self._contrasts)}
            for _, slip, odds, _ in weighed:
                if isinstance(slip, Doubt) and (odds >= gate or (slip.place, slip.word) in doubts):
                    doubts[slip.place, slip.word] = slip, odds
            for doubt, odds in doubts.values():
                repair = self._repair_for(doubt, body, scope) if len(doubt.slots) == 1 else None
                remark = remark_on(repair, body, scope) if repair else None
                name, reason = doubt.name_for(body.name), reason_for(doubt, body)
                suspicions[body.function].append(Suspicion(name, doubt.place, odds, reason, remark))
        return dict(suspicions)

    def _charge(self, body: Body, scope: Scope, weighed: list[Weighed], sensitivity: str) -> Charge | None:
        """A repair says more than a doubt or a copy does, so it is given if it comes near to passing too."""
        bars, lowest = self._bars[sensitivity], self._bars["audit"]
        likely = [one for one in weighed if one.odds > lowest[one.kind]]
        if not (passed := [one for one in likely if one.odds > bars[one.kind] or is_plain(one.source)]):
            return None
        confidence = probability(max(one.odds for one in passed))
        near = [one for one in likely if one.kind in ("word", "operator")]
        for _, slip, _, _ in sorted([*passed, *near], key=lambda one: (one not in near, bars[one.kind] - one.odds)):
            token = self._repair_for(slip, body, scope) if isinstance(slip, Doubt) else slip
            if token:
                return Charge(remark_on(token, body, scope), confidence, _is_firm(token, body))
        return None

    def _repair_for(self, doubt: Doubt, body: Body, scope: Scope) -> Repair | None:
        search = Search(body, scope.families[body.function.owner], scope, self.lexicon)
        return search.opposed(body.name[doubt.place], doubt.word)


def _is_firm(slip: Slip, body: Body) -> bool:
    if not isinstance(slip, Repair) or slip.donor:
        return True
    atoms = (*body.atoms.values(), *body.variables.values())
    return sum(not set(slip.lost).isdisjoint(atom.words) for atom in atoms) == 1


def _misbound(module: Module) -> Iterator[tuple[Function, Charge]]:
    """`@latitude.setter` on `longitude` replaces the property `longitude` by one that reads the latitude."""
    properties = {(one.owner, one.name) for one in module.functions if "property" in one.decorators}
    for function in module.functions:
        found = (function.owner, function.name) in properties and _ACCESSOR.search(function.signature)
        if found and found[1] != function.name and (function.owner, found[1]) in properties:
            message = f"`{function.name}` is bound to the property `{found[1]}`; did you mean `{function.name}`?"
            start = function.signature_byte + len(function.signature[: found.start(1)].encode())
            yield function, Charge(Remark(message, start, len(found[1]), function.name), 1.0)
