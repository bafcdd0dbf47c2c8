import json
from pathlib import Path

import pytest

from clonelint.models.folders import SHIPPED_TWIN_MODEL
from clonelint.models.twins import scores
from clonelint.train.data import smoke
from clonelint.train.data.corpus import SourceFile
from clonelint.train.data.suites import Suite, read_suites
from clonelint.train.twins.cases import cases_of

JAVA = """class Box {
    int area() { return width * height; }
    int volume() { return area() * depth; }
    void grow() { width++; }
    void grow(int by) { width += by; }
}
"""
PYTHON = """class Box:
    def volume(self): return self.area() * self.depth
    def grow(self, by=1): self.width += by
    def area(self): return self.width * self.height
"""


@pytest.mark.parametrize("everywhere", [False, True])
def test_unique_names_are_the_truth_and_are_hidden(everywhere):
    sides = [SourceFile("Box.java", "java", JAVA)], [SourceFile("box.py", "python", PYTHON)]
    (case,) = cases_of(Suite("box", False, sides, {("Box.java", "box.py")}, set()), everywhere)
    assert case.truth == {(2, 4), (3, 2)}
    for side in case.sides:
        assert not {profile.member.name for profile in side} & {"area", "volume", "grow"}
        assert any("area" in profile.bags.get("names", ()) for profile in side) != everywhere


def test_fitting_writes_a_model_of_the_shipped_form_that_tells_twins_apart(workspace):
    smoke.write_data(Path("data"))
    assert workspace.run("train", "twins", "--data=data", "--out=twins").code == 0
    fitted, shipped = (json.loads((at / "model.json").read_text()) for at in (Path("twins"), SHIPPED_TWIN_MODEL))
    assert (fitted["settings"], list(fitted["alone"])) == (shipped["settings"], list(shipped["alone"]))
    assert [list(weights) for weights in fitted["in_context"]] == [list(weights) for weights in shipped["in_context"]]
    for case in cases_of(next(read_suites(Path("data")))):
        java, python = ([profile for profile in side if profile.member.is_function] for side in case.sides)
        best = scores.weighed(scores.features_alone(java, python), fitted["alone"]).argmax(1)
        assert case.truth and case.truth <= {
            (p.member.line, python[at].member.line) for p, at in zip(java, best, strict=True)
        }


def test_data_with_only_held_out_suites_is_refused(workspace):
    smoke.write_data(Path("data"))
    workspace.write({"preset.yaml": "twins: {held_out: [smoke]}"})
    run = workspace.run("train", "twins", "--data=data", "--out=twins", "--preset=preset.yaml")
    assert (run.code, "no pair of files here" in run.err, Path("twins").exists()) == (2, True, False)
