"""The baseline's pairs as they are now. A run works this out once, for all who ask."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from clonelint.models.sides import SIDES, Files
from clonelint.models.twins.members import ERROR, HIDES_CODE, IMPORTS, UNKNOWN, Record
from clonelint.models.twins.stored import Revision
from clonelint.rules.baseline import Note
from clonelint.rules.finding import Finding, Location, Remark
from clonelint.rules.rule import Project
from clonelint.rules.twins.drift.change import Change
from clonelint.rules.twins.drift.fates import Side, Watch
from clonelint.rules.twins.drift.tracking import follow, follow_dependencies, is_stirred, new_members, recorded
from clonelint.rules.twins.ledger import wording
from clonelint.rules.twins.ledger.causes import commits_behind
from clonelint.rules.twins.ledger.debts import Debts
from clonelint.rules.twins.ledger.intentions import intentions
from clonelint.rules.twins.ledger.vicinity import watches_near
from clonelint.rules.twins.sources import Sources

STALE = "its clone is behind the commit that the baseline knows; pull it"

_ONE_SIDED = "CLN202"  # a deleted file is reported under it


class Watching:
    def __init__(self, project: Project) -> None:
        self._project, self.sources = project, project.once(Sources, project)
        self.watches = follow(project.baseline, self.sources)

    @cached_property
    def changes(self) -> list[Change]:
        project, known = self._project, recorded(self.watches)
        sides = [side for watch in self._in_focus for side in watch.sides]
        is_edited = any(is_stirred(side) for side in (*sides, *self.dependencies.values()))
        if not is_edited and not any(new_members(side, known) for side in sides):
            return []
        from clonelint.rules.twins.drift.judging.verdicts import judged

        files = (watch.files for watch in self._in_focus)
        strict = {two for two in files if any(project.settings_of(path).drift == "any" for path in two)}
        used = [[side for path, side in self.dependencies.items() if project.language_of(path) == one] for one in SIDES]
        return judged(self.watches, self._in_focus, used, self.sources, strict)

    @cached_property
    def _in_focus(self) -> list[Watch]:
        """The pairs whose changes are judged. The others are still known, as context."""
        if not self._project.is_focused:
            return self.watches
        return watches_near(self._project.named, self.watches, self.dependencies.values())

    @cached_property
    def dependencies(self) -> dict[str, Side]:
        return follow_dependencies(self._project.baseline, self.sources)

    @cached_property
    def debts(self) -> Debts:
        return Debts(self._project, self.watches, self.sources)

    @cached_property
    def stale(self) -> dict[Files, str]:
        """The pairs whose file in an upstream is older than what was accepted or deferred, each with that file."""
        project, stale = self._project, set[str]()
        for change in self.changes:
            for fate in (fate for fate in change.edits if project.is_upstream(fate.path)):
                record = fate.record or self._imports.get(fate.path)  # which has the commit of the last deletion
                if record and record.revision and project.is_behind(fate.path, record.revision):
                    stale.add(fate.path)
        judged = {*self.dependencies, *(path for watch in self._in_focus for path in watch.pair.files)}
        if ahead := [note for note in project.baseline.owed if note.path in judged and self._is_ahead(note)]:
            seen = {note for change in self.changes if self.debts.covers(change) for note in self.debts.open(change)}
            stale.update(note.path for note in ahead if note not in seen)
        used = {change.files: fate.path for change in self.changes for fate in change.edits if fate.path in stale}
        own = ((watch.files, path) for watch in self.watches for path in (*watch.pair.files, *watch.files))
        return used | {files: path for files, path in own if path in stale}

    @cached_property
    def _imports(self) -> dict[str, Record]:
        sides = (side for watch in self.watches for side in watch.sides)
        return {side.path: record for side in sides for record in side.fates if record.symbol == IMPORTS}

    def _is_ahead(self, debt: Note) -> bool:
        revision = Revision.of(debt.revision)
        return revision is not None and self._project.is_behind(debt.path, revision)

    def is_in_view(self, files: Files) -> bool:
        """Not if a side is excluded, or is in an upstream that is absent or stale: nobody could act on its drift."""
        project = self._project
        is_away = (
            project.is_upstream(path) and project.exists(path) and not self.sources.members([path]) for path in files
        )
        return not any(map(project.is_excluded, files)) and not any(is_away) and files not in self.stale

    def undecided(self) -> list[Change]:
        """The drift that is neither accepted nor deferred."""
        drifting = (change for change in self.changes if change.outcome == "drift" and self.is_in_view(change.files))
        return [self.debts.undeferred(change) for change in drifting if not self.debts.covers(change)]

    def reported(self, code: str, is_one_sided: bool) -> Iterator[Finding | Remark]:
        """All that a rule about drift has to say."""
        project = self._project
        yield from self._remarks
        causes: dict[object, list[Change]] = defaultdict(list)
        for change in (one for one in self.undecided() if one.is_one_sided == is_one_sided):
            is_alone = not change.causes or project.is_silenced(wording.finding(code, [change], project))
            causes[id(change) if is_alone else change.causes].append(change)
        for same in causes.values():
            is_upstreams = all(project.is_upstream(fate.path) for fate in same[0].edits)
            yield wording.finding(code, same, project, commits_behind(same[0], project) if is_upstreams else ())

    def unseen_debts(self) -> list[Note]:
        """Those of the pairs that can't be checked, which stand until they can."""
        paths = {path for remark in self.unchecked() for path, *_ in remark.places}
        paths.update(path for watch in self.watches if paths.issuperset(watch.files) for path in watch.pair.files)
        # The baseline doesn't say which pairs use a dependency, so its debts stand while any can't be checked.
        paths |= {path for path, side in self.dependencies.items() if paths or side.state == "unknown"}
        paths.update(
            note.path for note in self._project.baseline.owed if note.path in self.dependencies and self._is_ahead(note)
        )
        seen = {note for change in self.changes if self.is_in_view(change.files) for note in self.debts.open(change)}
        return [note for note in self._project.baseline.owed if note.path in paths and note not in seen]

    @cached_property
    def _remarks(self) -> list[Remark]:
        project, remarks = self._project, list(self.unchecked())
        owed: dict[Note, Change] = {}
        for change in (one for one in self.changes if self.is_in_view(one.files)):
            for note in (notes := self.debts.open(change)):
                owed.setdefault(note, self.debts.narrowed(change, note))
            if not notes and change.outcome == "unreviewed":
                remarks.append(wording.unreviewed(change, project))
        for note, change in owed.items():
            commits = commits_behind(change, project) if project.explains else ()
            remarks.append(wording.owed(change, note, project, commits))
        for path, symbol, date, reason, *_ in self.unseen_debts() if project.baseline.owed else ():
            what = f"a change to `{symbol or project.shown(path)}` was deferred, and its pair can't be checked"
            remarks.append(Remark("owed", (Location(path, 1, 1, symbol),), what, date, reason))
        meant = intentions(project.baseline.intended, self.watches)
        return remarks + [wording.intended(note, fate, twin, project) for note, fate, twin in meant]

    def unchecked(self) -> Iterator[Remark]:
        """Whatever the baseline watches, and this run can't vouch for."""
        project, shown = self._project, self._project.shown
        told = {(change.files, change.unparsed[0].path) for change in self.changes if change.unparsed}
        for watch in self._in_focus:
            if all(side.state == "deleted" for side in watch.sides):
                files = " and ".join(map(shown, watch.files))
                ending = f"; to end the pair, run: {wording.command(_ONE_SIDED, watch.files, project)}"
                yield Remark("unchecked", _places(watch, 0), f"{files} are both gone{ending}")
                continue
            for at, side in enumerate(watch.sides):
                if project.is_excluded(side.path):
                    cause = "it is excluded"
                elif side.state == "unknown":
                    cause = project.obstacle(side.path) or "it can't be read"
                elif watch.files in self.stale and project.language_of(self.stale[watch.files]) == SIDES[at]:
                    cause = STALE
                elif (watch.files, side.path) not in told and (what := _unwatched(side)):
                    cause = f"{what} doesn't parse; `clonelint accept` has it watched by its tokens"
                else:
                    continue
                twin = shown(watch.files[1 - at])
                yield Remark("unchecked", _places(watch, at), f"{shown(side.path)}, the twin of {twin}: {cause}")
                break


def _places(watch: Watch, first: int) -> tuple[Location, ...]:
    return Location(watch.files[first], 1), Location(watch.files[1 - first], 1)


def _unwatched(side: Side) -> str:
    """The code that neither parses nor has its tokens on record."""
    names = [f"`{r.title}`" for r, fate in side.fates.items() if fate.state == "unknown" and r.fingerprint == UNKNOWN]
    is_hidden = any(member.kind == "error" and HIDES_CODE in member.code for member in side.members)
    return ", ".join(names) or "some of its code" * (is_hidden and all(one.symbol != ERROR for one in side.fates))


def watching(project: Project) -> Watching:
    return project.once(Watching, project)
