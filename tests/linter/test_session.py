"""A session that is told of changes reports what a new one would."""

from samples import EXAMPLES, PYTHON_MISNAMED, PYTHON_TWIN, THUMBNAIL

from clonelint import engine
from clonelint.session import Session


def found(session):
    return [(finding.code[:5], finding.path) for finding in engine.scan(session).findings]


def test_a_buffer_stands_in_until_it_is_dropped(workspace):
    workspace.write({"a.py": THUMBNAIL})
    session = Session()
    assert found(session) == [("CLN10", "a.py")]
    session.changed("a.py", b"x = 1\n")
    assert found(session) == []
    session.changed("a.py")
    assert found(session) == [("CLN10", "a.py")]


def test_edits_deletions_and_a_new_baseline_are_seen(workspace):
    workspace.write(EXAMPLES).commit()
    session = Session()
    assert len(found(session)) == 3
    workspace.write({PYTHON_MISNAMED: "x = 1"}).git("rm", PYTHON_TWIN)
    session.changed(PYTHON_MISNAMED)
    session.changed(PYTHON_TWIN)
    assert found(session) == found(Session()) == [("CLN10", "java/RetryPolicy.java")]
    workspace.run("accept")
    session.changed(".clonelint-baseline.yaml")
    assert found(session) == []
