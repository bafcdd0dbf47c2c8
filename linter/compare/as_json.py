"""A comparison for programs."""

import json
from typing import Any

from clonelint.compare.comparison import Comparison, Row, Section
from clonelint.models.sides import SIDES
from clonelint.models.twins.members import Member
from clonelint.session import Session


def render(comparison: Comparison, session: Session) -> str:
    shares = ({**share._asdict(), "share": round(share.fraction, 4)} for share in comparison.shares)
    document = {
        "version": 1,
        "summary": {**dict(zip(SIDES, shares, strict=True)), "differing": len(comparison.ranked())},
        "pairs": [_section(section, session) for section in comparison.sections],
        "skipped": [{"path": session.shown(path), "cause": cause} for path, cause in comparison.skipped.items()],
    }
    return json.dumps(document, indent=2) + "\n"


def _section(section: Section, session: Session) -> dict[str, Any]:
    return {
        **{side: path and session.shown(path) for side, path in zip(SIDES, section.paths, strict=True)},
        "twins": [_twins(row) for row in sorted(section.rows, key=lambda row: row.rank) if None not in row.members],
        **{
            f"{side}_only": [_member(row.members[at]) for row in section.rows if not row.members[1 - at]]
            for at, side in enumerate(SIDES)
        },
    }


def _twins(row: Row) -> dict[str, Any]:
    sides = (
        [{**mark._asdict(), "kind": one.kind} for one in row.differences if (mark := one.marks[at])] for at in (0, 1)
    )
    return {
        **dict(zip(SIDES, map(_member, row.members), strict=True)),
        "confidence": round(row.confidence, 2),
        "compared": row.is_compared,
        "suspicion": round(row.suspicion, 3),
        "intended": row.reason is not None,
        "reason": row.reason or "",
        "differences": dict(zip(SIDES, sides, strict=True)),
    }


def _member(member: Member | None) -> dict[str, Any]:
    assert member
    kind = "function" if member.is_function else "constant"
    return {"name": member.name, "symbol": member.symbol, "kind": kind, "line": member.line, "column": member.column}
