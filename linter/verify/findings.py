"""Verdicts as findings of CLN204, and which of them the user has accepted."""

from collections.abc import Mapping

from clonelint.compare.comparison import Row
from clonelint.compare.verdicts import Verdict
from clonelint.rules.catalog import codes_of
from clonelint.rules.finding import Finding, Location
from clonelint.rules.twins.ledger.watching import watching
from clonelint.rules.twins.twins_disagree import RULE
from clonelint.run import Run
from clonelint.session import Session
from clonelint.verify.calls import Twin


def finding(twin: Twin, verdict: Verdict, run: Run) -> Finding:
    """It stands on the port: on Python, unless that is the upstream."""
    places = [Location(path, one.line, one.column, one.title) for path, one in zip(*twin, strict=True)]
    own, other = places if run.is_upstream(twin.files[1]) else reversed(places)
    assert verdict.witness
    java, python = verdict.witness
    message = (
        f"{headline(own.symbol)}: Java `{java.call}` -> {java.outcome}; Python `{python.call}` -> {python.outcome}"
    )
    return Finding(*own[:3], RULE.code, message, related=(other,), symbol=own.symbol)


def headline(symbol: str) -> str:
    return f"`{symbol}` and its twin disagree"


def with_acceptance(
    session: Session, verdicts: Mapping[Twin, Verdict], rows: Mapping[Twin, Row]
) -> dict[Twin, Verdict]:
    """A difference is accepted if it is meant, if its port is deferred, or if it is silenced."""
    run = Run(session)
    state = watching(run) if session.baseline.owed else None
    owed = {
        (fate.path, fate.member)
        for change in (state.changes if state else ())
        if state and state.debts.covers(change)
        for sides in (change.sides, *change.users)
        for fates in sides
        for fate in fates
    }

    def is_accepted(twin: Twin, verdict: Verdict) -> bool:
        is_ignored = any(RULE.code in _ignored(session, path) for path in twin.files if not run.is_upstream(path))
        is_noted = rows[twin].reason is not None or not owed.isdisjoint(zip(*twin, strict=True))
        return is_noted or is_ignored or run.is_silenced(finding(twin, verdict, run))

    return {
        twin: one._replace(is_accepted=bool(one.witness) and is_accepted(twin, one)) for twin, one in verdicts.items()
    }


def _ignored(session: Session, path: str) -> frozenset[str]:
    """By `ignore` in the settings. To `select` other rules is no way to turn off the one that was asked for."""
    return frozenset(code for selector in session.scopes.of(path).settings.ignore for code in codes_of(selector))
