"""Which names a project's supertypes impose. Neither language makes an override say that it is one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from clonelint.models.analysis import Analysis, as_json
from clonelint.models.syntax.outline import Class
from clonelint.rules.rule import Project


def _revived(rows: Any) -> Sequence[Class]:
    return [Class._make(tuple(field) if type(field) is list else field for field in row) for row in rows]


CLASSES = Analysis("classes", attrgetter("outline.classes"), as_json(_revived))


class Hierarchy:
    """Imports aren't resolved, so a base stands for every class of its name. That errs on the quiet side."""

    def __init__(self, modules_classes: Mapping[str, Sequence[Class]]) -> None:
        self._by_path = modules_classes
        self._by_name: defaultdict[str, list[Class]] = defaultdict(list)
        for classes in modules_classes.values():
            for declared in classes:
                self._by_name[declared.name.rpartition(".")[2]].append(declared)

    def imposes(self, path: str, owner: str, name: str) -> bool:
        """Whether a supertype of the class `owner` in that file declares a method `name`."""
        own = [declared for declared in self._by_path.get(path, ()) if declared.name == owner]
        waiting, seen = [base for declared in own for base in declared.bases], set()
        while waiting:
            if (base := waiting.pop()) not in seen:
                seen.add(base)
                for supertype in self._by_name.get(base, ()):
                    if name in supertype.methods and not any(supertype is declared for declared in own):
                        return True
                    waiting += supertype.bases
        return False


def is_imposed(project: Project, path: str, owner: str, name: str) -> bool:
    """The rest of the project is looked at only for a class that has bases."""
    if not owner or not any(one.bases for one in project.results(CLASSES, [path]).get(path, ()) if one.name == owner):
        return False
    private = () if path in project.files else (path,)  # no other file can extend a notebook's or a script's classes
    return project.once(_hierarchy, project, project.language_of(path), private).imposes(path, owner, name)


def _hierarchy(project: Project, language: str, private: Sequence[str]) -> Hierarchy:
    paths = (path for path in project.files if project.language_of(path) == language)
    return Hierarchy(project.results(CLASSES, [*paths, *private]))
