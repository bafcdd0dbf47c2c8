"""What `suggest` prints."""

from rich.console import Console
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

from clonelint.advice import Advice
from clonelint.models.words import spell, split_name
from clonelint.reports.escaping import printable, printable_path
from clonelint.rules.names.epicure.lattice import covers
from clonelint.rules.names.epicure.patterns import Pattern, matches

_NAMES_SHOWN = 5
_LEAST_DRAWN = 0.02  # the probability of a pattern in the tree


def show(advice: Advice, path: str, line: str, with_lattice: bool) -> None:
    function, console = advice.function, Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    console.print(Text.assemble(f"{printable_path(path)}:{line}: ", (printable(function.symbol), "bold")))
    verdict = ("flagged", "bold red") if advice.flagged else ("not flagged", "green")
    console.print(Text.assemble("  ", verdict, ": ", printable(advice.reason)))
    table = Table.grid(padding=(0, 2))
    for heading, entries in (
        ("  patterns", [(pattern, advice.lattice[pattern]) for pattern in advice.selected]),
        ("  names", advice.names[:_NAMES_SHOWN]),
    ):
        for row, (pattern, probability) in enumerate(entries):
            fails = heading == "  patterns" and not matches(pattern, split_name(function.name))
            label = _label(advice, pattern, probability).append("  the name fails this" * fails, "yellow")
            table.add_row(Text("" if row else heading, "dim"), label)
    console.print(table)
    if with_lattice:
        for tree in _trees(advice):
            console.print(tree)
    console.print()


def _label(advice: Advice, pattern: Pattern, probability: float) -> Text:
    spelled = spell(pattern, advice.function.name, camel=advice.camel_case)
    return Text.assemble((f"{probability:6.1%}  ", "cyan"), printable(spelled))


def _trees(advice: Advice) -> list[Tree]:
    """A pattern may lie under several others. It is drawn once, under the first."""
    below = covers({pattern: share for pattern, share in advice.lattice.items() if share >= _LEAST_DRAWN})
    drawn: set[Pattern] = set()

    def tree_of(pattern: Pattern) -> Tree:
        drawn.add(pattern)
        tree = Tree(
            _label(advice, pattern, advice.lattice[pattern]).append("  selected" * (pattern in advice.selected), "bold")
        )
        for lower in below[pattern]:
            if lower not in drawn:
                tree.children.append(tree_of(lower))
        return tree

    covered = {lower for lowers in below.values() for lower in lowers}
    return [tree_of(pattern) for pattern in below if pattern not in covered]
