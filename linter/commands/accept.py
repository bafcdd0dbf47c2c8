"""`clonelint accept`."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from clonelint import engine
from clonelint.commands.options import open_project, project_options
from clonelint.escaping import printable
from clonelint.languages import SUFFIXES
from clonelint.locating import BASELINE
from clonelint.models.errors import ClonelintError
from clonelint.models.twins import SIDES, Files
from clonelint.project import Project
from clonelint.rules import twin_wording
from clonelint.rules.catalog import CROSS_LANGUAGE_CLONE, MISLEADING_NAME, TWIN_DRIFT, UNUSED_SUPPRESSION
from clonelint.rules.finding import Finding
from clonelint.rules.twin_changes import Change, changes
from clonelint.rules.twin_tracking import Watch, follow
from clonelint.twins import baseline
from clonelint.twins.baseline import Baseline, Entry
from clonelint.twins.reconcile import PAIR_CODES, baseline_of, files_of, is_excluded, watched
from clonelint.twins.sources import ProjectSources

_TwoPaths = Sequence[tuple[str, str]]

_SILENCED = frozenset({MISLEADING_NAME, CROSS_LANGUAGE_CLONE})  # a suppression is only judged unused if these ran


@click.command("accept")
@click.argument("paths", nargs=-1)
@click.option(
    "--pair",
    "declared",
    nargs=2,
    multiple=True,
    metavar="JAVA PYTHON",
    help="Accept this pair alone. If it is new, start watching it, whatever the model says.",
)
@click.option(
    "--dismiss",
    "dismissed",
    nargs=2,
    multiple=True,
    metavar="JAVA PYTHON",
    help="These files are no twins: neither report nor watch them.",
)
@project_options()
def command(paths: tuple[str, ...], declared: _TwoPaths, dismissed: _TwoPaths, **options: Any) -> None:
    """Record the findings in PATHS, by default the current folder, in .clonelint-baseline.yaml.

    A scan then reports only what is new, and watches each accepted pair for drift. With PATHS, --pair or --select, only
    those entries change. A one-sided change is accepted only if --select names CLN202.
    """
    in_pairs = [path for two in (*declared, *dismissed) for path in two]
    if paths and in_pairs:
        raise click.UsageError("give either PATHS, or --pair and --dismiss")
    given = in_pairs or paths or ["."]
    project = open_project([path for path in given if os.path.lexists(path)], options)
    old, sources = baseline_of(project), ProjectSources(project)
    codes = project.settings.codes - (set() if options["select"] else {TWIN_DRIFT})
    _check_known(project, old, [path for path in given if not os.path.lexists(path)])

    watches = follow(old.pairs, sources)
    found = changes(watches, sources)
    entries, refused = old.findings, set(old.dismissed)
    if in_pairs:
        wanted, unwanted = ({_files(project, two) for two in listed} for listed in (declared, dismissed))
        if wanted & unwanted:
            raise click.UsageError("a pair can't be both accepted and dismissed")
        ended = [watch for watch in watches if unwanted & {watch.files, watch.pair.files}]
        watches = [watch for watch in watches if watch not in ended]
        chosen = [watch for watch in watches if wanted & {watch.files, watch.pair.files}]
        new = wanted - {files for watch in chosen for files in (watch.files, watch.pair.files)}
        _check_readable(project, sources, new)
        refused = (refused | unwanted) - wanted
    else:
        is_asked, ended = _scope(project, given, spare_excluded=bool(options["exclude"])), []
        findings = _findings(project, codes, options)
        entries = _entries(project, entries, findings, codes, is_asked)
        chosen = [watch for watch in watches if codes & PAIR_CODES and any(map(is_asked, _paths(watch)))]
        chosen = [watch for watch in chosen if not is_excluded(project, watch.files)]
        new = {files_of(f) for f in findings if f.code == CROSS_LANGUAGE_CLONE} - refused - watched(watches)
        if CROSS_LANGUAGE_CLONE in codes:
            refused -= {two for two in refused if any(is_asked(path) and not sources.exists(path) for path in two)}

    from clonelint.twins.accepting import next_pairs

    asked = {watch.files for watch in chosen}
    pending = [change for change in found if change.files not in asked or change.code not in codes]
    others = [watch for watch in watches if watch.files not in asked]
    pairs = next_pairs(chosen, others, ended, new, pending, sources)
    updated = Baseline(entries, tuple(pairs), tuple(refused))
    is_same = (project.root / BASELINE).exists() and baseline.render(updated) == baseline.render(old)
    if not is_same:
        baseline.write(updated, project.root / BASELINE)
    _tell(project, updated, is_same, [change for change in pending if change.files in asked])


def _findings(project: Project, codes: frozenset[str], options: Mapping[str, Any]) -> list[Finding]:
    if UNUSED_SUPPRESSION in codes and options["select"]:
        project.settings = project.settings._replace(select=(*project.settings.select, *_SILENCED))
    return [finding for finding in engine.scan(project, baseline=False).findings if finding.code in codes]


def _entries(
    project: Project,
    old: Sequence[Entry],
    findings: Sequence[Finding],
    codes: frozenset[str],
    is_asked: Callable[[str], bool],
) -> tuple[Entry, ...]:
    """An old entry goes only if this run would have found it again."""
    judged = codes if project.settings.codes >= _SILENCED else codes - {UNUSED_SUPPRESSION}
    kept = Counter(
        entry
        for entry in old
        if entry.code not in judged or not is_asked(entry.path) or (entry.symbol and entry.path in project.unreadable)
    )
    found = Counter(Entry(one.path, one.code, one.symbol) for one in findings if one.code not in PAIR_CODES)
    return tuple((kept | found).elements())


def _scope(project: Project, given: Sequence[str], spare_excluded: bool) -> Callable[[str], bool]:
    """Whether a path was asked about. The project doesn't list those that are deleted or excluded.

    What the settings exclude needs no entry any more, but what a flag excludes will be scanned again.
    """
    tops = [Path(project.relative(path)) for path in given]

    def is_asked(path: str) -> bool:
        if spare_excluded and is_excluded(project, [path]):
            return False
        return path in project.named or any(map(Path(path).is_relative_to, tops))

    return is_asked


def _paths(watch: Watch) -> set[str]:
    return {*watch.pair.files, *(path for files in watched([watch]) for path in files)}


def _files(project: Project, two: tuple[str, str]) -> Files:
    """In either order."""
    by_language = {SUFFIXES.get(Path(path).suffix): path for path in two}
    if by_language.keys() != set(SIDES):
        raise click.UsageError(f"a pair is a .java file and a .py file, not {two[0]} and {two[1]}")
    return Files(*(project.relative(by_language[side]) for side in SIDES))


def _check_known(project: Project, old: Baseline, missing: Sequence[str]) -> None:
    """A path that is gone can be named as long as the baseline holds it."""
    known = [*(entry.path for entry in old.findings), *(path for pair in old.pairs for path in pair.files)]
    known += [path for files in old.dismissed for path in files]
    for path in missing:
        relative = project.relative(path)
        if not any(Path(one).is_relative_to(relative) for one in known):
            raise ClonelintError(f"{path}: no such file or folder")


def _check_readable(project: Project, sources: ProjectSources, pairs: set[Files]) -> None:
    paths = sorted({path for files in pairs for path in files})
    readable = sources.members(paths)
    for path in paths:
        if path not in readable:
            raise ClonelintError(
                f"{project.shown(path)} can't be watched: {project.unreadable.get(path, 'it is generated')}"
            )


def _tell(project: Project, updated: Baseline, is_same: bool, left: Sequence[Change]) -> None:
    def counted(count: int, noun: str) -> str:
        return f"{count:,} {noun}{'s' * (count != 1)}"

    links = sum(len({python for _, python in pair.links}) for pair in updated.pairs)
    parts = [
        counted(len(updated.findings), "accepted finding"),
        f"{counted(len(updated.pairs), 'watched pair')} with {counted(links, 'twin')}",
        *([counted(len(updated.dismissed), "dismissed pair")] if updated.dismissed else []),
    ]
    lines = [f"{project.shown(BASELINE)} {'is up to date' if is_same else 'written'}: {', '.join(parts)}."]
    commands = Counter(twin_wording.command(change, project.shown) for change in left if change.code == TWIN_DRIFT)
    if commands:
        lines.append(
            f"Not accepted: {counted(commands.total(), 'one-sided change')} (CLN202). To accept a pair's, run:"
        )
        lines += [f"  {command}" for command in sorted(commands)]
    click.echo("\n".join(map(printable, lines)), err=True)
