"""The baseline file: what it holds, and how it is read and written."""

import os
import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from clonelint.languages import SUFFIXES
from clonelint.models.errors import ClonelintError
from clonelint.models.sides import SIDES, Files
from clonelint.models.twins import stored
from clonelint.models.twins.members import Pair, Record
from clonelint.rules.baseline import Baseline, Entry, Lookalike, Note, Unpaired

VERSION = 3  # version 2 has forms in place of sources and no dependencies, and version 1 has neither, nor notes

_HEADER = "# The findings that clonelint accepts, and the twins that it watches. `clonelint accept` writes this file.\n"
_LOADER, _DUMPER = (yaml.CBaseLoader, yaml.CSafeDumper) if yaml.__with_libyaml__ else (yaml.BaseLoader, yaml.SafeDumper)
_MERGE_MARKER = re.compile(r"^(?:<{7}|={7}|>{7}|\|{7})(?: |$)", re.MULTILINE)
_RECORD = re.compile(rf"(.+?) (~?[0-9a-f]{{12}}|\?)(?: ((?a:{stored.PATTERN})))?")
_REVISION = re.compile(stored.REVISION)
_ENTRY = re.compile(r"(?P<code>CLN\d{3})(?:/(?P<level>[a-z]+))?(?: (?P<symbol>.+))?")
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:[/\\]|(?:^|[/\\])\.\.(?:$|[/\\])|\0")
_DEEPEST = 10


class ConflictError(ClonelintError):
    def __init__(self, shown: str, line: int) -> None:
        self.problem = f"{shown}: line {line}: it holds merge conflict markers"
        super().__init__(f"{self.problem}; `clonelint accept` resolves them")


class _Node(NamedTuple):
    event: Any  # the scalar, or the start of the collection
    children: list["_Node"]  # a mapping's keys and values alternate


class _DamageError(Exception):
    def __init__(self, event: Any, problem: str) -> None:
        super().__init__(f"line {event.start_mark.line + 1}: {problem}")


def read(path: Path, shown: str) -> Baseline:
    """Empty if there is no such file. `shown` is its name in messages."""
    if not os.path.lexists(path):
        return Baseline()
    if not path.is_file():
        raise ClonelintError(f"{shown}: it is not a regular file")
    return parse(path.read_bytes(), shown)


def parse(content: bytes, shown: str) -> Baseline:
    try:
        text = content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        if marker := _MERGE_MARKER.search(text):
            raise ConflictError(shown, text.count("\n", 0, marker.start()) + 1)
        return _baseline(_tree(text), shown)
    except UnicodeError:
        problem = "it is not saved as UTF-8"
    except yaml.MarkedYAMLError as error:
        problem = f"line {error.problem_mark.line + 1 if error.problem_mark else 1}: not YAML: {error.problem}"
    except (yaml.YAMLError, _DamageError) as error:
        problem = str(error).partition("\n")[0]
    raise ClonelintError(f"{shown} is damaged: {problem}; restore it from version control, or delete it to start anew")


