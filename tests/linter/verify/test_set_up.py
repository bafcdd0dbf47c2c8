"""Finding the tools, compiling what compiles, and saying what doesn't."""

import subprocess
import venv

import pytest
from port_samples import METER

PROJECT = {
    "java/src/main/java/org/shop/Cart.java": """
        package org.shop;

        import org.example.absent.Log;
        import org.example.absent.Nullable;
        import org.shop.tax.Rates;

        public class Cart {
            private static final Log LOG = Log.open();

            public Cart() { }

            public int taxed(@Nullable int price) {
                if (price < -1000) LOG.warn("odd");
                return price > 10 ? Rates.FULL : 0;
            }

            public static int logged(int price) { LOG.warn("paid"); return price; }

            public static int banner() throws Exception {
                return Cart.class.getResourceAsStream("/banner.txt").readAllBytes().length;
            }

            public static int audited(Log log) { return 1; }
        }
    """,
    "java/src/main/java/org/shop/tax/Rates.java": """
        package org.shop.tax;

        public class Rates { public static int FULL = 19; }
    """,
    "java/src/main/java/module-info.java": "module org.shop { exports org.shop; }",
    "java/src/main/resources/banner.txt": "hello",
    "java/Client.java": "import org.example.absent.Http;\npublic class Client extends Http { }",
    "java/Broken.java": "public class Broken { int a = ; }",
    "java/Mailer.java": "public class Mailer { static int retries(int size) { return size > 3 ? 1 : 2; } }",
    "java/Queue.java": "public class Queue { static int room(int size) { return size > 3 ? 1 : 2; } }",
    "python/src/shop/cart.py": """
        import only_in_the_venv
        from shop.tax import rates


        class Cart:
            def taxed(self, price):
                return rates.FULL if price > 10 else 0

            @staticmethod
            def logged(price):
                return price

            @staticmethod
            def banner():
                return only_in_the_venv.SIZE

            @staticmethod
            def audited(log):
                return 1
    """,
    "python/src/shop/tax/rates.py": "FULL = 19",
    "python/mailer.py": "import absent_library\n\n\ndef retries(size):\n    return 1 if size > 3 else 2\n",
    "python/enum.d/queue.py": "print(0)\ndef room(size):\n    print(size)\n    return 1 if size > 3 else 2\n",
}


@pytest.fixture(scope="module")
def found(verify, tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    venv.create(root / ".venv", symlinks=True)
    (next(root.glob(".venv/lib/*/site-packages")) / "only_in_the_venv.py").write_text("SIZE = 5")
    return verify(PROJECT, root=root)


def test_packages_resources_and_the_virtual_environment_are_found(found):
    assert found.verdict("Cart.banner") == found.verdict("Queue.room") == "agrees"


def test_what_does_not_compile_is_named_and_the_rest_is_run(found):
    assert found.code == 0 and found.verdict("Cart.taxed") == "agrees"
    assert "Not compiled: java/Client.java:1: package org.example.absent does not exist" in found.err
    assert "Not compiled: java/Broken.java:1: illegal start of expression" in found.err
    assert "Not compiled in part: java/src/main/java/org/shop/Cart.java:3:" in found.err
    assert all(word in found.err for word in ("--classpath", "mvn", "gradle"))
    assert [found.twins[f"Cart.{name}"]["why"] for name in ("logged", "audited")] == [
        "Java needs code that didn't compile",
        "it didn't compile",
    ]


def test_what_does_not_import_is_named(found):
    assert "Not imported: python/mailer.py: ModuleNotFoundError: No module named 'absent_library'" in found.err
    assert ".venv/bin/python" in found.err and "--python" in found.err
    assert found.twins["Mailer.retries"]["why"] == "its module doesn't import"
    assert {"path": "python/mailer.py", "line": 1} in [
        {"path": one["path"], "line": one["line"]} for one in found.report["obstacles"]
    ]


def test_the_class_path_gives_libraries_and_classes_but_none_that_is_stale(verify, jdk, tmp_path):
    def java(name, body):
        return f"public class {name} {{ public static int level(int n) {{ return n > 3 ? {body} : 0; }} }}"

    (built := tmp_path / "built").mkdir()
    sources = {"Library": java("Library", 7), "Woven": java("Woven", 7), "Stale": java("Stale", 1)}
    for name, text in sources.items():
        (built / f"{name}.java").write_text(text)
    (root := tmp_path / "project" / "java").mkdir(parents=True)
    (root / "Woven.java").write_text(java("Woven", "madeByAProcessor()"))
    subprocess.run([jdk / "bin/javac", "-J-XX:TieredStopAtLevel=1", *built.glob("*.java")], check=True)
    port = "def level(n):\n    return 7 if n > 3 else 0\n"
    files = {"java/Stale.java": java("Stale", "Library.level(n)"), "python/stale.py": port, "python/woven.py": port}
    found = verify(files, "--classpath", built, root=root.parent)
    assert found.with_verdict("agrees") == ["Stale.level", "Woven.level"] and "Not compiled" not in found.err


def test_without_a_jdk_it_says_so(workspace, monkeypatch):
    workspace.write(METER)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("JAVA_HOME", str(workspace.root))
    code, _, err = workspace.run("verify", "java", "python")
    assert code == 2 and "needs a JDK" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["java"], "give both JAVA and PYTHON"),
        ([], "no twins are watched"),
        (["java", "python", "--classpath", "nowhere.jar"], "nowhere.jar: no such file"),
        (["java", "python", "--python", "no-python"], "no-python: no such program"),
        (["java", "python", "--python", "false"], "doesn't run as Python 3"),
        (["java", "python", "--write-tests", "python/meter.py"], "clonelint didn't write it"),
    ],
)
def test_a_wrong_argument_is_named(workspace, jdk, arguments, message):
    code, out, err = workspace.write(METER).run("verify", *arguments)
    assert (code, out) == (2, "") and message in err
