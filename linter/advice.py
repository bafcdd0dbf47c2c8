"""Epicure's other task: what a function might be called, beside the name rule's verdict on what it is called."""

from collections.abc import Iterator
from typing import NamedTuple

from clonelint import engine
from clonelint.limits import excess
from clonelint.models.context import contexts_of
from clonelint.models.errors import ClonelintError
from clonelint.models.loading import load_name_model
from clonelint.models.predictor import Beam
from clonelint.models.source import Function, Module
from clonelint.parsing import outline, parse
from clonelint.project import Project
from clonelint.reading import language_of
from clonelint.rules import lattice
from clonelint.rules.catalog import MISLEADING_NAME
from clonelint.rules.name_patterns import whole_names
from clonelint.rules.name_verdicts import Verdict, verdicts
from clonelint.rules.patterns import Pattern
from clonelint.suppression import suppressions_in


class Advice(NamedTuple):
    function: Function
    camel_case: bool
    names: Beam
    lattice: lattice.Lattice
    selected: list[Pattern]
    flagged: bool
    reason: str


def advise(project: Project, path: str, line: int | None, beams: int, threshold: float) -> Iterator[Advice]:
    syntax = parse(project.text(path), language_of(path))
    if cause := excess(syntax):
        raise ClonelintError(f"{project.shown(path)}: {cause}")
    module = outline(syntax)
    wanted = _functions_at(module, line)
    if not wanted:
        raise ClonelintError(f"{project.shown(path)}: no function {'here' if line is None else f'on line {line}'}")
    model = load_name_model(project.settings.name_model)
    judged = {verdict.function: verdict for verdict in verdicts(module, model, project.settings.sensitivity)}
    for function, context in zip(module.functions, contexts_of(module), strict=True):
        if function in wanted:
            beam = model.predictor.beam(context, beams)
            found = lattice.build(beam)
            verdict = _in_project(judged[function], module, project, path)
            yield Advice(
                function, context.is_camel_case(), whole_names(beam), found, lattice.select(found, threshold), *verdict
            )


def _functions_at(module: Module, line: int | None) -> set[Function]:
    """All that have a name of their own, or the innermost around the line."""
    functions = [function for function in module.functions if not function.constructor]
    return set(functions if line is None else [f for f in functions if f.first_line <= line <= f.last_line][-1:])


def _in_project(verdict: Verdict, module: Module, project: Project, path: str) -> tuple[bool, str]:
    """Whether a scan reports it, and why."""
    function = verdict.function
    if verdict.confidence is None:
        return False, verdict.reason
    if project.settings.ignores_name(function.owner, function.name):
        return False, "not judged: the settings ignore this name"
    if engine.Supertypes(project).impose(path, function.owner, function.name):
        return False, "not judged: it overrides a supertype's method"
    is_suppressed = any(one.covers(MISLEADING_NAME, function.line, function.name) for one in suppressions_in(module))
    if is_suppressed or project.settings.ignores_in(path, MISLEADING_NAME):
        return False, f"silenced: {verdict.reason}"
    return True, verdict.reason
