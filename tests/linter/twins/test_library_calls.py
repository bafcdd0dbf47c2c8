"""Calls into the two libraries that look alike, and whether they mean the same."""

import json

import pytest
from twin_commands import accept, codes, replace_once


def twins(java, python):
    """One function on each side. `java` and `python` are its parameters and its body."""
    return {
        "Tools.java": "import java.math.*;\nimport java.util.*;\nimport java.util.stream.*;\n\n"
        f"public class Tools {{\n    static Object compute({java[0]}) {{\n        {java[1]}\n    }}\n}}\n",
        "tools.py": f"import heapq\nimport math\n\n\ndef compute({python[0]}):\n    {python[1]}\n",
    }


def differs(workspace, files):
    workspace.write(files)
    done = workspace.run("compare", *files, "--format", "json")
    assert done.code == 0, done.err
    ((twin,),) = [pair["twins"] for pair in json.loads(done.out)["pairs"]]
    return bool(twin["differences"]["java"] or twin["differences"]["python"])


UNFAITHFUL = {
    "a deque pushes at its front": (
        ("Deque<Integer> jobs, int job", "jobs.push(job); return jobs;"),
        ("jobs, job", "jobs.append(job); return jobs"),
    ),
    "a deque pops at its front": (("Deque<Integer> jobs", "return jobs.pop();"), ("jobs", "return jobs.pop()")),
    "java removes by index, python by value": (
        ("List<Integer> rows, int at", "rows.remove(at); return rows;"),
        ("rows, at", "rows.remove(at); return rows"),
    ),
    "a set drops duplicates": (
        ("List<Integer> ids", "return new HashSet<>(ids).size();"),
        ("ids", "return len(list(ids))"),
    ),
    "a priority queue is no plain queue": (
        ("int a, int b", "Queue<Integer> q = new PriorityQueue<>(); q.offer(a); q.offer(b); return q.poll();"),
        ("a, b", "q = []; q.append(a); q.append(b); return q.pop(0)"),
    ),
    "a comparator turns the heap round": (
        ("int a", "Queue<Integer> q = new PriorityQueue<>((x, y) -> y - x); q.offer(a); return q;"),
        ("a", "q = []; heapq.heappush(q, a); return q"),
    ),
    "a collector groups": (
        ("List<Integer> ids", "return ids.stream().collect(Collectors.groupingBy(id -> id % 2));"),
        ("ids", "return [one for one in ids]"),
    ),
    "replaceAll takes a pattern": (
        ("String text", r'return text.replaceAll("\\s+", " ");'),
        ("text", r'return text.replace("\\s+", " ")'),
    ),
    "split counts parts in java and cuts in python": (
        ("String text", 'return text.split(",", 2);'),
        ("text", 'return text.split(",", 2)'),
    ),
    "index raises where indexOf gives -1": (
        ("String text", 'return text.indexOf("=") < 0;'),
        ("text", 'return text.index("=") < 0'),
    ),
    "valueOf parses": (("String text", "return Integer.valueOf(text);"), ("text", "return str(text)")),
    "the rows are one list": (("int n", "return new int[n][n];"), ("n", "return [[0] * n] * n")),
    "the bound is another text's length": (
        ("String text, String other, int n", "return text.substring(0, Math.min(n, other.length()));"),
        ("text, other, n", "return text[:n]"),
    ),
    "sorted leaves the list alone": (
        ("List<Integer> ids", "Collections.sort(ids); return ids;"),
        ("ids", "sorted(ids); return ids"),
    ),
    "the copy is lost": (
        ("List<Integer> ids", "List<Integer> more = new ArrayList<>(ids); more.add(5); return ids.size();"),
        ("ids", "more = ids; more.append(5); return len(ids)"),
    ),
    "another logarithm": (("double p", "return p * Math.log(p);"), ("p", "return p * math.log10(p)")),
}

FAITHFUL = {
    "a deque pops at its front": (("Deque<Integer> jobs", "return jobs.pop();"), ("jobs", "return jobs.popleft()")),
    "decimals divide exactly": (("BigDecimal a, BigDecimal b", "return a.divide(b);"), ("a, b", "return a / b")),
    "an int literal has a sign bit": (("int code", "return code == 0xFFFFFFFF;"), ("code", "return code == -1")),
}


@pytest.mark.parametrize("case", UNFAITHFUL)
def test_an_unfaithful_port_differs(workspace, case):
    assert differs(workspace, twins(*UNFAITHFUL[case]))


@pytest.mark.parametrize("case", FAITHFUL)
def test_a_faithful_port_does_not_differ(workspace, case):
    assert not differs(workspace, twins(*FAITHFUL[case]))


EDITS = {
    "the other end of a deque": (
        ("Deque<Integer> jobs", "return jobs.removeLast();"),
        ("jobs", "return jobs.pop()"),
        ("Tools.java", "removeLast", "pop"),
    ),
    "a reversed comparator": (
        ("int a", "Queue<Integer> q = new PriorityQueue<>((x, y) -> x - y); q.offer(a); return q;"),
        ("a", "q = []; heapq.heappush(q, a); return q"),
        ("Tools.java", "x - y", "y - x"),
    ),
    "a value for an index": (
        ("List<Integer> rows, int at", "rows.remove(at); return rows;"),
        ("rows, at", "rows.pop(at); return rows"),
        ("tools.py", "pop", "remove"),
    ),
    "a list for a set": (
        ("List<Integer> ids", "return new HashSet<>(ids).size();"),
        ("ids", "return len(set(ids))"),
        ("tools.py", "set(ids)", "list(ids)"),
    ),
    "a pattern for a text": (
        ("String name", 'return name.replace(".", "_");'),
        ("name", 'return name.replace(".", "_")'),
        ("Tools.java", "replace", "replaceAll"),
    ),
    "a guard lets NaN through": (
        ("double rate", "if (!(rate > 0)) { throw new IllegalArgumentException(); } return rate;"),
        ("rate", "if not rate > 0:\n        raise ValueError()\n    return rate"),
        ("Tools.java", "!(rate > 0)", "rate <= 0"),
    ),
}


@pytest.mark.parametrize("case", EDITS)
def test_an_edit_that_changes_the_result_is_drift(workspace, case):
    java, python, edit = EDITS[case]
    workspace.write(twins(java, python))
    accept(workspace, "--pair", "Tools.java", "tools.py")
    replace_once(workspace, *edit)
    assert codes(workspace, "--select", "CLN202") == ["CLN202"]


def test_a_method_of_the_file_s_own_is_not_taken_for_one_of_strings(workspace):
    files = twins(("Page page, int at", "return page.split(at, 2);"), ("page, at", "return page.split(at, 2)"))
    files["tools.py"] += "\n\nclass Page:\n    def split(self, at, parts):\n        return self\n"
    assert not differs(workspace, files)
