"""For programs. Within a version, keys are only ever added."""

import json

from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES

VERSION = 1


def render(report: Report) -> str:
    findings = [
        {
            "code": finding.code,
            "rule": RULES[finding.code].name,
            "path": finding.path,
            "line": finding.line,
            "column": finding.column,
            "symbol": finding.symbol,
            "message": finding.message,
            "confidence": round(finding.confidence, 3),
            "related": [other._asdict() for other in finding.related],
        }
        for finding in report.findings
    ]
    return json.dumps({"version": VERSION, "findings": findings, "summary": report.summary._asdict()}, indent=2) + "\n"
