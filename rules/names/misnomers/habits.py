"""A project's own conventions. What it does throughout misleads none of its readers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from clonelint.models.analysis import Analysis, Source, as_json
from clonelint.models.syntax.outline import Module
from clonelint.models.words import split_name
from clonelint.rules.rule import Project

_NAMESAKES = 2  # classes or files that give one name to functions with one result: it is then a protocol
_HABIT = 5  # names that have one word and one result


class Naming(NamedTuple):
    name: str
    result: int  # a Result
    word: str = ""  # of a suspect name: the one that doesn't go with the result, if that is what is wrong


def namings_of(module: Module) -> list[Naming]:
    """Overloads count once."""
    from clonelint.rules.names.misnomers.results import result_of

    functions = {(one.owner, one.name): one for one in module.functions if not one.name.startswith(("test", "__"))}
    is_java = module.language == "java"
    return [Naming(one.name, result_of(one, is_java)) for one in functions.values() if is_java or not one.stub]


def _namings(source: Source) -> list[Naming]:
    return namings_of(source.outline)


def _revived(rows: Any) -> list[Naming]:
    return list(map(Naming._make, rows))


NAMINGS = Analysis("namings", _namings, as_json(_revived))


class Habits:
    def __init__(self, files: Iterable[Sequence[Naming]]) -> None:
        self._namings = Counter(naming for file in files for naming in file)
        self._results: dict[str, list[int]] = {}  # by word, of the names that have it

    def excuse(self, suspect: Naming) -> str | None:
        name, result, word = suspect
        if self._namings[Naming(name, result)] >= _NAMESAKES:
            return "the project gives several such functions this name"
        if not word:
            return None
        if word not in self._results:
            users = (one for one in self._namings if word in one.name.lower() and word in split_name(one.name))
            self._results[word] = [one.result for one in users]
        return f"the project uses `{word}` so throughout" if self._results[word].count(result) >= _HABIT else None


def habit_behind(project: Project, path: str, suspect: Naming) -> str | None:
    """Why the name is the project's convention, if it is."""
    private = () if path in project.files else (path,)  # a notebook or a script
    return project.once(_habits, project, project.language_of(path), private).excuse(suspect)


def _habits(project: Project, language: str, private: Sequence[str]) -> Habits:
    paths = (path for path in project.files if project.language_of(path) == language)
    return Habits(project.results(NAMINGS, [*paths, *private]).values())
