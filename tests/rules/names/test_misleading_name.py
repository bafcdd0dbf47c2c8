import pytest
from samples import VAULT


def messages(workspace, files, *options):
    return [finding["message"] for finding in workspace.write(files).findings("--select=CLN1", *options)]


def flagged(workspace, files, *options):
    return [message.split("`")[1] for message in messages(workspace, files, *options)]


def test_a_finding_stands_on_the_name_and_gives_its_reason_and_a_pattern_in_its_style(workspace):
    (finding,) = workspace.write({"vault.py": VAULT}).findings()
    assert (finding["code"], finding["line"], finding["column"], finding["related"]) == ("CLN101", 2, 9, [])
    said, _, pattern = finding["message"].partition(" (expected ")
    assert said == "`encrypt_token` looks like `decrypt_token`, since it uses `decrypt` and `decrypted`"
    assert "decrypt" in pattern and "fix" not in finding


@pytest.mark.parametrize(
    ("path", "code", "start"),
    [
        (
            "page.py",
            "def parse_header(page):\n    footer = page.find('footer')\n    if footer is None:\n"
            "        raise ValueError('no footer')\n    return Footer(parse_fields(footer.text))\n",
            "`parse_header` looks like `parse_footer`",
        ),
        (
            "Reply.java",
            "class Reply { Credentials credentials;\n Credentials setCredentials() { return credentials; } }",
            "`setCredentials` looks like `getCredentials`, since it takes nothing and returns a value",
        ),
    ],
)
def test_a_wrong_name_is_found_without_a_sibling(workspace, path, code, start):
    (message,) = messages(workspace, {path: code})
    assert message.startswith(start)


def test_synonyms_house_style_wrappers_and_mirrors_are_quiet(workspace):
    java = """
        class Reversed<E> {
            private final Deque<E> base;
            private String name;
            private int[] cells;
            public String name() { return name; }
            public String fetchName() { return this.name; }
            public String loadTitle() { return title; }
            public String findOwner() { return owner; }
            public void clear() { Arrays.fill(cells, 0); }
            public void addFirst(E e) { base.addLast(e); }
            public void addLast(E e) { base.addFirst(e); }
            public double getMinX() { return minX; }
            public double getMaxX() { return getMinX() + getWidth(); }
        }
    """
    python = """
        class Store:
            def delete(self, key):
                del self._items[key]

            def remove(self, key):
                self.delete(key)

            def get_feature_names_out(self, features=None):
                return _check_feature_names_in(self, features)

            def retrieve_user(self, user_id):
                return self.session.get_user(user_id)
    """
    assert flagged(workspace, {"Reversed.java": java, "store.py": python}) == []


@pytest.mark.parametrize(
    "change",
    [
        ("def encrypt_token", "@override\n    def encrypt_token"),
        ("def encrypt_token", "@deprecated('old')\n    def encrypt_token"),
        ("encrypt_token", "test_encrypt"),
        ("encrypt_token", "visit_encrypt"),
        ("encrypt_token", "encrypt_größe"),
        ("(self, token):", "(self, token:"),
    ],
)
def test_names_that_are_never_judged(workspace, change):
    assert ("CLN101", "vault.py") not in workspace.write({"vault.py": VAULT.replace(*change)}).found()


def test_a_supertype_in_another_file_fixes_the_name(workspace):
    files = {"vault.py": VAULT.replace("Vault:", "Vault(keys.Safe):"), "keys.py": "class Safe(Base): pass\n"}
    assert workspace.write(files).commit().found("vault.py") == [("CLN101", "vault.py")]
    workspace.write({"base.py": "class Base:\n    def encrypt_token(self, token): ...\n"})
    assert ("CLN101", "vault.py") not in workspace.found("vault.py")


@pytest.mark.parametrize("level", ["audit", "published"])
def test_the_other_levels_report_it_too(workspace, level):
    assert flagged(workspace, {"vault.py": VAULT}, "--sensitivity", level) == ["encrypt_token"]


def test_epicure_as_published_cries_wolf_at_a_synonym(workspace):
    code = """
        class User {
            private String name;
            public String readName() { return name; }
            public void setName(String name) { this.name = name; }
        }
    """
    assert flagged(workspace, {"User.java": code}, "--sensitivity=published") == ["readName"]
    assert flagged(workspace, {}) == []
