"""Workflow commands, which GitHub Actions shows as annotations."""

from clonelint.reports.escaping import printable
from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    lines = []
    for finding in report.findings:
        path, title = finding.path.translate(_IN_PROPERTY), f"{finding.code} {RULES[finding.code].name}"
        line, column = report.anchor(*finding[:3])
        properties = f"file={path},line={line},col={column},title={title}"
        message = f"{report.place(*finding[:3])}: {finding.code} {finding.message}"  # which is all that the log shows
        if untold := [label for label in map(report.label, finding.related) if label not in message]:
            message += f" (see {', '.join(untold)})"
        lines.append(printable(f"::error {properties}::{message.translate(_IN_MESSAGE)}") + "\n")
    return "".join(lines)
