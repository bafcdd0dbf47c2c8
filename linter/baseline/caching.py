"""Read the baseline through the cache, which is several times as fast as parsing its YAML."""

import hashlib
import json
from pathlib import Path
from typing import Any

from clonelint.models.analysis import Codec
from clonelint.models.sides import Files
from clonelint.models.twins.members import Pair, Record
from clonelint.project.results.store import Store
from clonelint.rules.baseline import Baseline, Entry, Lookalike, Note, Unpaired


def read(path: Path, shown: str, store: Store) -> Baseline:
    """As `file.read` does."""
    content = path.read_bytes() if path.is_file() else None

    def parse() -> Baseline:
        from clonelint.baseline import file

        return file.read(path, shown) if content is None else file.parse(content, shown)

    if content is None:
        return parse()
    return store.remembered("baseline", (), hashlib.sha256(content).hexdigest(), parse, Codec(_encoded, _decoded))


def _encoded(baseline: Baseline) -> bytes:
    return json.dumps(baseline._replace(dependencies=dict(baseline.dependencies)), default=list).encode()


def _decoded(content: bytes) -> Baseline:
    stored = Baseline._make(json.loads(content))
    return stored._replace(
        findings=tuple(map(Entry._make, stored.findings)),
        pairs=tuple(map(_pair, stored.pairs)),
        dismissed=tuple(map(Files._make, stored.dismissed)),
        lookalikes=tuple(map(Lookalike._make, stored.lookalikes)),
        owed=tuple(map(_note, stored.owed)),
        intended=tuple(map(_note, stored.intended)),
        dependencies={path: _records(own) for path, own in stored.dependencies.items()},
        unpaired=None if stored.unpaired is None else frozenset(map(Unpaired._make, stored.unpaired)),
    )


def _pair(row: Any) -> Pair:
    files, links, (java, python) = row
    twins = tuple([(Record._make(one), Record._make(other)) for one, other in links])
    return Pair(Files._make(files), twins, (_records(java), _records(python)))


def _records(rows: Any) -> tuple[Record, ...]:
    return tuple(map(Record._make, rows))


def _note(row: Any) -> Note:
    return Note._make([tuple(field) if type(field) is list else field for field in row])
