"""What a Java file alone says of types. An unknown type is the empty string."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tree_sitter import Node

from clonelint.languages.canonical import code_children
from clonelint.languages.java.outline import CLASSES
from clonelint.languages.syntax import field_text, fields, text_of
from clonelint.models.twins.form import Term

INTEGERS = frozenset({"byte", "short", "char", "int", "long", "Byte", "Short", "Character", "Integer", "Long"})
FRACTIONS = frozenset({"float", "double", "Float", "Double"})

# Those that need no import, or that mostly come with a `*`.
_LIBRARY = frozenset(
    {
        *INTEGERS,
        *FRACTIONS,
        *("Boolean", "Class", "Math", "Object", "Runtime", "String", "StringBuilder", "System", "Thread"),
        *("Arrays", "Collections", "Objects", "ByteBuffer", "CharBuffer", "ByteOrder", "Charset", "ThreadLocal"),
    }
)
# What is done to these is the program's own logic.
_COLLECTIONS = ("List", "Map", "Set", "Queue", "Deque", "Stack", "Vector", "Collection", "Iterator")
_RESULTS = {
    **dict.fromkeys(("size", "length", "indexOf", "lastIndexOf", "ordinal", "hashCode", "parseInt", "intValue"), "int"),
    **dict.fromkeys(("toString", "substring", "trim", "toLowerCase", "toUpperCase"), "String"),
    **dict.fromkeys(("doubleValue", "parseDouble"), "double"),
    **dict.fromkeys(("longValue", "parseLong", "nanoTime", "currentTimeMillis"), "long"),
    "charAt": "char",
}


class Types:
    def __init__(self, root: Node) -> None:
        self.static_imports: dict[str, str] = {}  # the class of each member
        self._imported: set[str] = set()  # from the JDK
        self._fields: dict[tuple[str, str], str] = {}
        self._methods: dict[str, str] = {}
        self.classes: list[tuple[str, Node]] = []
        self.unset: list[tuple[str, Node, Node]] = []  # the class, declaration and declarator of fields without a value
        self.initialisers: dict[str, list[Node]] = defaultdict(list)  # the statements of each class's `static` blocks
        stack = [(node, "") for node in code_children(root)]
        while stack:
            node, owner = stack.pop()
            if node.type == "import_declaration":
                self._import(re.findall(r"[\w$]+", text_of(node)))
            elif node.type == "method_declaration":
                name, kind = field_text(node, "name"), field_text(node, "type")
                self._methods[name] = kind if self._methods.get(name, kind) == kind else ""
            elif node.type in ("field_declaration", "constant_declaration"):
                for declarator in node.children_by_field_name("declarator"):
                    self._fields[owner, field_text(declarator, "name")] = declared(node, declarator)
                    self.unset += [] if fields(declarator, "value") else [(owner, node, declarator)]
            elif node.type == "static_initializer":
                self.initialisers[owner] += code_children(node.children[-1])
            elif node.type == "formal_parameter":  # of a record
                self._fields[owner, field_text(node, "name")] = declared(node, node)
            elif node.type.endswith(("_body", "_declarations")) or node.type == "formal_parameters":
                stack += ((child, owner) for child in code_children(node))
            elif node.type in CLASSES:
                inner = ".".join(filter(None, (owner, field_text(node, "name"))))
                self.classes.append((inner, node))
                stack += ((child, inner) for child in fields(node, "body", "parameters"))

    def _import(self, words: list[str]) -> None:
        if "static" in words[:2] and len(words) > 3:
            self.static_imports[words[-1]] = words[-2]
        if {"java", "javax"} & {*words[1:3]}:
            self._imported.update(word for word in words if word[0].isupper() and not word.endswith(_COLLECTIONS))

    def is_library(self, name: str) -> bool:
        return name in _LIBRARY or name in self._imported

    def field(self, owner: str, name: str) -> str:
        while owner and (owner, name) not in self._fields:
            owner = owner.rpartition(".")[0]
        return self._fields.get((owner, name), "")

    def result(self, method: str, whose: Term, receiver: str, arguments: Sequence[str]) -> str:
        if whose.kind == "self":
            return self._methods.get(method) or _RESULTS.get(method, "")
        if (whose.kind, whose.label) == ("module", "Math"):
            return promoted(arguments) if method in ("abs", "min", "max") else "long" if method == "round" else "double"
        return element(receiver) if method in ("get", "pop", "peek", "poll") else _RESULTS.get(method, "")


def declared(declaration: Node, declarator: Node) -> str:
    return field_text(declaration, "type") + field_text(declarator, "dimensions")


def plain(kind: str) -> str:
    """Without its package and type arguments."""
    return kind.partition("<")[0].rpartition(".")[2].strip()


def element(kind: str) -> str:
    """Of an array or a list, or a map's values."""
    if kind.endswith("[]"):
        return kind[:-2]
    last = re.search(r"[<,]\s*(\w+)>$", kind)
    return last[1] if last else ""


def promoted(kinds: Sequence[str]) -> str:
    """Of arithmetic on these."""
    if FRACTIONS.intersection(kinds):
        return "double"
    if not INTEGERS.issuperset(kinds):
        return ""
    return "long" if {"long", "Long"}.intersection(kinds) else "int"


def numeric(kind: str) -> str:
    """The primitive type of a number, or of an array of them."""
    name = kind.replace("[]", "").strip()
    return {"Integer": "int", "Character": "char"}.get(name, name.lower()) if name in INTEGERS | FRACTIONS else ""
