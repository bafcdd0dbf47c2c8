"""The members without a twin that twins use from other files: constants, helpers, and those of base classes."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from clonelint.models.sides import Files
from clonelint.models.twins.members import Member, Pair, Record
from clonelint.rules.index import DECLARATIONS
from clonelint.rules.rule import Project
from clonelint.rules.twins.drift.fates import Fate
from clonelint.rules.twins.drift.history import History
from clonelint.rules.twins.normalise.inlining import Inliner
from clonelint.rules.twins.normalise.loose.members import present_flows
from clonelint.rules.twins.normalise.program import Program, Ref
from clonelint.rules.twins.sources import FORMS, Sources

_MOST_USERS = 3  # in one file, that a helper's edit is judged in


def dependencies_finder(project: Project, pairs: Sequence[Pair]) -> Callable[[Files], set[Ref]]:
    """A function that gives one pair's dependencies in files that are in no pair. A baseline records them too."""
    sources, links = project.once(Sources, project), defaultdict[Files, list[tuple[Record, Record]]](list)
    for pair in pairs:
        links[pair.files] += pair.links
    watched = {path for files in links for path in files}
    twinned = {Ref(files[side], link[side].symbol) for files in links for link in links[files] for side in (0, 1)}
    programs = [present_flows(sources, side, twinned.__contains__).program for side in (0, 1)]
    project.prepare(existing := sorted(filter(sources.exists, watched)), FORMS, DECLARATIONS)
    sources.prepare(existing)

    def dependencies(files: Files) -> set[Ref]:
        sides = [side for side in (0, 1) if sources.exists(files[side])]
        users = ((programs[side], Ref(files[side], link[side].symbol)) for side in sides for link in links[files])
        return {used for program, user in users for used in _used_by(program, user) if used.path not in watched}

    return dependencies


def _used_by(program: Program, user: Ref) -> set[Ref]:
    inliner = Inliner(program, user, lambda helper, _: not program.has_twin(helper))
    try:
        if form := program.resolved(user):
            inliner.inline(form)
    except RecursionError:
        return set()
    return inliner.used


def users_elsewhere(history: History) -> dict[str, dict[Fate, list[Member]]]:
    """By the path of a watched file: the edited members of other files that its twins use, each with some users."""
    helpers = {
        version.old_ref: version.fate
        for version in map(history.version, history.edited)
        if version.new_ref not in history.twinned and not version.old_ref.name.startswith("<")
    }
    found: dict[str, dict[Fate, list[Member]]] = defaultdict(dict)
    names = history.names_leading_to({helper.name for helper in helpers})
    for fate in history.links if helpers else ():
        if not (user := fate.member) or all(helper.path == fate.path for helper in helpers):
            continue
        if fate.is_edited or not names.isdisjoint(user.code.split(" ")):
            used = _used_by(history.then.program, history.version(fate).old_ref)
            for helper in sorted(one for one in used & helpers.keys() if one.path != fate.path):
                users = found[fate.path].setdefault(helpers[helper], [])
                users += [user] if user not in users and len(users) < _MOST_USERS else []
    return found
