"""GitLab's code quality report."""

import json

from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES


def render(report: Report) -> str:
    issues = [
        {
            "description": report.described(finding),
            "check_name": finding.code,
            "fingerprint": fingerprint,
            "severity": "major" if RULES[finding.code].is_major else "minor",
            "location": {"path": finding.path, "lines": {"begin": report.anchor(*finding[:3])[0]}},
        }
        for finding, fingerprint in zip(report.findings, report.fingerprints, strict=True)
    ]
    return json.dumps(issues, indent=2) + "\n"