def write(baseline: Baseline, path: Path) -> None:
    """All at once: whoever reads the file, even after a crash, finds the old one or the new one."""
    text, path = render(baseline), path.resolve()  # a link stays one
    parse(text.encode(), f"the new {path.name}")  # never write what a scan would refuse
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise ClonelintError(f"can't write {path}: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def render(baseline: Baseline) -> str:
    return _HEADER + yaml.dump(document(baseline), Dumper=_DUMPER, sort_keys=False, allow_unicode=True, width=1 << 30)


def document(baseline: Baseline) -> dict[str, Any]:
    """What the file holds. It is sorted, with a line for each fact, so that a review shows just what changed."""
    findings: dict[str, list[str]] = {}
    for path, code, symbol, level in sorted(baseline.findings):
        findings.setdefault(path, []).append(f"{code}{'/' * bool(level)}{level} {symbol}".strip())
    lookalikes: dict[str, list[str]] = {}
    for path, name in sorted(set(baseline.lookalikes)):
        if not re.search("[\ud800-\udfff]", path) and not _OUTSIDE.search(path):
            lookalikes.setdefault(path, []).append(name)
    keys = {
        "version": VERSION,
        "findings": findings,
        "dismissed": [files._asdict() for files in sorted(baseline.dismissed)],
        "owed": list(map(_note_document, sorted(baseline.owed))),
        "intended": list(map(_note_document, sorted(baseline.intended))),
        "pairs": [_pair_document(pair) for pair in sorted(baseline.pairs)],
        "dependencies": {path: sorted(map(_line, own)) for path, own in sorted(baseline.dependencies.items()) if own},
        "look-alikes": {path: " ".join(names) for path, names in lookalikes.items()},
    }
    for path in (
        *findings,
        *baseline.dependencies,
        *(path for pair in baseline.pairs for path in pair.files),
        *sum(baseline.dismissed, ()),
    ):
        if re.search("[\ud800-\udfff]", path):
            raise ClonelintError(f"{path}: a baseline can't hold a name that isn't UTF-8; rename or exclude the file")
        if _OUTSIDE.search(path):
            raise ClonelintError(f"{path}: on Windows this path would leave the project; rename or exclude the file")
    if baseline.unpaired is None:
        return _filled(keys)
    unpaired = {side: sorted(name for language, name in baseline.unpaired if language == side) for side in SIDES}
    return _filled(keys) | {"unpaired": _filled(unpaired)}  # even if it is empty, which says that there were none


def _pair_document(pair: Pair) -> dict[str, Any]:
    links = sorted(pair.links, key=lambda link: link[1].symbol)  # stable, so the closest overload stays first
    twins = [dict(zip(SIDES, map(_line, link), strict=True)) for link in links]
    alone = {f"{side}-only": sorted(map(_line, own)) for side, own in zip(SIDES, pair.alone, strict=True)}
    return _filled({**pair.files._asdict(), "twins": twins, **alone})


def _note_document(note: Note) -> dict[str, Any]:
    return _filled(note._asdict() | {"edits": " ".join(note.edits), "differences": " ".join(note.differences)})


def _line(record: Record) -> str:
    return " ".join(record).rstrip()


def _filled(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _tree(text: str) -> _Node:
    """Built from the parser's events, which keeps the lines for messages and is several times as fast as `load`."""
    stack = [_Node(None, [])]
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.ScalarEvent):
            stack[-1].children.append(_Node(event, []))
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > _DEEPEST:
                raise _DamageError(event, "it nests too deeply")
            stack[-1].children.append(node := _Node(event, []))
            stack.append(node)
        elif isinstance(event, yaml.CollectionEndEvent):
            stack.pop()
        elif isinstance(event, yaml.AliasEvent):
            raise _DamageError(event, "it holds an alias")
    if len(stack[0].children) != 1:
        raise yaml.YAMLError("it holds several documents" if stack[0].children else "it is empty")
    return stack[0].children[0]


def _baseline(root: _Node, shown: str) -> Baseline:
    if "version" not in (keys := _mapping(root)):
        raise _DamageError(root.event, "`version` is missing")
    if (version := _text(keys["version"])) not in map(str, range(1, VERSION + 1)):
        if re.fullmatch("[1-9][0-9]*", version):
            raise ClonelintError(
                f"{shown}: version {version} needs a newer clonelint; this one reads version {VERSION}"
            )
        raise _DamageError(keys["version"].event, f"`{version}` is not a version")
    keys = _fields(
        root,
        ("version",),
        ("findings", "dismissed", "owed", "intended", "pairs", "dependencies", "look-alikes", "unpaired"),
    )
    findings = [
        Entry(_inside(path, entries), **_matched(entry, _ENTRY, "a rule's code and a name").groupdict(""))
        for path, entries in (_mapping(keys["findings"]) if "findings" in keys else {}).items()
        for entry in _list(entries)
    ]
    pairs: dict[Files, Pair] = {}
    for node in _list(keys.get("pairs")):
        if pairs.setdefault((pair := _pair(node)).files, pair) is not pair:
            raise _DamageError(node.event, f"the pair of {' and '.join(pair.files)} stands twice")
    dismissed = {_files(_fields(node, SIDES)) for node in _list(keys.get("dismissed"))}
    alike = _mapping(keys["look-alikes"]) if "look-alikes" in keys else {}
    lookalikes = (
        Lookalike(_inside(path, names), name) for path, names in alike.items() for name in _text(names).split()
    )
    owed, intended = (tuple(map(_note, _list(keys.get(kind)))) for kind in ("owed", "intended"))
    used = _mapping(keys["dependencies"]) if "dependencies" in keys else {}
    dependencies = {_inside(path, records): tuple(map(_record, _list(records))) for path, records in used.items()}
    return Baseline(
        tuple(findings),
        tuple(pairs.values()),
        tuple(sorted(dismissed)),
        tuple(lookalikes),
        owed,
        intended,
        dependencies,
        _unpaired(keys["unpaired"]) if "unpaired" in keys else None,
    )


def _unpaired(node: _Node) -> frozenset[Unpaired]:
    sides = _fields(node, (), SIDES)
    return frozenset(Unpaired(side, _text(name)) for side, names in sides.items() for name in _list(names))


def _note(node: _Node) -> Note:
    texts = dict.fromkeys(Note._fields, "") | {
        k: _text(v) for k, v in _fields(node, ("path", "date"), Note._fields).items()
    }
    path, symbol, date, reason, edits, differences, revision = texts.values()
    if revision and not _REVISION.fullmatch(revision):
        raise _DamageError(node.event, "expected a commit and its time as `revision`")
    return Note(
        _inside(path, node),
        " ".join(symbol.split()),
        date,
        reason,
        tuple(edits.split()),
        tuple(differences.split()),
        revision,
    )


def _pair(node: _Node) -> Pair:
    keys = _fields(node, SIDES, ("twins", "java-only", "python-only"))
    ends = (_fields(link, SIDES) for link in _list(keys.get("twins")))
    links = tuple((_record(link["java"]), _record(link["python"])) for link in ends)
    java, python = (tuple(map(_record, _list(keys.get(f"{side}-only")))) for side in SIDES)
    pair = Pair(_files(keys), links, (java, python))
    for side in (0, 1):
        symbols: set[str] = set()
        for symbol, *_ in pair.records(side):
            if symbol in symbols:
                raise _DamageError(node.event, f"`{symbol}` has two fingerprints in the pair that starts here")
            symbols.add(symbol)
    return pair


def _record(node: _Node) -> Record:
    return Record(*_matched(node, _RECORD, "a name and a fingerprint").groups(""))


def _files(keys: Mapping[str, _Node]) -> Files:
    files = Files(*(_inside(_text(keys[side]), keys[side]) for side in SIDES))
    for side, path in zip(SIDES, files, strict=True):
        if SUFFIXES.get(path[path.rfind(".") :]) != side:
            raise _DamageError(keys[side].event, f"{path} is not a {side.title()} file")
    return files


def _inside(path: str, node: _Node) -> str:
    if _OUTSIDE.search(path):
        raise _DamageError(node.event, f"{path} is not a path within the project")
    return path


def _matched(node: _Node, pattern: re.Pattern[str], expected: str) -> re.Match[str]:
    if match := pattern.fullmatch(_text(node)):
        return match
    raise _DamageError(node.event, f"expected {expected}")


def _fields(node: _Node, required: Iterable[str], optional: Iterable[str] = ()) -> dict[str, _Node]:
    keys = _mapping(node)
    for key, value in keys.items():
        if key not in required and key not in optional:
            raise _DamageError(value.event, f"unknown key `{key}`")
    for key in required:
        if key not in keys:
            raise _DamageError(node.event, f"`{key}` is missing")
    return keys


def _mapping(node: _Node) -> dict[str, _Node]:
    if not isinstance(node.event, yaml.MappingStartEvent) and not _is_blank(node):
        raise _DamageError(node.event, "expected a mapping")
    mapping: dict[str, _Node] = {}
    for key, value in zip(node.children[::2], node.children[1::2], strict=True):
        if mapping.setdefault(_text(key), value) is not value:
            raise _DamageError(key.event, f"`{_text(key)}` stands twice")
    return mapping


def _list(node: _Node | None) -> list[_Node]:
    if node and not isinstance(node.event, yaml.SequenceStartEvent) and not _is_blank(node):
        raise _DamageError(node.event, "expected a list")
    return node.children if node else []


def _is_blank(node: _Node) -> bool:
    """What is left when a user deletes a collection's last entry."""
    return isinstance(node.event, yaml.ScalarEvent) and not node.event.value


def _text(node: _Node) -> str:
    if not isinstance(node.event, yaml.ScalarEvent):
        raise _DamageError(node.event, "expected text")
    return str(node.event.value)
