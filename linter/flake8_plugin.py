"""CLN101 inside flake8, which shows a plugin one Python file at a time."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from clonelint.rules.catalog import MISLEADING_NAME as CODE
from clonelint.threads import ONE_THREAD

if TYPE_CHECKING:
    from argparse import Namespace

    from clonelint.locating import Place
    from clonelint.models.name_model import NameModel


class Plugin:
    """flake8 imports every plugin on every run, so all else is imported when there is a file to check."""

    _is_selected = True

    @classmethod
    def parse_options(cls, options: "Namespace") -> None:
        """flake8 runs a plugin even when it will drop all that the plugin finds."""
        from flake8.style_guide import Decision, DecisionEngine

        cls._is_selected = DecisionEngine(options).decision_for(CODE) is Decision.Selected

    def __init__(self, tree: object, filename: str, lines: list[str]) -> None:
        """flake8 passes what the parameters are named after, and `tree` asks it for one call a file."""
        self._filename, self._text = filename, "".join(lines)

    def run(self) -> Iterator[tuple[int, int, str, type["Plugin"]]]:
        if not self._is_selected:
            return
        os.environ.update(ONE_THREAD | dict(os.environ))  # flake8 already runs a process on each core
        from clonelint import limits
        from clonelint.generated import is_generated
        from clonelint.locating import real_path
        from clonelint.parsing import outline, parse
        from clonelint.rules.hierarchy import Hierarchy
        from clonelint.rules.misleading_name import suspects
        from clonelint.suppression import suppressions_in

        file = real_path(self._filename)
        root, settings, *_ = _place(file.parent)
        path, content = file.relative_to(root).as_posix(), self._text.encode(errors="replace")
        if settings.exclude.matches(path) or settings.ignores_in(path, CODE):
            return
        if len(content) > limits.LARGEST_FILE or is_generated(content, "python"):
            return
        syntax = parse(self._text.replace("\r\n", "\n").replace("\r", "\n"), "python")
        if limits.excess(syntax) or not (module := outline(syntax)).functions:
            return
        hierarchy = Hierarchy({path: module.classes})
        suppressions = [one for one in suppressions_in(module) if not one.is_noqa]  # flake8 sees to those itself
        for name, owner, line, column, message, _ in suspects(
            module, _model(settings.name_model), settings.sensitivity
        ):
            if settings.ignores_name(owner, name) or (owner and hierarchy.imposes(path, owner, name)):
                continue
            if not any(suppression.covers(CODE, line, name) for suppression in suppressions):
                yield line, column - 1, f"{CODE} {message}", type(self)


@cache
def _place(folder: Path) -> "Place":
    from clonelint.locating import locate

    return locate([folder], {})


@cache
def _model(model: Path | str) -> "NameModel":
    from clonelint.models.loading import load_name_model

    return load_name_model(model)
