"""The name rules inside flake8, which shows a plugin one Python file at a time."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from clonelint.models.errors import ClonelintError
from clonelint.project.results.threads import ONE_THREAD
from clonelint.rules.catalog import codes_of

if TYPE_CHECKING:
    from argparse import Namespace


class Plugin:
    """flake8 imports every plugin on every run, so all else is imported when there is a file to check."""

    _codes, _obeys_noqa = codes_of("CLN1"), True

    @classmethod
    def parse_options(cls, options: "Namespace") -> None:
        """flake8 runs a plugin even when it will drop all that the plugin finds."""
        from flake8.style_guide import Decision, DecisionEngine

        decide = DecisionEngine(options).decision_for
        cls._codes = frozenset(code for code in codes_of("CLN1") if decide(code) is Decision.Selected)
        cls._obeys_noqa = not options.disable_noqa  # flake8 would miss one on the name of a function with a wrong word

    def __init__(self, tree: object, filename: str, lines: list[str]) -> None:
        """flake8 passes what the parameters are named after, and `tree` asks it for one call a file."""
        self._filename, self._text = filename, "".join(lines)

    def run(self) -> Iterator[tuple[int, int, str, type["Plugin"]]]:
        if not self._codes:
            return
        os.environ.update(ONE_THREAD | dict(os.environ))  # flake8 already runs a process on each core
        from clonelint import engine
        from clonelint.project.reading import encode
        from clonelint.session import Session

        name = self._filename if self._filename.endswith(".py") else f"{self._filename}.py"  # a script, or "stdin"
        try:
            session = Session([name], alone=True, cache=False, jobs=1, contents={name: encode(self._text)})
            if session.scopes.excludes(session.relative(self._filename)):
                return
            findings = engine.scan(session, codes=self._codes, baseline=False, noqa=self._obeys_noqa).findings
        except ClonelintError as error:  # flake8 prints a plugin's error as a traceback, and drops an unselected code
            yield 1, 0, f"{min(self._codes)} file not checked: {error}", type(self)
            return
        for finding in findings:
            yield finding.line, finding.column - 1, f"{finding.code} {finding.message}", type(self)
