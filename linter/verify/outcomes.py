"""What the triage concludes about each pair of twins."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from clonelint.verify.calls import Subject
from clonelint.verify.trials import DESCRIPTION, NOT_A_NUMBER, OVERFLOW, REFLECTION, Parting, Trial

UNSTABLE = "its results vary from run to run, as with chance, the clock or shared state"
FELT_BY_CALLERS = ("", OVERFLOW, NOT_A_NUMBER, DESCRIPTION, REFLECTION)  # a port's callers allow for any other


class Finding(NamedTuple):
    trial: Trial  # as it was replayed. It may be a call of another twin, which shows what this one did.
    origin: Trial  # the call that parted, which may have left only states that differ
    is_serious: bool  # `differs`, and not `edge`
    suspects: Sequence[Subject] = ()  # twins that it went through, which couldn't be checked on their own

    @property
    def parting(self) -> Parting:
        assert self.trial.parting
        return self.trial.parting


@dataclass
class Outcome:
    finding: Finding | None = None
    causes: dict[Subject, bool] = field(default_factory=dict)  # other twins that it parts through, and how seriously
    doubt: str = ""  # why a parting is no finding, and the twins can't be said to agree either
