"""One file as the differ sees it, without the command line's cost."""

from types import SimpleNamespace

from clonelint.languages import LANGUAGES, language_of
from clonelint.languages.source import ParsedSource
from clonelint.languages.syntax import parse
from clonelint.rules.twins.normalise.loose.members import present_flows
from clonelint.rules.twins.normalise.program import Ref
from clonelint.rules.twins.sources import Sources


class Side:
    """Its function `f` has a twin, and nothing else has."""

    def __init__(self, path, text):
        source = ParsedSource(parse(text, language := language_of(path)))
        project = SimpleNamespace(
            reachable=[path],
            results=lambda analysis, paths: {path: analysis.compute(source)} if path in paths else {},
            prepare=lambda *_: None,
            exists=path.__eq__,
            once=lambda compute, *arguments: compute(*arguments),
            library=lambda name: LANGUAGES[name].library,
        )
        (self.function,) = (Ref(path, member.symbol) for member in source.members if member.name == "f")
        self.flows = present_flows(Sources(project), ("java", "python").index(language), self.function.__eq__)
        self.form = self.flows.program.resolved(self.function)
