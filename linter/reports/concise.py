"""One line a finding, as flake8 prints it."""

from clonelint.reports.escaping import printable, printable_path
from clonelint.reports.report import Report


def render(report: Report) -> str:
    return "".join(
        f"{printable_path(finding.path)}:{finding.line}:{finding.column}: {finding.code} {printable(finding.message)}\n"
        for finding in report.findings
    )
