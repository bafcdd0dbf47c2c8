"""JUnit's XML, which most CI systems show as failed tests: a suite for each file, and a case for each finding."""

from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from clonelint.reports.escaping import printable
from clonelint.reports.report import Report


def render(report: Report) -> str:
    """A clean scan is one test that passed, since Jenkins fails a report without any."""
    count = len(report.findings)
    root = Element("testsuites", name="clonelint", tests=str(count or 1), failures=str(count), errors="0")
    for path, group in groupby(report.findings, key=lambda finding: finding.path):
        findings, name = list(group), printable(path)
        suite = SubElement(
            root, "testsuite", name=name, tests=str(len(findings)), failures=str(len(findings)), errors="0"
        )
        for finding in findings:
            place, message = report.place(*finding[:3]), printable(finding.message)
            line = str(report.anchor(*finding[:3])[0])
            case = SubElement(suite, "testcase", name=f"{finding.code} {place}", classname=name, file=name, line=line)
            SubElement(case, "failure", type=finding.code, message=message).text = f"{place}: {finding.code} {message}"
    if not count:
        suite = SubElement(root, "testsuite", name="clonelint", tests="1", failures="0", errors="0")
        SubElement(suite, "testcase", name="no findings", classname="clonelint")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="us-ascii").decode()}\n'
