import re
import shutil
from pathlib import Path

import pytest
from samples import EXAMPLES, JAVA_TWIN, PAIR, PYTHON_TWIN

from clonelint.models.folders import SHIPPED_CLONE_MODEL, THRESHOLDS, read_part, write_part

LICENCE = "Copyright The Example Authors. Permission is granted to use, copy and modify this file for any purpose."

PATHS_JAVA = """
    public class ShortestPaths {
        public static int[] distancesFrom(int[][] weights, int source) {
            int count = weights.length;
            int[] distance = new int[count];
            boolean[] settled = new boolean[count];
            Arrays.fill(distance, 1000000);
            distance[source] = 0;
            for (int round = 0; round < count; round++) {
                int nearest = -1;
                for (int node = 0; node < count; node++) {
                    if (!settled[node] && (nearest == -1 || distance[node] < distance[nearest])) nearest = node;
                }
                settled[nearest] = true;
                for (int node = 0; node < count; node++) {
                    if (weights[nearest][node] > 0 && distance[nearest] + weights[nearest][node] < distance[node]) {
                        distance[node] = distance[nearest] + weights[nearest][node];
                    }
                }
            }
            return distance;
        }
    }
"""
PATHS_RENAMED = """
def solve(g, s):
    n = len(g)
    d = [1000000] * n
    done = [False] * n
    d[s] = 0
    for _ in range(n):
        u = -1
        for v in range(n):
            if not done[v] and (u == -1 or d[v] < d[u]):
                u = v
        done[u] = True
        for v in range(n):
            if g[u][v] > 0 and d[u] + g[u][v] < d[v]:
                d[v] = d[u] + g[u][v]
    return d
"""
WRAPPING = '''
def wrap_lines(text, width):
    """Break a paragraph at spaces."""
    lines, line = [], ""
    for word in text.split():
        if line and len(line) + len(word) + 1 > width:
            lines.append(line)
            line = word
        else:
            line = f"{line} {word}".strip()
    if line:
        lines.append(line)
    return "\\n".join(lines)
'''


def pairs(workspace, files, *paths):
    findings = workspace.write(files).findings("--select=CLN201", *paths)
    return [(finding["path"], finding["related"][0]["path"]) for finding in findings]


def test_a_project_of_two_files(workspace):
    assert pairs(workspace, PAIR) == [(JAVA_TWIN, PYTHON_TWIN)]


def test_two_unrelated_files(workspace):
    assert pairs(workspace, {"ShortestPaths.java": PATHS_JAVA, "wrap.py": WRAPPING}) == []


def test_a_port_with_new_names_and_no_comments(workspace):
    assert pairs(workspace, {"ShortestPaths.java": PATHS_JAVA, "a.py": PATHS_RENAMED}) == [
        ("ShortestPaths.java", "a.py")
    ]


def test_a_class_that_became_part_of_a_module(workspace):
    module = WRAPPING + "\n\n" + EXAMPLES[PYTHON_TWIN] + "\n" + PATHS_RENAMED
    files = {"TokenBucket.java": EXAMPLES[JAVA_TWIN], "ShortestPaths.java": PATHS_JAVA, "tools.py": module}
    messages = [
        re.sub(r":\d+", "", finding["message"]) for finding in workspace.write(files).findings("--select=CLN201")
    ]
    assert messages == [
        "`ShortestPaths` has the same logic as `solve` in tools.py",
        "`TokenBucket` has the same logic as `TokenBucket` in tools.py",
    ]


def test_independent_versions_of_one_algorithm(workspace):
    java = """
        /** Finds a key in a sorted array by binary search. */
        public final class BinarySearch {
            public static int search(int[] sorted, int key) {
                int low = 0, high = sorted.length - 1;
                while (low <= high) {
                    int middle = (low + high) >>> 1;
                    if (sorted[middle] < key) low = middle + 1;
                    else if (sorted[middle] > key) high = middle - 1;
                    else return middle;
                }
                return -1;
            }
        }
    """
    python = '''
        def binary_search(items, target):
            """The index of the target in a sorted list, or None."""
            left, right = 0, len(items) - 1
            while left <= right:
                mid = left + (right - left) // 2
                if items[mid] == target:
                    return mid
                if target < items[mid]:
                    right = mid - 1
                else:
                    left = mid + 1
            return None
    '''
    files = {"Search.java": java, "find.py": python, "Paths.java": PATHS_JAVA, "wrap.py": WRAPPING}
    assert pairs(workspace, files) == [("Search.java", "find.py")]


def test_one_file_with_two_true_partners(workspace):
    other = EXAMPLES[PYTHON_TWIN].replace("TokenBucket", "Throttle").replace("tokens", "permits")
    assert pairs(workspace, PAIR | {"legacy/throttle.py": other}) == [
        (JAVA_TWIN, "legacy/throttle.py"),
        (JAVA_TWIN, PYTHON_TWIN),
    ]


