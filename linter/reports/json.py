"""For programs. Within a version, keys are only ever added."""

import json
from typing import Any

from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Remark

VERSION = 1


def render(report: Report) -> str:
    findings = [
        {
            "code": finding.code,
            "rule": RULES[finding.code].name,
            "path": finding.path,
            **({"cell": finding.cell} if finding.cell else {}),
            "line": finding.line,
            "column": finding.column,
            "symbol": finding.symbol,
            "message": finding.message,
            "confidence": round(finding.confidence, 3),
            "related": [other._asdict() for other in finding.related],
            **({"fix": finding.fix._asdict()} if finding.fix else {}),
        }
        for finding in map(report.in_cell, report.findings)
    ]
    unchecked = [of_remark(remark) for remark in report.remarks if remark.kind == "unchecked"]
    document = {
        "version": VERSION,
        "findings": findings,
        "unchecked": unchecked,
        "stale": [{"code": entry.code, "path": entry.path, "symbol": entry.symbol} for entry in report.stale],
        "skipped": [{"path": path, "cause": cause} for path, cause in report.skipped.items()],
        "summary": report.summary._asdict(),
    }
    return json.dumps(document, indent=2) + "\n"


def of_remark(remark: Remark) -> dict[str, Any]:
    own, *related = (place._asdict() for place in remark.places)
    noted = {"date": remark.date, "reason": remark.reason, "commits": [one._asdict() for one in remark.commits]}
    return {**own, "message": remark.message, "related": related, **(noted if remark.date else {})}
