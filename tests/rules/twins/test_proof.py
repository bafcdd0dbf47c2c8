"""Whatever is proven to behave alike does so when it runs: in its results, errors, calls and changes to lists."""

import itertools
import math
import random
import subprocess

from forms_in_memory import Side
from random_programs import as_java, as_python, edits, program

from clonelint.rules.twins.normalise.proof import is_equivalent

PROGRAMS, EDITS = 60, 6

JAVA_RUNNER = """
import java.util.Arrays;
public class Runner {
    interface Function { int of(int a, int b, double x, double y, int[] p, int[] q); }
    static StringBuilder trace;
    static int[] watched;
    static int note(int value) { trace.append(value).append(' '); if (watched != null) watched[0]++; return value + 1; }
    static String outcomes(Function function) {
        trace = new StringBuilder();
        for (int a : new int[] {-2, 0, 1, 2, Integer.MAX_VALUE}) for (int b : new int[] {-1, 0, 2})
        for (double x : new double[] {0, 1, 2, Double.NaN}) for (int lists = 0; lists < 5; lists++) {
            int[] p = watched = lists == 0 ? null : new int[] {1, 0};
            int[] q = lists == 1 ? null : lists == 2 ? p : lists == 3 ? new int[] {3} : new int[] {0, 2};
            try { trace.append(function.of(a, b, x, 1, p, q)); }
            catch (RuntimeException e) { trace.append(e.getClass()); }
            trace.append(Arrays.toString(p)).append(Arrays.toString(q));
        }
        return trace.toString();
    }
    %s
    public static void main(String[] arguments) { %s }
}
"""


def proven_edits(path, spelled):
    """Pairs of a program and an edit of it, and how many edits were tried."""
    chance, found, tried = random.Random(1), [], 0
    for _ in range(PROGRAMS):
        before = Side(path, spelled(tree := program(chance))).form
        options = sorted({*edits(tree)} - {tree}, key=str)
        for edited in chance.sample(options, min(EDITS, len(options))):
            tried += 1
            if is_equivalent(before, Side(path, spelled(edited)).form, enforces_types=path.endswith(".java")):
                found.append((tree, edited))
    return found, tried


def python_outcomes(tree):
    def note(value):
        trace.append(value)
        if p:
            p[0] += 1
        return value + 1

    trace, scope = [], {"note": note}
    exec(as_python(tree), scope)
    for a, b, x, lists in itertools.product((-2, 0, 1, 2), (-1, 0, 2), (0, 1, 2, math.nan), range(5)):
        p = [1, 0] if lists else None
        q = [[0, 2], None, p, [3], [0, 2]][lists]
        try:
            trace.append(scope["f"](a, b, x, 1, p, q))
        except Exception as error:
            trace.append(type(error))
        trace.append(str((p, q)))
    return trace


def test_python_edits_that_are_proven_harmless_change_no_run():
    proven, tried = proven_edits("f.py", as_python)
    assert tried / 10 < len(proven) < tried * 3 / 4
    assert [[*map(as_python, pair)] for pair in proven if python_outcomes(pair[0]) != python_outcomes(pair[1])] == []


def test_java_edits_that_are_proven_harmless_change_no_run(tmp_path, jdk):
    proven, tried = proven_edits("F.java", lambda tree: f"class F {{ {as_java(tree)} }}")
    assert tried / 10 < len(proven) < tried * 3 / 4
    functions = (as_java(tree, f"f{at}_{time}") for at, pair in enumerate(proven) for time, tree in enumerate(pair))
    checks = (
        f"System.out.println(outcomes(Runner::f{at}_0).equals(outcomes(Runner::f{at}_1)));" for at in range(len(proven))
    )
    (tmp_path / "Runner.java").write_text(JAVA_RUNNER % ("".join(functions), "".join(checks)))
    answers = subprocess.check_output([jdk, "Runner.java"], cwd=tmp_path, text=True).split()
    assert [[*map(as_java, pair)] for pair, same in zip(proven, answers, strict=True) if same != "true"] == []
