"""What any name model is shown of a function: all that surrounds its name, and never the name itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from clonelint.models.syntax.outline import Function, LanguageName, Module
from clonelint.models.words import split_name

_HEAD, _TAIL = 1200, 400  # characters kept from the two ends of a long body
_DOC_MARKUP = re.compile(r"^[rRuU]?[\"']+|\{@\w+|</?\w+>|[/*\"`]+")


class Context(NamedTuple):
    """Layout is normalised, so that tabs or a new line length change no prediction."""

    language: LanguageName
    signature: str  # with source.MASK for the name
    body: str
    doc: str = ""
    owner: str = ""  # the innermost class, then its bases
    before: str = ""  # the names of the functions next to it in its class
    after: str = ""
    verbs: str = ""  # the first words of the file's other function names, commonest first
    depths: str = ""  # a digit for each line of a Python body: how far it is indented. Empty for one line.

    def code_only(self) -> "Context":
        """Without the hints that stay put when a body is pasted."""
        return self.without_siblings()._replace(doc="")

    def without_siblings(self) -> "Context":
        return self._replace(before="", after="", verbs="")

    def without_body(self) -> "Context":
        return self._replace(body="")

    def indented_body(self) -> str:
        """As it stands under a `def`."""
        lines = self.body.split("\n")
        depths = self.depths if len(self.depths) == len(lines) else "0" * len(lines)
        return "\n".join("    " * (int(depth) + 1) + line for depth, line in zip(depths, lines, strict=True))

    def is_camel_case(self) -> bool:
        """Whether names are written so here: as its neighbours show, or else as the language has it."""
        neighbours = f"{self.before.strip('_')} {self.after.strip('_')}"
        return "_" not in neighbours and (self.language == "java" or neighbours != neighbours.lower())


def contexts_of(module: Module) -> list[Context]:
    """One for each of the module's functions, in order."""
    return list(map(context_maker(module), module.functions))


def context_maker(module: Module) -> Callable[[Function], Context]:
    owners = {c.name: " ".join([c.name.rpartition(".")[2], *c.bases[:2]]) for c in module.classes}
    siblings: defaultdict[str, dict[str, None]] = defaultdict(dict)  # overloads count once, or they would tell
    for function in module.functions:
        if not function.constructor:
            siblings[function.owner][function.name] = None
    neighbours = {
        (owner, name): (before, after)
        for owner, names in siblings.items()
        for before, name, after in zip(["", *names], names, [*list(names)[1:], ""], strict=False)
    }
    first_words = Counter(word for names in siblings.values() for name in names for word in split_name(name)[:1])
    common = first_words.most_common(6)

    def context(function: Function) -> Context:
        own, body = split_name(function.name)[:1], tidy_body(function.body, module.language)
        others = sorted((-count + ((word,) == own), word) for word, count in common)
        return Context(
            module.language,
            " ".join(function.signature.split()),
            body,
            " ".join(_DOC_MARKUP.sub(" ", function.doc).split()[:24])[:300],
            owners.get(function.owner, ""),
            *neighbours.get((function.owner, function.name), ("", "")),
            verbs=" ".join([word for count, word in others if count][:4]),
            depths=_depths(function.body, body) if "\n" in body and module.language == "python" else "",
        )

    return context


def tidy_body(body: str, language: LanguageName) -> str:
    lines = (" ".join(line.split()) for line in body.split("\n"))
    text = ("\n" if language == "python" else " ").join(filter(None, lines))
    return text if len(text) <= _HEAD + _TAIL else f"{text[:_HEAD]}\n{text[-_TAIL:]}"


def _depths(body: str, tidy: str) -> str:
    """The body starts at its first statement, so that line's indentation has to be inferred from the others."""
    first, *rest = filter(str.strip, body.expandtabs().split("\n"))
    widths = [len(line) - len(line.lstrip()) for line in rest]
    margins, depths = widths[:1], "0"
    if widths and first.rstrip().endswith((":", "(", "[", "{", ",", "\\")):
        margins = [next((width for width in widths if width < widths[0]), -1)]
    for width in widths:
        while len(margins) > 1 and width < margins[-1]:
            margins.pop()
        if width > margins[-1]:
            margins.append(width)
        depths += str(min(len(margins) - 1, 9))
    if len(tidy) <= _HEAD + _TAIL:
        return depths
    return depths[: tidy.count("\n", 0, _HEAD) + 1] + depths[-tidy.count("\n", _HEAD) :]
