"""What a scan came to, in words."""

from collections import Counter

from clonelint.reports.escaping import printable
from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES

_MOST_NAMED = 20


def summary(report: Report, since: str | None) -> str:
    lines = [_first_line(report, since)]
    unchecked = [remark.message for remark in report.remarks if remark.kind == "unchecked"]
    lines += [f"Not checked: {printable(message)}" for message in unchecked[:_MOST_NAMED]]
    if len(unchecked) > _MOST_NAMED:
        lines.append(f"Not checked: {len(unchecked) - _MOST_NAMED:,} more, which `clonelint status` lists.")
    if unreviewed := report.summary.unreviewed:
        lines.append(f"{counted(unreviewed, 'edit')} to twins passed unreviewed: see `clonelint status`.")
    return "".join(f"{line}\n" for line in lines)


def _first_line(report: Report, since: str | None) -> str:
    files, functions, generated, unreadable, partly_parsed, skipped_functions, *_ = report.summary
    if not (files or generated or unreadable or report.findings):
        return f"No Java or Python file has changed since {since}." if since else "No Java or Python files to check."
    found = counted(len(report.findings), "finding") if report.findings else "No findings"
    line = f"{found}. Checked {counted(files, 'file')} with {counted(functions, 'function')}."
    skipped = [counted(n, f"{kind} file") for n, kind in ((generated, "generated"), (unreadable, "unreadable")) if n]
    if partly_parsed:
        what = counted(skipped_functions, "function") if skipped_functions else "code"
        skipped.append(f"{what} that the parser rejects in {counted(partly_parsed, 'file')}")
    return f"{line} Skipped {', '.join(skipped)}." if skipped else line


def statistics(report: Report) -> str:
    counts = Counter(finding.code for finding in report.findings)
    return "".join(f"{counts[code]:<5} {code} {RULES[code].name}\n" for code in sorted(counts))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
