"""The accepted findings, against those that a scan has found."""

from collections import Counter
from collections.abc import Sequence

from clonelint.rules.baseline import Entry
from clonelint.rules.finding import Finding
from clonelint.rules.rule import Project


def unaccepted(findings: Sequence[Finding], project: Project) -> list[Finding]:
    """An entry whose file is gone accepts the finding on that name in another: the file was renamed."""
    left, new = Counter(entry._replace(level="") for entry in project.baseline.findings if findings), []
    homeless = Counter(entry[1:] for entry in left.elements() if entry.symbol and not project.exists(entry.path))
    for finding in findings:
        entry = Entry(finding.path, finding.code, finding.symbol)
        if left[entry]:
            left[entry] -= 1
        elif homeless[entry[1:]]:
            homeless[entry[1:]] -= 1
        else:
            new.append(finding)
    return new
