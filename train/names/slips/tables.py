"""The rows that the forests learn from: one for each candidate, and one for each proposal that passes its screen."""

import zlib
from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.names.contrasts import Contrasts
from clonelint.rules.index import Place
from clonelint.rules.names.slips.candidates.gathering import FEATURES, candidates_of
from clonelint.rules.names.slips.judging import is_for_audit, is_refuted
from clonelint.rules.names.slips.lookup import Function
from clonelint.rules.names.slips.proposals import Proposal
from clonelint.rules.names.slips.reading.bodies import Scope
from clonelint.rules.names.slips.repairs import Lookup
from clonelint.rules.names.slips.screening import proposal_of
from clonelint.rules.names.slips.verdicts import repair_of
from clonelint.train.names.slips.fitting import Table
from clonelint.train.names.slips.lexicon import Tally
from clonelint.train.names.slips.material import Material
from clonelint.train.names.slips.trials import UNTOUCHED, Trial, file_trials, fix_trials

_FOLDS = 3


class Row(NamedTuple):
    trial: int
    truth: bool
    share: float  # of its trial's weight


class Candidates:
    """The trials that have a candidate, and each screen's rows."""

    def __init__(self) -> None:
        self.trials: list[Trial] = []
        self.projects: list[str] = []  # of each trial
        self.untouched = 0  # functions, be they with a candidate or not
        self.rows: dict[str, list[Row]] = {kind: [] for kind in FEATURES}
        self.evidence = {kind: array("f") for kind in FEATURES}

    def add(self, material: Material, tally: Tally, contrasts: Contrasts) -> None:
        """The lexicon behind a project's evidence has never seen that project."""
        project, lexicon = material.project, tally.without(material.project)
        groups = [*(file_trials(project, file, lexicon, contrasts) for file in material.files)]
        for trial, scope in (one for group in (*groups, *map(fix_trials, material.fixes)) for one in group):
            self.untouched += trial.origin in UNTOUCHED
            if candidates := candidates_of(scope.bodies[trial.place], scope, lexicon, contrasts):
                true = [one.kind for one in candidates if trial.fault and trial.fault.is_found_by(one)]
                for one in candidates:
                    truth = bool(trial.fault and trial.fault.is_found_by(one))
                    share = 1 / true.count(one.kind) if truth else float(not trial.fault)
                    self.rows[one.kind].append(Row(len(self.trials), truth, share))
                    self.evidence[one.kind].extend(one.evidence)
                self.trials.append(trial)
                self.projects.append(project)

    def table(self, rows: Sequence[Row], evidence: NDArray[np.float32], weights: Mapping[str, float]) -> Table:
        """`weights` are of a trial, by its origin."""
        return Table(
            evidence,
            np.array([row.truth for row in rows], bool),
            np.array([row.share * weights.get(self.trials[row.trial].origin, 0.0) for row in rows]),
            np.array([zlib.crc32(self.projects[row.trial].encode()) % _FOLDS for row in rows], int),
        )

    def screen_table(self, kind: str, weights: Mapping[str, float]) -> Table:
        evidence = np.frombuffer(self.evidence[kind], np.float32).reshape(-1, len(FEATURES[kind]))
        return self.table(self.rows[kind], evidence, weights)


class Case(NamedTuple):
    """A proposal, as the judge sees it."""

    row: Row
    proposal: Proposal
    repair: str | None
    lookup: Lookup
    is_quiet: bool  # whether the `quiet` level lets it come before the judge


def cases(
    found: Candidates,
    odds: Mapping[str, NDArray[np.float64]],
    bars: Mapping[str, Mapping[str, float]],
    tally: Tally,
    contrasts: Contrasts,
) -> Iterator[Case]:
    """The candidates whose held-out `odds` pass the audit's screens. Only these are worth a look at the index."""
    screened: dict[int, list[tuple[Row, float]]] = {}  # in the order of a trial's candidates
    passing = set[int]()
    for kind, rows in found.rows.items():
        for row, its in zip(rows, odds[kind].tolist(), strict=True):
            screened.setdefault(row.trial, []).append((row, its))
            passing.update([row.trial] if its > bars["audit"][kind] and row.share else [])
    for project, numbers in groupby(sorted(passing), found.projects.__getitem__):
        lexicon, scope = tally.without(project), None
        for number in numbers:
            file, place, *_ = found.trials[number]
            scope = scope if scope and scope.module is file.module else Scope(file.module)
            body = scope.bodies[place]
            function = Function(Place(file.path, body.function.owner), body.function.name, body.function.line)
            candidates = zip(candidates_of(body, scope, lexicon, contrasts), screened[number], strict=True)
            listed = [(row, (candidate, its)) for candidate, (row, its) in candidates]
            for row, (candidate, its) in listed:
                if its > bars["audit"][candidate.kind] and row.share:
                    others = [one for _, one in listed]
                    if proposal := proposal_of((candidate, its), others, body, scope, lexicon):
                        repair, lookup = repair_of(proposal.wording, function, file.snapshot.index)
                        is_quiet = its > bars["quiet"][candidate.kind] and not is_for_audit(proposal, lookup)
                        if not is_refuted(proposal, lookup):
                            yield Case(row, proposal, repair, lookup, is_quiet)
