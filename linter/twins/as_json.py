"""A comparison for programs."""

import json
from typing import Any

from clonelint.models.twins import SIDES, Member
from clonelint.project import Project
from clonelint.twins.comparison import Comparison, Row, Section


def render(comparison: Comparison, project: Project) -> str:
    shares = ({**share._asdict(), "share": round(share.fraction, 4)} for share in comparison.shares)
    document = {
        "version": 1,
        "summary": {**dict(zip(SIDES, shares, strict=True)), "differing": comparison.differing},
        "pairs": [_section(section, project) for section in comparison.sections],
        "skipped": [{"path": project.shown(path), "cause": cause} for path, cause in comparison.skipped.items()],
    }
    return json.dumps(document, indent=2) + "\n"


def _section(section: Section, project: Project) -> dict[str, Any]:
    return {
        **{side: path and project.shown(path) for side, path in zip(SIDES, section.paths, strict=True)},
        "twins": [_twins(row) for row in section.rows if None not in row.members],
        **{
            f"{side}_only": [_member(row.members[at]) for row in section.rows if not row.members[1 - at]]
            for at, side in enumerate(SIDES)
        },
    }


def _twins(row: Row) -> dict[str, Any]:
    values = ([{"text": value.shown, "line": value.line} for value in side] for side in row.differences)
    return {
        **dict(zip(SIDES, map(_member, row.members), strict=True)),
        "confidence": round(row.confidence, 2),
        "differences": dict(zip(SIDES, values, strict=True)),
    }


def _member(member: Member | None) -> dict[str, Any]:
    assert member
    kind = "function" if member.is_function else "constant"
    return {"name": member.name, "symbol": member.symbol, "kind": kind, "line": member.line, "column": member.column}
