"""Whatever happens to a project, a pair leaves the baseline only on request, and one that can't be checked is named."""

import itertools
import shutil
import subprocess

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

BASELINE = ".clonelint-baseline.yaml"
JAVA = "class {0} {{ static int {0}(int total) {{ return total > {1} ? total / {2} : 0; }} }}\n"
PYTHON = "def {0}(total):\n    return total // {2} if total > {1} else 0\n"
PICK = st.integers(0, 9)


def history_in(workspace):
    class History(RuleBasedStateMachine):
        """Each pair has a name, which its functions and files bear. The Java side stays in java/."""

        def __init__(self):
            super().__init__()
            for path in workspace.root.iterdir():
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            self.numbers, self.folders, self.is_sparse = itertools.count(100), {}, False
            self.declare()
            self.declare()
            workspace.commit()

        def declare(self):
            number = next(self.numbers)
            name = f"fee{number}"
            self.folders[name] = "py"
            java, python = self.paths(name)
            workspace.write({java: JAVA.format(name, 9, number), python: PYTHON.format(name, 9, number)})
            assert workspace.run("accept", "--pair", java, python).code == 0

        def paths(self, name):
            return f"java/{name}.java", f"{self.folders[name]}/{name}.py"

        def pick(self, number):
            return sorted(self.folders)[number % len(self.folders)]

        @rule(number=PICK, side=st.booleans(), how=st.sampled_from(["edit", "break", "mark", "spoil", "delete"]))
        def change(self, number, side, how):
            path = workspace.root / self.paths(self.pick(number))[side]
            if path.exists() and how == "delete":
                path.unlink()
            elif path.exists():
                text, comment = path.read_text(), "#" if side else "//"
                changed = {
                    "edit": text.replace("> ", f"> {next(self.numbers)} + "),
                    "break": text.replace("> ", "> > "),
                    "mark": f"{comment} DO NOT EDIT\n{text}",
                    "spoil": f"\0{text}",
                }
                path.write_text(changed[how])

        @rule(number=PICK)
        def move(self, number):
            name = self.pick(number)
            path, folder = workspace.root / self.paths(name)[1], f"py{next(self.numbers)}"
            if not self.is_sparse and path.exists() and path.read_text() == PYTHON.format(name, 9, name[3:]):
                self.folders[name] = folder
                workspace.write({self.paths(name)[1]: path.read_text()})
                path.unlink()

        @rule(kept=st.sampled_from(["java", "py", "docs"]))
        def toggle_sparse_checkout(self, kept):
            workspace.commit().git("sparse-checkout", *(["disable"] if self.is_sparse else ["set", kept]))
            self.is_sparse = not self.is_sparse

        @precondition(lambda self: not self.is_sparse)
        @rule()
        def merge_two_branches_that_declare_pairs(self):
            branch = f"b{next(self.numbers)}"
            workspace.commit().git("checkout", "-qb", branch)
            self.declare()
            workspace.commit().git("checkout", "-q", "main")
            self.declare()
            try:
                workspace.commit().git("merge", "--no-edit", branch)
            except subprocess.CalledProcessError:
                self.accept([])
            workspace.commit()

        @rule(paths=st.sampled_from([[], ["."], ["--exclude=py"]]))
        def accept(self, paths):
            assert workspace.run("accept", "--select=CLN203,CLN9", *paths).code == 0

        @precondition(lambda self: len(self.folders) > 1)
        @rule(number=PICK)
        def dismiss(self, number):
            paths = self.paths(name := self.pick(number))
            if all(path in workspace.read(BASELINE) for path in paths):
                assert workspace.run("accept", "--dismiss", *paths).code == 0
                del self.folders[name]

        @invariant()
        def each_pair_is_in_step_or_is_spoken_of(self):
            report = workspace.report("--select=CLN202,CLN203")
            spoken = [*report["findings"], *report["unchecked"]]
            told = " ".join(place["path"] for one in spoken for place in (one, *one["related"]))
            pairs = workspace.read(BASELINE).partition("\npairs:")[2]
            for name in self.folders:
                assert f"java/{name}.java" in pairs
                files = [workspace.root / path for path in self.paths(name)]
                texts = [file.read_text() if file.exists() else "\0" for file in files]
                if "\0" in "".join(texts) or sum("> 9 " in text and "> >" not in text for text in texts) == 1:
                    assert f"{name}." in told
            assert report["summary"]["unchecked"] == len(report["unchecked"])

    return History


def test_only_a_request_ends_a_watch(workspace):
    quick = settings(
        max_examples=8,
        stateful_step_count=12,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(history_in(workspace), settings=quick)
