"""Commands that the tests of twins run on a workspace."""


def accept(workspace, *arguments):
    run = workspace.run("accept", *arguments)
    assert run.code == 0, run.err


def codes(workspace, *arguments):
    return sorted(finding["code"] for finding in workspace.findings(*arguments))


def replace_once(workspace, path, old, new):
    """Replace the first of any number of places."""
    assert old in workspace.read(path)
    workspace.write({path: workspace.read(path).replace(old, new, 1).encode()})
