"""A pair has two sides, each with a language. Whatever holds something for each side holds it in this order."""

from typing import NamedTuple

SIDES = ("java", "python")


class Files(NamedTuple):
    java: str
    python: str
