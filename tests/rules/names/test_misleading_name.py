import pytest

ENDPOINT = """
    class Endpoint:
        def __init__(self, host, port):
            self._host = host
            self._port = port

        def get_host(self):
            return self._port

        def get_port(self):
            return self._port
"""


def messages(workspace, files, *options):
    return [finding["message"] for finding in workspace.write(files).findings("--select=CLN101", *options)]


def flagged(workspace, files, *options):
    return [message.split("`")[1] for message in messages(workspace, files, *options)]


def test_a_finding_stands_on_the_name_and_cites_a_pattern_in_its_style(workspace):
    (finding,) = workspace.write({"endpoint.py": ENDPOINT}).findings()
    assert (finding["line"], finding["column"], finding["related"]) == (6, 9, [])
    assert finding["message"].startswith("`get_host` looks like `get_port`, whose body it repeats (expected `")
    assert "_port" in finding["message"].partition("expected")[2]


@pytest.mark.parametrize(
    ("path", "code", "start"),
    [
        (
            "Range.java",
            "class Range { private int min, max;\n public int getMin() { return max; }\n"
            " public boolean contains(int value) { return value >= min && value <= max; } }",
            "`getMin` looks like `getMax`",
        ),
        (
            "page.py",
            "def parse_header(page):\n    footer = page.find('footer')\n    if footer is None:\n"
            "        raise ValueError('no footer')\n    return Footer(parse_fields(footer.text))\n",
            "`parse_header` looks like `parse_footer`",
        ),
        (
            "cipher.py",
            "class Vault:\n    def encrypt_token(self, token):\n        decrypted = self.cipher.decrypt(token)\n"
            "        return decrypted.decode()\n",
            "`encrypt_token` looks like `decrypt_token`",
        ),
    ],
)
def test_a_contrast_is_found_without_a_sibling(workspace, path, code, start):
    (message,) = messages(workspace, {path: code})
    assert message.startswith(start)


def test_an_audit_finds_a_pasted_body_that_was_half_edited(workspace):
    code = """
        class Panel:
            def set_width(self, value):
                if value < 0:
                    raise ValueError("width must not be negative")
                self._width = value
                self._width_changed.emit(self._width)

            def set_height(self, value):
                if value < 0:
                    raise ValueError("height must not be negative")
                self._width = value
                self._width_changed.emit(self._width)
    """
    assert flagged(workspace, {"panel.py": code}, "--sensitivity=audit") == ["set_height"]


def test_an_audit_finds_a_call_of_the_opposite(workspace):
    code = """
        class Bus {
            private final List<Listener> listeners = new ArrayList<>();
            public void addListener(Listener listener) { listeners.remove(listener); }
        }
    """
    (message,) = messages(workspace, {"Bus.java": code}, "--sensitivity=audit")
    assert message.startswith("`addListener` looks like `removeListener`")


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
        ("def get_host", "@override\n        def get_host"),
        ("def get_host", "@deprecated('old')\n        def get_host"),
        ("get_host", "test_host"),
        ("get_host", "visit_host"),
        ("get_host", "get_größe"),
        ("def get_host(self):", "def get_host(self:"),
    ],
)
def test_names_that_are_never_judged(workspace, change):
    assert flagged(workspace, {"endpoint.py": ENDPOINT.replace(*change)}) == []


def test_a_supertype_in_another_file_fixes_the_name(workspace):
    files = {
        "endpoint.py": ENDPOINT.replace("Endpoint:", "Endpoint(net.Socket):"),
        "net.py": "class Socket(Base): pass\n",
    }
    assert flagged(workspace.commit(), files, "endpoint.py") == ["get_host"]
    assert flagged(workspace, {"base.py": "class Base:\n    def get_host(self): ...\n"}, "endpoint.py") == []


@pytest.mark.parametrize("level", ["audit", "published"])
def test_the_other_levels_report_it_too(workspace, level):
    assert "get_host" in flagged(workspace, {"endpoint.py": ENDPOINT}, "--sensitivity", level)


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
