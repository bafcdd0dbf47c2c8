"""The workspace commands, which accept, defer or dismiss one finding for the code as it is in the editor."""

from clonelint.baseline.accepting import Accepting
from clonelint.baseline.locking import locked
from clonelint.baseline.targets import Target
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Finding
from clonelint.rules.twins.cross_language_clone import files_of
from clonelint.run import Run
from clonelint.server.scanning import is_drift
from clonelint.session import Session

ACCEPT, DEFER, DISMISS = COMMANDS = "clonelint.accept", "clonelint.defer", "clonelint.dismiss"


def commands_for(finding: Finding) -> dict[str, str]:
    """The commands that apply to a finding, each with its title."""
    if is_drift(finding):
        accept = {ACCEPT: f"Accept: `{finding.symbol}` differs on purpose"} if finding.symbol else {}
        return {DEFER: "Defer: the port is owed", **accept}
    if RULES[finding.code].is_about_pairs:
        files = " and ".join(place.path.rpartition("/")[2] for place in finding.places)
        return {ACCEPT: f"Accept: watch {files} for drift", DISMISS: f"Dismiss: {files} are no twins"}
    return {ACCEPT: f"Accept this {finding.code} in the baseline"}


def execute(command: str, finding: Finding, session: Session) -> None:
    with locked(session):
        accepting = Accepting(session, is_selected=False)
        if is_drift(finding) and command == DEFER:
            accepting.defer(_targets(finding), "")
        elif is_drift(finding):
            accepting.functions(_targets(finding), "")
        elif RULES[finding.code].is_about_pairs:
            files = {files_of(Run(session), finding)}
            accepting.pairs(*((files, set()) if command == ACCEPT else (set(), files)))
        else:
            accepting.finding(finding)


def _targets(drift: Finding) -> list[Target]:
    """The functions that a drift finding is about. It may stand for the same edit in several functions."""
    names = {place.symbol for place in drift.places if place.path == drift.path and place.symbol and drift.symbol}
    return [Target(f"{drift.path}::{name}", drift.path, name) for name in sorted(names) or [""]]
