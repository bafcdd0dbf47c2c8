"""Epicure's other task: what a function might be called, beside the name rule's verdict on what it is called."""

from collections.abc import Iterator
from typing import NamedTuple

from clonelint import engine
from clonelint.languages import language_of
from clonelint.languages.limits import excess
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import stamp_of
from clonelint.models.names.context import contexts_of
from clonelint.models.names.predictor import Beam
from clonelint.models.syntax.outline import Function, Module
from clonelint.rules.catalog import codes_of
from clonelint.rules.finding import Location
from clonelint.rules.names.epicure import lattice
from clonelint.rules.names.epicure.failures import whole_names
from clonelint.rules.names.epicure.patterns import Pattern
from clonelint.rules.names.misnomers.reports import reports
from clonelint.rules.names.suspects import Suspect, confirmed, exemption_in, first_look, loaded_model, loaded_screen
from clonelint.rules.names.verdicts import Verdict, verdicts
from clonelint.run import Run
from clonelint.session import Session


class Advice(NamedTuple):
    function: Function
    camel_case: bool
    names: Beam
    lattice: lattice.Lattice
    selected: list[Pattern]
    flagged: bool
    reason: str


def advise(session: Session, path: str, line: int | None, beams: int, threshold: float) -> Iterator[Advice]:
    syntax = parse(session.text(path), language_of(path))
    if cause := excess(syntax):
        raise ClonelintError(f"{session.shown(path)}: {cause}")
    module = outline(syntax)
    wanted = _functions_at(module, line)
    if not wanted:
        raise ClonelintError(f"{session.shown(path)}: no function {'here' if line is None else f'on line {line}'}")
    settings, run = session.scopes.of(path).settings, Run(session, baseline=False)
    stamp = stamp_of(settings.name_model)
    model, judges = loaded_model(settings.name_model, stamp), loaded_screen(stamp)
    proposals, suspicions = first_look(module, judges, settings.sensitivity)
    asked = {function: suspicions.get(function, []) for function in wanted}
    judged = {verdict.function: verdict for verdict in verdicts(module, asked, model, settings.sensitivity)}
    for function, listed in proposals.items():
        suspect = Suspect(function.name, function.owner, function.line, function.column, "", 1.0, proposals=listed)
        for slip in confirmed(run, path, [suspect]):
            judged[function] = Verdict(function, slip.message, slip.confidence)
    scan = engine.scan(session, codes=settings.codes & codes_of("CLN1"))
    for function, context in zip(module.functions, contexts_of(module), strict=True):
        if function in wanted:
            beam = model.predictor.beam(context, beams)
            found = lattice.build(beam)
            verdict = _outcome(judged[function], scan, run, path)
            yield Advice(
                function, context.is_camel_case(), whole_names(beam), found, lattice.select(found, threshold), *verdict
            )


def _functions_at(module: Module, line: int | None) -> set[Function]:
    """All that have a name of their own, or the innermost around the line."""
    functions = [function for function in module.functions if not function.constructor]
    return set(functions if line is None else [f for f in functions if f.first_line <= line <= f.last_line][-1:])


def _outcome(verdict: Verdict, scan: engine.Scan, run: Run, path: str) -> tuple[bool, str]:
    """Whether the scan reports it, and why."""
    function = verdict.function
    name = Location(path, function.line, function.column, function.symbol)
    for prefix, findings in (("", scan.findings), ("silenced: ", scan.silenced), ("accepted: ", scan.accepted)):
        for finding in findings:
            if name in finding.places:
                return not prefix, prefix + finding.message
    if path in run.session.store.generated:
        return False, "not judged: the file is generated"
    for place, message, _, excuse in reports(run):
        if place == name:
            return False, f"excused, since {excuse}: {message}" if excuse else "not judged: its rule is off"
    if verdict.confidence is None:
        return False, verdict.reason
    return False, f"not judged: {exemption_in(run, path, function.owner, function.name) or 'its rule is off'}"
