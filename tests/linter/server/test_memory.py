from lsprotocol import types
from pygls.workspace import PositionCodec

from clonelint.models.memo import MEMOS
from clonelint.rules.index import Class, Index, Place
from clonelint.run import Run
from clonelint.server.features import Features
from clonelint.server.workspace import Workspace


def test_the_words_that_were_typed_are_not_kept_for_ever(workspace):
    features, uri = Features(PositionCodec(types.PositionEncodingKind.Utf16)), (workspace.root / "a.py").as_uri()
    for number in range(150):
        features.edit(uri, f"def get_size{number}(item):\n    return item.size{number}\n")
        features.diagnostics(uri)
        if number == 98:
            fullest = sum(map(len, MEMOS))
    assert 0 < sum(map(len, MEMOS)) < fullest


def test_the_index_sees_the_unsaved_edits_of_other_files(workspace):
    workspace.write({"a.py": "from b import Base", "b.py": ""}).commit()
    editor = Workspace([workspace.root])
    editor.edit(workspace.root / "a.py", "from b import Base")
    for text, is_found in (("", False), ("class Base: pass", True), ("class Other: pass", False)):
        editor.edit(workspace.root / "b.py", text)
        index = Index(Run(editor.document(workspace.root / "a.py").session))
        assert isinstance(index.resolve("Base", Place("a.py", "")), Class) == is_found
