import gzip
import json

import pytest

from clonelint.models.errors import ClonelintError
from clonelint.models.syntax.outline import MASK
from clonelint.train.data.examples import read_sample

RECORDS = [
    {
        "language": "python",
        "func_name": "Shelf.count_books",
        "code": 'def count_books(self):\n        """Doc."""\n        def one(): return 1\n        return n',
    },
    {"language": "java", "func_name": "Shelf.isEmpty", "code": "public boolean isEmpty() {\r\n return n == 0; }"},
    {"language": "go", "func_name": "Close", "code": "func Close() {}"},
    {"language": "python", "func_name": "broken", "code": "def broken(:"},
]


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("".join(json.dumps(record) + "\n" for record in records).encode()))
    return path


def test_code_search_net_gives_java_and_python_functions_with_their_names_hidden(tmp_path):
    examples = read_sample(write(tmp_path / "all.jsonl.gz", RECORDS), "train", None)
    assert {example.name: example.context.signature for example in examples} == {
        ("count", "books"): f"def {MASK}(self):",
        ("is", "empty"): f"public boolean {MASK}()",
    }


def test_a_folder_keeps_its_splits_apart(tmp_path):
    write(tmp_path / "python/final/jsonl/train/0.jsonl.gz", RECORDS[:1])
    write(tmp_path / "java/final/jsonl/test/0.jsonl.gz", RECORDS[1:])
    assert [example.spelling for example in read_sample(tmp_path, "train", None)] == ["count_books"]
    assert [example.spelling for example in read_sample(tmp_path, "test", None)] == ["isEmpty"]


def test_a_sample_is_the_beginning_of_a_larger_one(tmp_path):
    records = [{"language": "python", "func_name": f"f{n}", "code": f"def f{n}(): return {n}"} for n in range(30)]
    path = write(tmp_path / "all.jsonl.gz", records)
    assert read_sample(path, "train", 5) == read_sample(path, "train", None)[:5]
    assert read_sample(path, "train", 5) != read_sample(path, "train", 5, seed=1)


@pytest.mark.parametrize(("records", "cause"), [(RECORDS[2:], "no Java or Python function"), ([{}], "'language'")])
def test_a_file_with_nothing_to_learn_from_is_named(tmp_path, records, cause):
    with pytest.raises(ClonelintError, match=f"bad.jsonl.gz.*{cause}"):
        read_sample(write(tmp_path / "bad.jsonl.gz", records), "train", None)
