"""Seeded histories of edits and acceptances, and what must hold after any of them."""

import itertools
import random
import shlex

import pytest

BASELINE = ".clonelint-baseline.yaml"
WORDS = ["weight", "price", "height", "volume", "margin", "speed", "length", "budget", "radius", "quota", "score"]


class Library:
    """Two Java classes and the Python module that holds both. A class maps its methods to a number in their code."""

    def __init__(self, workspace, chance):
        self.workspace, self.chance, self.numbers = workspace, chance, itertools.count(100)
        self.names = (f"{one}_{other}" for one, other in chance.sample(list(itertools.permutations(WORDS, 2)), 60))
        self.java = {owner: {next(self.names): next(self.numbers) for _ in range(5)} for owner in ("Cart", "Desk")}
        self.python = {owner: dict(methods) for owner, methods in self.java.items()}
        self.module = "goods.py"

    def save(self):
        def body(name, number):
            return "{} * {number} + {}".format(*name.split("_"), number=number)

        for owner, methods in self.java.items():
            code = "".join(f"int {name}() {{ return {body(name, number)}; }}\n" for name, number in methods.items())
            self.workspace.write({f"{owner}.java": f"class {owner} {{\n{code}}}\n"})
        classes = (
            f"class {owner}:\n pass\n" + "".join(f" def {n}(self): return {body(n, x)}\n" for n, x in methods.items())
            for owner, methods in self.python.items()
        )
        self.workspace.write({self.module: "".join(classes)})

    def edit(self):
        owner = self.chance.choice(sorted(self.java))
        java, python = self.java[owner], self.python[owner]
        sides = self.chance.choice([[java], [python], [java, python]])
        name, number = self.chance.choice([*sides[0], next(self.names)]), next(self.numbers)
        action = self.chance.choice(["set", "set", "set", "delete", "move", "rename file"])
        if action == "rename file":
            (self.workspace.root / self.module).unlink()
            self.module = f"goods{number}.py"
        for side in sides:
            if action == "set":
                side[name] = number
            elif action == "delete" and len(side) > 3:
                side.pop(name, None)
            elif action == "move" and name in side:
                side[name] = side.pop(name)
        self.save()


@pytest.mark.parametrize("seed", range(8))
def test_accepting_clears_what_it_names_and_nothing_else(workspace, seed):
    def found():
        findings = workspace.findings("--select", "CLN202,CLN203")
        return {(one["code"], *one["message"].rsplit(", run: ", 1)) for one in findings}

    chance = random.Random(seed)
    library = Library(workspace, chance)
    library.save()
    workspace.run("accept", "--pair", "Cart.java", "goods.py", "--pair", "Desk.java", "goods.py")
    assert found() == set()
    for _ in range(6):
        for _ in range(chance.randint(1, 3)):
            library.edit()
        before = found()
        if before and chance.random() < 0.6:
            command = chance.choice(sorted(before))[2]
            assert workspace.run(*shlex.split(command)[1:]).code == 0
            assert found() == {one for one in before if one[2] != command}
        else:
            workspace.run("accept", "--select", "CLN203")
            assert found() == {one for one in before if one[0] == "CLN202"}
    workspace.run("accept", "--select", "CLN202,CLN203")
    assert found() == set()
    assert "is up to date" in workspace.run("accept", "--select", "CLN202,CLN203").err
