"""The kinds of fault that real ports have had."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest
from port_samples import PORTS

each_port = pytest.mark.parametrize("port", PORTS.values(), ids=PORTS)


def files_of(version):
    return {path: text for port in PORTS.values() for path, text in port.files(getattr(port, version)).items()}


@pytest.fixture(scope="module")
def faulty(verify):
    return verify(files_of("faulty"), "--write-tests", "test_port.py")


@pytest.fixture(scope="module")
def faithful(verify):
    return verify(files_of("faithful"))


@each_port
def test_a_faulty_port_has_a_witness(faulty, port):
    assert faulty.verdict(port.title) in ("differs", "edge")
    java_call, java_outcome, python_call, python_outcome = faulty.witness(port.title)
    assert java_call.startswith(f"{port.title}(") and python_call.startswith(port.python_call.partition("(")[0])
    assert java_outcome.lower() != python_outcome.lower()


@each_port
def test_a_faithful_port_does_not_differ(faithful, port):
    assert faithful.verdict(port.title) in ("agrees", "edge")


def test_a_witness_is_as_small_as_it_can_be(faulty):
    assert faulty.witness("Rows.countCells") == ('Rows.countCells(";")', "0", 'count_cells(";")', "2")
    assert faulty.witness("Statuses.nameOf") == ("Statuses.nameOf(3)", '"paused"', "name_of(3)", '"unknown"')


def test_what_needs_unusual_input_is_only_an_edge(faulty):
    assert {faulty.verdict(name) for name in ("Checksum.digest", "Keys.hashKey", "Unfolding.unfold")} == {"edge"}


def test_a_verdict_ranks_before_the_differs_suspicion(faulty):
    ranked = sorted(faulty.twins.values(), key=lambda twin: -twin["suspicion"])
    order = ["differs", "edge", "suspect", "inherited"]
    verdicts = [twin["verdict"] for twin in ranked if twin["suspicion"]]
    assert verdicts == sorted(verdicts, key=order.index) and {"differs", "edge"} <= set(verdicts)


def test_javas_call_can_be_pasted(faulty, jdk, tmp_path):
    witnesses = [faulty.witness(port.title) for port in PORTS.values()]
    prints = "".join(f"System.out.println({call});" for call, *_ in witnesses)
    (tmp_path / "Main.java").write_text(f"class Main {{ public static void main(String[] a) {{ {prints} }} }}", "utf-8")
    sources = [tmp_path / "Main.java", *faulty.root.glob("java/*.java")]
    quickly = "-XX:TieredStopAtLevel=1"
    subprocess.run([jdk / "bin/javac", f"-J{quickly}", "-encoding", "UTF-8", "-d", tmp_path, *sources], check=True)
    printed = subprocess.check_output([jdk / "bin/java", quickly, "-cp", tmp_path, "Main"], text=True)
    assert printed.splitlines() == [outcome.strip('"') for _, outcome, *_ in witnesses]


def test_the_written_tests_tell_a_faulty_port_from_a_faithful_one(faulty, tmp_path):
    def failures(version):
        for path, text in {
            **files_of(version),
            "test_port.py": (faulty.root / "test_port.py").read_text("utf-8"),
        }.items():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_text(dedent(text), encoding="utf-8")
        variables = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PATH": ""}
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "--tb=no"], cwd=tmp_path, env=variables, capture_output=True
        )
        assert b" passed" in done.stdout, done.stdout
        return done.stdout.count(b"FAILED ")

    assert failures("faulty") == len(faulty.with_verdict("differs")) > 5
    assert failures("faithful") == 0
