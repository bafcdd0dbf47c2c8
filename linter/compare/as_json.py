"""A comparison for programs."""

import json
from typing import Any

from clonelint.compare.comparison import Comparison, Row, Section
from clonelint.compare.verdicts import Results, Verdict, suspicion, verdict_of
from clonelint.models.sides import SIDES
from clonelint.models.twins.members import Member
from clonelint.session import Session


def render(comparison: Comparison, session: Session, results: Results | None = None) -> str:
    shares = ({**share._asdict(), "share": round(share.fraction, 4)} for share in comparison.shares)
    document: dict[str, Any] = {
        "version": 1,
        "summary": {**dict(zip(SIDES, shares, strict=True)), "differing": len(comparison.ranked())},
        "pairs": [_section(section, session, results) for section in comparison.sections],
        "skipped": [{"path": session.shown(path), "cause": cause} for path, cause in comparison.skipped.items()],
    }
    if results:
        document["summary"]["verdicts"] = results.counts()
        document["obstacles"] = [one._asdict() for one in results.obstacles]
    return json.dumps(document, indent=2) + "\n"


def _section(section: Section, session: Session, results: Results | None) -> dict[str, Any]:
    rows = sorted((row for row in section.rows if None not in row.members), key=lambda row: row.rank)
    twins = [_twins(row, verdict_of(results, section, row), was_run=bool(results)) for row in rows]
    return {
        **{side: path and session.shown(path) for side, path in zip(SIDES, section.paths, strict=True)},
        "twins": sorted(twins, key=lambda one: (one["intended"], -one["suspicion"])),
        **{
            f"{side}_only": [_member(row.members[at]) for row in section.rows if not row.members[1 - at]]
            for at, side in enumerate(SIDES)
        },
    }


def _twins(row: Row, verdict: Verdict, was_run: bool) -> dict[str, Any]:
    sides = (
        [{**mark._asdict(), "kind": one.kind} for one in row.differences if (mark := one.marks[at])] for at in (0, 1)
    )
    return {
        **dict(zip(SIDES, map(_member, row.members), strict=True)),
        "confidence": round(row.confidence, 2),
        "compared": row.is_compared,
        "suspicion": round(suspicion(verdict, row) if was_run else row.suspicion, 3),
        "intended": row.reason is not None,
        "reason": row.reason or "",
        "differences": dict(zip(SIDES, sides, strict=True)),
        "verdict": verdict.name,
        "witness": verdict.witness and {side: run._asdict() for side, run in verdict.witness._asdict().items()},
        **(_of_run(verdict) if was_run else {}),
    }


def _of_run(verdict: Verdict) -> dict[str, Any]:
    return {
        "cause": verdict.cause or None,
        "convention": verdict.convention or None,
        "why": verdict.why or None,
        "accepted": verdict.is_accepted,
        "calls": verdict.calls,
        "coverage": round(verdict.coverage, 2),
    }


def _member(member: Member | None) -> dict[str, Any]:
    assert member
    kind = "function" if member.is_function else "constant"
    return {"name": member.name, "symbol": member.symbol, "kind": kind, "line": member.line, "column": member.column}
