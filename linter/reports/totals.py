"""What a scan came to, in words."""

from collections import Counter

from clonelint.reports.escaping import printable
from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES

_MOST_NAMED = 20


def summary(report: Report, since: str | None) -> str:
    lines = [_first_line(report, since)]
    unchecked = [remark.message for remark in report.remarks if remark.kind == "unchecked"]
    lines += _listed("Not checked", unchecked, "`clonelint status`")
    lines += _listed("Skipped", [f"{path}: {cause}" for path, cause in report.skipped.items()], "`--format json`")
    stale = [f"{one.path}: {one.code}{f' on `{one.symbol}`' * bool(one.symbol)} is gone" for one in report.stale]
    if stale:
        lines += _listed("Stale in the baseline", stale, "`--format json`")
        lines.append("A stale entry would hide its finding's return. `clonelint accept` drops it.")
    if report.git_error:
        lines.append(f"The files were listed without git's help, since {printable(' '.join(report.git_error.split()))}")
    if owed := report.summary.owed:
        lines.append(f"{counted(owed, 'port')} owed: see `clonelint status`.")
    if unreviewed := report.summary.unreviewed:
        lines.append(f"{counted(unreviewed, 'edit')} to twins passed unreviewed: see `clonelint status`.")
    return "".join(f"{line}\n" for line in lines)


def for_commit(report: Report) -> str:
    """What a hook says: nothing, unless it has findings or the committed files hold edits that it can't vouch for."""
    lines = [_first_line(report, None)] * bool(report.findings)
    for kind, heading in (("unchecked", "Not checked"), ("unreviewed", "Passed unreviewed")):
        remarks = [one for one in report.remarks if one.kind == kind and any(map(report.is_asked_about, one.places))]
        said = [f"{report.label(one.places[0])}: " * (kind == "unreviewed") + one.message for one in remarks]
        lines += _listed(heading, said, "`clonelint status`")
    return "".join(f"{line}\n" for line in lines)


def _listed(heading: str, items: list[str], lister: str) -> list[str]:
    rest = [f"{len(items) - _MOST_NAMED:,} more, which {lister} lists."] * (len(items) > _MOST_NAMED)
    return [f"{heading}: {printable(item)}" for item in (*items[:_MOST_NAMED], *rest)]


def _first_line(report: Report, since: str | None) -> str:
    files, functions, generated, unreadable, partly_parsed, skipped_functions, *_ = report.summary
    if not (files or generated or unreadable or report.findings):
        return f"No Java or Python file has changed since {since}." if since else "No Java or Python files to check."
    found = counted(len(report.findings), "finding") if report.findings else "No findings"
    hiders = (report.summary.accepted, "the baseline"), (report.summary.suppressed, "ignore comments")
    if hidden := ", ".join(f"{count:,} hidden by {hider}" for count, hider in hiders if count):
        found += f" ({hidden})"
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
