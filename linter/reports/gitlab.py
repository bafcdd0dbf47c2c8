"""GitLab's code quality report."""

import json

from clonelint.reports import Report
from clonelint.rules.catalog import MISLEADING_NAME, TWIN_DRIFT, UNREADABLE_FILE

_MAJOR = frozenset({MISLEADING_NAME, TWIN_DRIFT, UNREADABLE_FILE})


def render(report: Report) -> str:
    issues = [
        {
            "description": finding.message,
            "check_name": finding.code,
            "fingerprint": fingerprint,
            "severity": "major" if finding.code in _MAJOR else "minor",
            "location": {"path": finding.path, "lines": {"begin": finding.line}},
        }
        for finding, fingerprint in zip(report.findings, report.fingerprints, strict=True)
    ]
    return json.dumps(issues, indent=2) + "\n"
