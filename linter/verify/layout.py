"""Where a project's code lies: the Java files to compile, and the names that its Python files are imported by."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint.project.reading import UnreadableError, code_of, read_bytes

_PACKAGE = re.compile(r"^\s*package\s+([\w.\s]+);", re.MULTILINE)
_IMPORT = re.compile(r"^\s*(?:from|import)\s+(\w[\w.]*)", re.MULTILINE)
_RELATIVE_IMPORT = re.compile(r"^\s*from\s+(\.+)", re.MULTILINE)
_TEST = re.compile(r"(^|/)(tests?|testing)/|(^|/)(test_[^/]*|[^/]*_tests?|tests?)\.py$|(Tests?|IT|TestCase)\.java$")


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


class JavaFile(NamedTuple):
    path: Path
    text: str

    @property
    def package(self) -> list[str]:
        return "".join(found[1].split()).split(".") if (found := _PACKAGE.search(self.text)) else []

    @property
    def root(self) -> Path:
        """The folder that its package is counted from."""
        package, parts = self.package, self.path.parent.parts
        return (
            Path(*parts[: -len(package)]) if package and list(parts[-len(package) :]) == package else self.path.parent
        )

    def binary_name(self, owner: str) -> str:
        return ".".join([*self.package, owner.replace(".", "$")])


class PythonFile(NamedTuple):
    path: Path
    root: Path  # that is on `sys.path`

    @property
    def module(self) -> str:
        return ".".join(self.path.with_suffix("").relative_to(self.root).parts).removesuffix(".__init__")

    @property
    def top(self) -> Path:
        """Its outermost package, or else itself."""
        return self.root / self.path.relative_to(self.root).parts[0]


def java_files(wanted: Sequence[Path], others: Iterable[Path]) -> list[JavaFile]:
    """The wanted files and, transitively, those whose class they mention, among the others and in their own trees."""
    # A module's declaration would make the compiler refuse every file outside that module.
    found = {path: JavaFile(path, _text(path)) for path in wanted if path.name != "module-info.java"}
    roots = {file.root for file in found.values()}
    tops = {root.joinpath(*file.package[:1]) for file in found.values() if (root := file.root) != file.path.parent}
    in_trees = {
        *(path for root in roots for path in root.glob("*.java")),
        *(path for top in tops for path in top.rglob("*.java")),
    }
    by_class = defaultdict(list)
    for path in sorted({*others, *(path for path in in_trees if not path.is_symlink())} - found.keys()):
        by_class[path.stem].append(path)
    waiting = list(found.values())
    for file in waiting:
        for word in sorted(by_class.keys() & set(re.findall(r"\w+", file.text))):
            named = [JavaFile(path, _text(path)) for path in by_class[word] if path not in found]
            visible = [one for one in named if _can_see(file, one)]
            for one in [one for one in visible if one.root in roots] or visible[:1]:
                if not any(other.path.stem == word and other.package == one.package for other in waiting):
                    found[one.path] = one
                    waiting.append(one)
    return waiting


def _can_see(file: JavaFile, other: JavaFile) -> bool:
    if not other.package:
        return other.path.parent == file.path.parent
    return other.package == file.package or ".".join(other.package) + "." in file.text


def python_files(wanted: Sequence[Path], others: Iterable[Path], top: Collection[Path]) -> list[PythonFile]:
    """The wanted files first, then the others that lie under the same roots. No import is sought above a `top`."""
    texts = {path: _text(path) for path in wanted}
    imported = {one for path, text in texts.items() for one in _imported(path, text, top)}
    packages = {one for one in imported if one.is_dir()}

    def root_of(path: Path) -> Path:
        if named := packages.intersection(path.parents):
            return min(named).parent
        levels = max(map(len, _RELATIVE_IMPORT.findall(texts[path])), default=0)
        folder = path.parents[min(levels, len(path.parents) - 1)]
        while (folder / "__init__.py").is_file() and folder.name.isidentifier():
            folder = folder.parent
        return folder

    files = {path: PythonFile(path, root_of(path)) for path in wanted}
    roots = {file.root for file in files.values()} | {one.parent for one in imported}
    for path in others:
        if path not in files and (above := roots.intersection(path.parents)):
            named = packages.intersection(path.parents)
            files[path] = PythonFile(path, min(named).parent if named else max(above))
    return list(files.values())


def _imported(path: Path, text: str, top: Collection[Path]) -> Iterator[Path]:
    """The outermost package, or the module, of each absolute import that a folder above the file can satisfy."""
    folders = [folder for folder in path.parents if any(folder.is_relative_to(one) for one in top)]
    for name in set(_IMPORT.findall(text)):
        first, *rest = name.split(".")
        for folder in folders:
            target = folder.joinpath(first, *rest)
            is_module = target.with_suffix(".py").is_file() or (target / "__init__.py").is_file()
            is_inside_package = (folder / "__init__.py").is_file() and not rest
            if (is_module or (rest and target.is_dir())) and not is_inside_package:
                yield folder / first
                break


def _text(path: Path) -> str:
    try:
        return code_of(path.name, read_bytes(str(path)))
    except UnreadableError:
        return ""
