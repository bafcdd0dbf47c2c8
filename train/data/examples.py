"""Named functions from either source: a data folder's corpus, or JSONL in the form that CodeSearchNet documents."""

import heapq
import random
from collections.abc import Iterator
from pathlib import Path

from clonelint.languages import SUFFIXES
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.errors import ClonelintError
from clonelint.train.data.corpus import Example, examples_in, read_examples, source_file
from clonelint.train.data.records import read_records
from clonelint.train.data.repositories import SPLITS


def read_sample(data: Path, split: str, most: int | None, seed: int = 0) -> list[Example]:
    """In random order, so that any beginning of it is a sample too."""
    examples = read_examples(data, split) if (data / "names").is_dir() else _code_search_net(data, split)
    rng = random.Random(seed)
    keyed = ((rng.random(), example) for example in examples)
    if sample := sorted(keyed) if most is None else heapq.nsmallest(most, keyed):
        return [example for _, example in sample]
    raise ClonelintError(f"{data}: no Java or Python function of the {split} split is here")


def _code_search_net(data: Path, split: str) -> Iterator[Example]:
    """A file is taken whole. Of a folder, the subfolders named after other splits are left out."""
    other_splits = set(SPLITS) - {split}
    found = (path for path in data.rglob("*.jsonl*") if other_splits.isdisjoint(path.relative_to(data).parts))
    for path in sorted(found) if data.is_dir() else [data]:
        for record in read_records(path, ("language", "func_name", "code")):
            if (language := record["language"]) in SUFFIXES.values():
                *owners, name = record["func_name"].split(".")
                owner = owners[-1] if owners and owners[-1].isidentifier() else "_"
                code = f"class {owner} {{\n{record['code']}\n}}" if language == "java" else record["code"]
                file = source_file(str(record.get("path", path)), language, code.encode(errors="replace"))
                functions = examples_in(file.path, outline(parse(file.text, language)))
                yield from [example for example in functions if example.spelling == name][:1]
