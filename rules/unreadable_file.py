"""A file could not be checked. The message gives the cause, and the other files are still checked.

A linter that passed over such a file in silence would report a clean project that it never read. The causes are:

- the file can't be opened, or is no regular file;
- it is binary, or saved as UTF-16;
- it is Python that Python itself can't decode;
- it is past a limit on size or nesting.

A syntax error is not among them: the function that holds it is skipped, and the rest of the file is checked.

Example: a Python file saved as Latin-1 needs to say so in its first or second line.

    # coding: latin-1
    GREETING = "grüß Gott"

To leave a file out on purpose, add it to `exclude` in the settings.
"""

from collections.abc import Iterator

from clonelint.rules.finding import Finding
from clonelint.rules.rule import Project, Rule


def _check(project: Project) -> Iterator[Finding]:
    for path, cause in project.unreadable().items():
        yield Finding(path, 1, 1, RULE.code, f"file not checked: {cause}")


RULE = Rule("CLN901", "unreadable-file", "A file could not be checked.", __doc__, _check, "file", is_major=True)
