"""A scan: run each selected rule, and keep what is neither silenced nor accepted."""

from collections import Counter
from typing import NamedTuple

from clonelint.baseline.entries import unaccepted
from clonelint.models.analysis import Need
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Finding, Location, Remark
from clonelint.run import Run
from clonelint.session import Session
from clonelint.silencing import FACTS, Silencer


class Summary(NamedTuple):
    """Of the files that were asked about."""

    files: int  # that were checked
    functions: int
    generated_files: int
    unreadable_files: int
    partly_parsed_files: int  # among those checked
    skipped_functions: int  # that don't parse
    unchecked: int  # of what the baseline watches, in the whole project
    unreviewed: int


class Scan(NamedTuple):
    """Paths are from the project's root."""

    findings: list[Finding]  # sorted
    silenced: list[Finding]
    accepted: list[Finding]
    remarks: list[Remark]  # on the whole project, sorted
    summary: Summary


def scan(
    session: Session,
    *,
    codes: frozenset[str] | None = None,
    baseline: bool = True,
    suppressions: bool = True,
    noqa: bool = True,
    hook: bool = False,
    everywhere: bool = False,
    diff: str | None = None,
) -> Scan:
    """The findings that involve the named files, of the rules with these `codes` or else of the selected ones.

    With `baseline=False` they are the ones that `accept` can record. Under `hook`, one about a deleted file is
    reported whichever files are named, and with `everywhere`, any that a rule finds.
    `diff` is a git revision: only what touches lines changed since then counts.
    `noqa=False` leaves that one kind of suppression to the caller.
    """
    named, changes = session.named, None
    if diff is not None:
        from clonelint.project.changes import Changes

        changes = Changes(session, diff)
        named = frozenset(changes.lines.keys() & named)

    def is_wanted(place: Location) -> bool:
        return everywhere or session.is_asked_about(place.path) or (hook and not run.exists(place.path))

    run = Run(session, named, baseline, Silencer(session, suppressions, noqa))
    rules = [rule for code, rule in RULES.items() if code in (session.settings.codes if codes is None else codes)]
    session.store.prepare([Need(FACTS, named), *(need for rule in rules if named for need in rule.needs(run))])
    kept, silenced, accepted, remarks = [], [], [], set[Remark]()
    for rule in rules:
        said = list(rule.check(run))
        remarks.update(one for one in said if isinstance(one, Remark))
        found = sorted(one for one in said if isinstance(one, Finding) and any(map(is_wanted, one.places)))
        heard = run.silencer.remaining(found)
        new = [one for one in heard if not rule.is_settled(run, one)] if rule.is_about_pairs else unaccepted(heard, run)
        kept += new
        silenced += sorted(set(found) - set(heard))
        accepted += sorted(set(heard) - set(new))
        if rule.is_conclusive and rule.is_conclusive(run):
            run.conclusive.add(rule.code)
    reported = sorted(changes.touching(kept) if changes else kept)
    return Scan(reported, silenced, accepted, sorted(remarks), _summary(run, Counter(one.kind for one in remarks)))


def _summary(run: Run, remarks: Counter[str]) -> Summary:
    facts = run.results(FACTS, run.named).values()
    return Summary(
        files=len(facts),
        functions=sum(file.functions for file in facts),
        generated_files=len(run.session.store.generated & run.named),
        unreadable_files=len(run.unreadable()),
        partly_parsed_files=sum(bool(file.rejected) for file in facts),
        skipped_functions=sum(file.skipped_functions for file in facts),
        unchecked=remarks["unchecked"],
        unreviewed=remarks["unreviewed"],
    )
