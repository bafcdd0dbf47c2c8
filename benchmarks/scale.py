"""How a scan's cost grows when an awkward input grows tenfold. A ratio above 10 is worse than linear.

    python benchmarks/scale.py [SHAPE...]

Time is processor time with one worker and no cache, which a busy machine hardly changes. A run that reaches the cap is
stopped, and the cap is its figure. The last line is JSON: {shape: {"time": ratio, "memory": ratio}}. It needs Linux.
"""

import json
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "clonelint"]
CAP = 45  # seconds a run
GROWTH = 10


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(root: Path, *args: str) -> Cost:
    with tempfile.TemporaryFile() as errors:
        command = [*COMMAND, *args, "--no-cache", "--jobs", "1"]
        process = subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL, stderr=errors)
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (CAP, CAP))
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        seconds = usage.ru_utime + usage.ru_stime
        if args[0] == "scan" and process.returncode == -signal.SIGKILL:
            seconds = CAP
        elif process.returncode not in (0, 1):
            errors.seek(0)
            raise SystemExit(f"{args[0]} ended with {process.returncode}: {errors.read().decode(errors='replace')}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def java_method(name: str, number: int) -> str:
    return f"""
    static int {name}(int[] prices, int limit) {{
        int total = {number};
        for (int price : prices) {{
            if (price > limit) {{
                total += price * 3 - limit;
            }}
        }}
        return total % 97;
    }}
"""


def python_function(name: str, number: int) -> str:
    return f"""
def {name}(prices, limit):
    total = {number}
    for price in prices:
        if price > limit:
            total += price * 3 - limit
    return total % 97
"""


def names(count: int, seed: int) -> list[str]:
    letters = random.Random(seed)
    return ["".join(letters.choices("abcdefghijklmnopqrstuvwxyz", k=10)) for _ in range(count)]


def write_pair(root: Path, index: int, functions: list[str]) -> list[str]:
    """Returns the flag that declares the two files twins. No two functions have the same code."""
    numbered = [(name, index * len(functions) + at) for at, name in enumerate(functions)]
    texts = {
        f"java/Shop{index}.java": f"class Shop{index} {{{''.join(java_method(*one) for one in numbered)}}}\n",
        f"python/shop{index}.py": "\n".join(python_function(*one) for one in numbered),
    }
    for path, text in texts.items():
        (root / path).parent.mkdir(exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")
    return ["--pair", *texts]


def near_identical_files(root: Path, n: int) -> Cost:
    """n Java files and n Python files that differ only in a class name or a comment."""
    for index in range(n):
        (root / f"Shop{index}.java").write_text(f"class Shop{index} {{{java_method('fee', 0)}}}\n", encoding="utf-8")
        (root / f"shop{index}.py").write_text(f"# Shop {index}{python_function('fee', 0)}", encoding="utf-8")
    return run(root, "scan")


def mass_rename(root: Path, n: int) -> Cost:
    """Each of the n functions of an accepted Python file gets a new name."""
    run(root, "accept", *write_pair(root, 0, names(n, seed=1)))
    java = (root / "java/Shop0.java").read_bytes()
    write_pair(root, 0, names(n, seed=2))
    (root / "java/Shop0.java").write_bytes(java)
    return run(root, "scan", "--select", "CLN202")


def folder_move(root: Path, n: int) -> Cost:
    """The folder with the Python sides of n accepted pairs is renamed. The files have the same function names."""
    run(root, "accept", *(word for index in range(n) for word in write_pair(root, index, ["surcharge", "rebate"])))
    (root / "python").rename(root / "moved")
    return run(root, "scan", "--select", "CLN202")


def comment_run(root: Path, n: int) -> Cost:
    """n comment lines in a row, inside a Python function."""
    comments = "    # total = total + 1\n" * n
    text = python_function("surcharge", 0).replace("    return", f"{comments}    return")
    (root / "shop.py").write_text(text, encoding="utf-8")
    return run(root, "scan")


def huge_twins(root: Path, n: int) -> Cost:
    """One bound changes in the middle of two accepted twins of n branches each. The differ's limit is 300."""
    return edited_twins(root, n, all_branch=True)


def long_twins(root: Path, n: int) -> Cost:
    """The same with n statements, of which one is a branch. The differ's limit is 1,500."""
    return edited_twins(root, n, all_branch=False)


def edited_twins(root: Path, n: int, all_branch: bool) -> Cost:
    steps = [(name, f"{name} * {at + 2} + total % {at + 3}") for at, name in enumerate(names(n, seed=3))]
    tested = {name for name, _ in (steps if all_branch else [steps[n // 2]])}
    java = "".join(f"if (total > {name}) " * (name in tested) + f"total = {step};\n" for name, step in steps)
    python = "".join("    " + f"if total > {name}: " * (name in tested) + f"total = {step}\n" for name, step in steps)
    (root / "Sum.java").write_text(f"class Sum {{ int sum(int total) {{\n{java}return total; }} }}", encoding="utf-8")
    (root / "sum.py").write_text(text := f"def sum(total):\n{python}    return total\n", encoding="utf-8")
    run(root, "accept", "--pair", "Sum.java", "sum.py")
    (root / "sum.py").write_text(text.replace(f"> {steps[n // 2][0]}", f">= {steps[n // 2][0]}"), encoding="utf-8")
    return run(root, "scan", "--select", "CLN202")


def accessors(root: Path, n: int) -> Cost:
    """One class has n getters and setters."""
    members = (
        f"int {name};\nint get{name.title()}() {{ return {name}; }}\n"
        f"void set{name.title()}(int value) {{ this.{name} = value; }}\n"
        for name in names(n // 2, seed=4)
    )
    (root / "Bean.java").write_text(f"class Bean {{\n{''.join(members)}}}\n", encoding="utf-8")
    return run(root, "scan")


def many_classes(root: Path, n: int) -> Cost:
    """An audit of one file with n classes, each of which has a name whose object is in doubt."""
    classes = (
        f"class Shop{index}:\n    def get_user(self, order):\n        return self.invoice_{name}.customer\n"
        for index, name in enumerate(names(n, seed=5))
    )
    (root / "shops.py").write_text("".join(classes), encoding="utf-8")
    return run(root, "scan", "--sensitivity", "audit")


def deep_hierarchy(root: Path, n: int) -> Cost:
    """In each language, n classes in n files extend one another. Each has a wrong word, which the index must settle."""
    for index in range(n):
        java = _JAVA_HEIR.format(index=index, base=f"extends Box{index - 1} " * bool(index))
        python = _PYTHON_HEIR.format(index=index, base=f"Box{index - 1}" * bool(index))
        (root / f"Box{index}.java").write_text(java, encoding="utf-8")
        imports = f"from box{index - 1} import Box{index - 1}\n" * bool(index)
        (root / f"box{index}.py").write_text(imports + python, encoding="utf-8")
    return run(root, "scan")


def import_circle(root: Path, n: int) -> Cost:
    """n modules each import all of the next, and the last the first. Each class has a base that none declares."""
    for index in range(n):
        python = _PYTHON_HEIR.format(index=index, base="Missing")
        (root / f"box{index}.py").write_text(f"from box{(index + 1) % n} import *\n{python}", encoding="utf-8")
    return run(root, "scan")


def many_debts(root: Path, n: int) -> Cost:
    """Each of n accepted pairs owes a port."""
    run(root, "accept", *(word for index in range(n) for word in write_pair(root, index, names(1, seed=index))))
    for file in root.glob("java/*"):
        file.write_text(file.read_text(encoding="utf-8").replace(" > ", " >= "), encoding="utf-8")
    run(root, "defer")
    return run(root, "scan", "--select", "CLN202")


_JAVA_HEIR = """class Box{index} {base}{{
    int minWidth() {{ return frame.maxWidth() + {index}; }}
    int maxWidth() {{ return frame.maxWidth() + {index}; }}
}}
"""
_PYTHON_HEIR = """class Box{index}({base}):
    def min_width(self):
        return self.frame.max_width() + {index}

    def max_width(self):
        return self.frame.max_width() + {index}
"""

SHAPES: dict[Callable[[Path, int], Cost], int] = {
    near_identical_files: 25,
    mass_rename: 100,
    folder_move: 80,
    comment_run: 1200,
    huge_twins: 29,
    long_twins: 145,
    accessors: 500,
    many_classes: 200,
    deep_hierarchy: 60,
    import_circle: 60,
    many_debts: 50,
}


def measure(shape: Callable[[Path, int], Cost], n: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "-q", folder], check=True)
        cost = shape(Path(folder), n)
    capped = "  (the cap)" if cost.seconds == CAP else ""
    print(f"{shape.__name__:22} n={n:<7} {cost.seconds:6.1f} s {cost.megabytes:6.0f} MB{capped}", flush=True)
    return cost


def main() -> None:
    ratios = {}
    for shape, n in SHAPES.items():
        if shape.__name__ in sys.argv[1:] or not sys.argv[1:]:
            small, large = measure(shape, n), measure(shape, n * GROWTH)
            time, memory = round(large.seconds / small.seconds, 1), round(large.megabytes / small.megabytes, 1)
            print(f"{shape.__name__:22} {'ratio':9} {time:6.1f} x {memory:6.1f} x", flush=True)
            ratios[shape.__name__] = {"time": time, "memory": memory}
    print(json.dumps(ratios))


if __name__ == "__main__":
    main()
