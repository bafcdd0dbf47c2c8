"""SARIF 2.1.0, as GitHub's code scanning reads it."""

import json
import os
import re
from typing import Any
from urllib.parse import quote

from clonelint import __version__
from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Finding
from clonelint.rules.rule import Rule

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def render(report: Report) -> str:
    results = [_result(report, *pair) for pair in zip(report.findings, report.fingerprints, strict=True)]
    driver = {"name": "clonelint", "version": __version__, "rules": [_rule(rule) for rule in RULES.values()]}
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(rule: Rule) -> dict[str, Any]:
    explanation = rule.explanation()
    return {
        "id": rule.code,
        "name": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": " ".join(explanation.partition("\n\n")[0].split())},
        "help": {"text": explanation, "markdown": explanation},
        "defaultConfiguration": {"level": "warning"},
    }


def _result(report: Report, finding: Finding, fingerprint: str) -> dict[str, Any]:
    return {
        "ruleId": finding.code,
        "ruleIndex": list(RULES).index(finding.code),
        "level": "warning",
        "message": _message(finding.message),
        "locations": [_location(report, finding.path, finding.line, finding.column)],
        "relatedLocations": [
            {"id": number, **_location(report, *other[:3]), "message": _message(other.symbol or "the other side")}
            for number, other in enumerate(finding.related, start=1)
        ],
        "partialFingerprints": {"clonelint/v1": fingerprint},
        "properties": {"confidence": round(finding.confidence, 3)},
    }


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, braces make placeholders and `[text](target)` makes a link."""
    if "](" in text:
        text = re.sub(r"[][\\]", r"\\\g<0>", text)
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _location(report: Report, path: str, line: int, column: int) -> dict[str, Any]:
    """The name alone: GitHub shows an alert on a pull request only if all of its lines are in the diff."""
    end = column + report.width(path, line, column)
    region = {"startLine": line, "startColumn": column, "endLine": line, "endColumn": end}
    return {"physicalLocation": {"artifactLocation": {"uri": quote(os.fsencode(path))}, "region": region}}
