"""Which names a project's supertypes impose. Neither language makes an override say that it is one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from clonelint.models.source import Class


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
