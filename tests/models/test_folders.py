import json
import shutil

import pytest
from samples import EXAMPLES

from clonelint.models.folders import SHIPPED_CLONE_MODEL, SHIPPED_NAME_MODEL, read_part, write_part


def emptied(key):
    return lambda content: json.dumps(json.loads(content) | {key: {}}).encode()


@pytest.mark.parametrize(
    ("flag", "part", "damage"),
    [
        ("--name-model", "weights.safetensors", lambda content: content.replace(b"\n", b"\r\n")),
        ("--name-model", "weights.safetensors", lambda _: (SHIPPED_CLONE_MODEL / "weights.safetensors").read_bytes()),
        *(("--name-model", "model.json", emptied(key)) for key in ("shape", "words", "separators")),
        *((flag, "thresholds.json", emptied("log_odds")) for flag in ("--name-model", "--clone-model")),
    ],
)
def test_a_damaged_part_is_named(workspace, flag, part, damage):
    shutil.copytree(SHIPPED_NAME_MODEL if flag == "--name-model" else SHIPPED_CLONE_MODEL, "model")
    workspace.write({**EXAMPLES, f"model/{part}": damage((workspace.root / "model" / part).read_bytes())})
    code, _, err = workspace.run("scan", flag, "model")
    assert code == 2 and f"{part}: " in err and "Traceback" not in err


def test_a_large_mapping_reads_the_same_by_lookups_and_whole(tmp_path):
    odd = ["", "a", "a b", 'a"', "é", "a\n }", ": {\n ", "a,"]
    table = {key: [number, {"x": ",\n "}] for number, key in enumerate([*odd, *map(str, range(3000))])}
    write_part(tmp_path, "part.json", {"first": table, "small": {"a": 1}, "second": table})
    part = read_part(tmp_path, "part.json", "first", "small.a")
    assert [part["second"].get(key) for key in (*odd, "b", "~")] == [table.get(key) for key in (*odd, "b", "~")]
    assert "_whole" not in vars(part["second"])
    assert part == json.loads((tmp_path / "part.json").read_bytes())
    assert all(part["first"][key] == value for key, value in table.items()) and "b" not in part["first"]