def test_the_verdict_is_the_same_whichever_side_is_named(workspace):
    workspace.write(EXAMPLES).commit()
    whole, java, python = (workspace.findings("--select=CLN201", path) for path in (".", JAVA_TWIN, PYTHON_TWIN))
    assert whole == java
    assert [(f["path"], f["related"][0]["path"], f["confidence"]) for f in python] == [
        (PYTHON_TWIN, JAVA_TWIN, whole[0]["confidence"])
    ]


def test_a_module_of_functions_names_those_that_match(workspace):
    java = PATHS_JAVA.rstrip()[:-1] + (
        "static int total(int[] distance) { int sum = 0; for (int d : distance) if (d < 1000000) sum += d * 2 + 1;"
        " return sum > 99 ? sum / 3 : sum; } }"
    )
    python = PATHS_RENAMED + (
        "\ndef total(distance):\n    sum = 0\n    for d in distance:\n        if d < 1000000:\n"
        "            sum += d * 2 + 1\n    return sum // 3 if sum > 99 else sum\n"
    )
    (finding,) = workspace.write({"Paths.java": java, "paths.py": python}).findings("--select=CLN201")
    assert finding["message"].endswith("as paths.py (matching: `distancesFrom` and `solve`, `total` and `total`)")


@pytest.mark.parametrize(
    ("java", "python"),
    [
        (f"/* {LICENCE} */\n{PATHS_JAVA}", f"# {LICENCE}\n{WRAPPING}"),
        (
            """class Address {
                private String street, city;
                Address(String street, String city) { this.street = street; this.city = city; }
                String getStreet() { return street; }
                void setStreet(String street) { this.street = street; }
                String getCity() { return city; }
                public boolean equals(Object o) { return o instanceof Address && ((Address) o).city.equals(city); }
                public int hashCode() { return Objects.hash(street, city); }
                public String toString() { return "Address(" + street + ", " + city + ")"; }
            }""",
            """
            class Address:
                def __init__(self, street, city):
                    super().__init__()
                    self.street = street
                    self.city = city
                def get_street(self): return self.street
                def set_street(self, street): self.street = street
                def get_city(self): return self.city
                def __eq__(self, o): return isinstance(o, Address) and o.city == self.city
                def __hash__(self): return hash((self.street, self.city))
                def __str__(self): return "Address(" + self.street + ", " + self.city + ")"
            """,
        ),
        (
            """class Limits {
                static final int MAX_BODY = 16 * 1024, FLAG_GZIP = 1 << 3, RETRY_MILLIS = 2500;
                static final Pattern TOKEN = Pattern.compile("[a-z]+=[0-9]+");
                static final Map<Integer, String> REASONS = new HashMap<>();
                static { REASONS.put(404, "Not Found"); REASONS.put(418, "Teapot"); }
            }""",
            """
            MAX_BODY = 16 * 1024
            FLAG_GZIP = 1 << 3
            RETRY_MILLIS = 2500
            TOKEN = re.compile("[a-z]+=[0-9]+")
            REASONS = {404: "Not Found", 418: "Teapot"}
            """,
        ),
        (
            'class Main { public static void main(String[] args) { System.out.println("Hello, world"); } }',
            'def main():\n    print("Hello, world")\n\nif __name__ == "__main__":\n    main()\n',
        ),
        ("", ""),
    ],
    ids=["licence", "data holder", "constants", "entry point", "empty"],
)
def test_what_is_not_a_clone(workspace, java, python):
    assert pairs(workspace, {"One.java": java, "other.py": python}) == []


def test_many_copies_of_a_port_make_a_bounded_number_of_findings_whichever_is_named(workspace):
    copies = {f"v{number:02}/{path}": text for number in range(12) for path, text in PAIR.items()}
    whole = pairs(workspace.write(copies).commit(), {})
    assert (f"v00/{JAVA_TWIN}", f"v00/{PYTHON_TWIN}") in whole and len(whole) <= 25
    for path in (f"v00/{PYTHON_TWIN}", f"v04/{PYTHON_TWIN}", f"v11/{PYTHON_TWIN}"):
        assert pairs(workspace, {}, path) == [(python, java) for java, python in whole if python == path]


def test_thresholds_from_the_first_release_judge_sensibly(workspace):
    """They have no second look, and weights for evidence that is gone."""
    shutil.copytree(SHIPPED_CLONE_MODEL, "../old")
    stored = read_part(Path("../old"), THRESHOLDS)
    del stored["second_look"]
    stored["judge"]["direct"] |= {"borrowed_cosine": 0.4, "tree_cosine": 0.1}
    write_part(Path("../old"), THRESHOLDS, stored)
    files = PAIR | {"Paths.java": PATHS_JAVA, "wrap.py": WRAPPING}
    assert pairs(workspace, files, "--clone-model=../old") == [(JAVA_TWIN, PYTHON_TWIN)]
