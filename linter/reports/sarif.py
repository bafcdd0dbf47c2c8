"""SARIF 2.1.0, as GitHub's code scanning reads it."""

import json
import os
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from clonelint import __version__
from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Finding, Fix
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
    is_in_cell = report.spot(finding.path, finding.line)[0] is not None
    return {
        "ruleId": finding.code,
        "ruleIndex": list(RULES).index(finding.code),
        "level": "warning",
        "message": _message(report.described(finding), list(map(report.label, finding.related))),
        "locations": [_location(report, finding.path, finding.line, finding.column)],
        "relatedLocations": [
            {"id": number, **_location(report, *other[:3]), "message": _message(other.symbol or "the other side")}
            for number, other in enumerate(finding.related, start=1)
        ],
        "partialFingerprints": {"clonelint/v1": fingerprint, "primaryLocationLineHash": fingerprint},
        "properties": {"confidence": round(finding.confidence, 3)},
        **({"fixes": [_fix(finding.path, finding.fix)]} if finding.fix and not is_in_cell else {}),
    }


def _fix(path: str, fix: Fix) -> dict[str, Any]:
    region = {"startLine": fix.line, "startColumn": fix.column, "endLine": fix.line, "endColumn": fix.end_column}
    replacement = {"deletedRegion": region, "insertedContent": {"text": fix.text}}
    change = {"artifactLocation": {"uri": quote(os.fsencode(path))}, "replacements": [replacement]}
    return {"description": {"text": "Mend the body, if the name is right"}, "artifactChanges": [change]}


def _message(text: str, links: Sequence[str] = ()) -> dict[str, str]:
    """In SARIF's plain text, braces make placeholders and `[text](target)` makes a link.

    GitHub shows a related location only if the message links to it.
    """
    if links or "](" in text:
        text = _without_links(text)
    if links:
        text += " (see " + ", ".join(f"[{_without_links(link)}]({at})" for at, link in enumerate(links, start=1)) + ")"
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _without_links(text: str) -> str:
    return re.sub(r"[][\\]", r"\\\g<0>", text)


def _location(report: Report, path: str, line: int, column: int) -> dict[str, Any]:
    """The name alone: GitHub shows an alert on a pull request only if all of its lines are in the diff."""
    width = 1 if report.spot(path, line)[0] else report.width(path, line, column)
    line, column = report.anchor(path, line, column)
    region = {"startLine": line, "startColumn": column, "endLine": line, "endColumn": column + width}
    return {"physicalLocation": {"artifactLocation": {"uri": quote(os.fsencode(path))}, "region": region}}
