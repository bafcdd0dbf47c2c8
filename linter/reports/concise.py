"""One line a finding, as flake8 prints it."""

from clonelint.reports.escaping import printable
from clonelint.reports.report import Report


def render(report: Report) -> str:
    return "".join(
        f"{report.place(*finding[:3])}: {finding.code} {printable(finding.message)}\n" for finding in report.ranked
    )
