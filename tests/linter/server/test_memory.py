from lsprotocol import types
from pygls.workspace import PositionCodec

from clonelint.models.memo import MEMOS
from clonelint.server.features import Features


def test_the_words_that_were_typed_are_not_kept_for_ever(workspace):
    features, uri = Features(PositionCodec(types.PositionEncodingKind.Utf16)), (workspace.root / "a.py").as_uri()
    for number in range(150):
        features.edit(uri, f"def get_size{number}(item):\n    return item.size{number}\n")
        features.diagnostics(uri)
        if number == 98:
            fullest = sum(map(len, MEMOS))
    assert 0 < sum(map(len, MEMOS)) < fullest
