"""Conditions over a function's tests, as a binary decision diagram: two that mean the same are the same number.

So nested `if`s and an `and`, an early return and an `else`, or a negation and swapped branches need no rule each.
"""

from collections.abc import Callable

Condition = int
NEVER, ALWAYS = 0, 1

_MOST_RESULTS = 200_000


class TooLargeError(Exception):
    """The code is past one of the differ's limits."""


class Conditions:
    def __init__(self) -> None:
        # The latest test that a condition depends on, and what is left of it if that fails and if it holds.
        self.nodes: list[tuple[int, Condition, Condition]] = [(-1, NEVER, NEVER), (-1, ALWAYS, ALWAYS)]
        self._numbers: dict[tuple[int, Condition, Condition], Condition] = {}
        self._results: dict[tuple[Condition, Condition, Condition], Condition] = {}

    def test(self, number: int) -> Condition:
        return self._node(number, NEVER, ALWAYS)

    def both(self, one: Condition, other: Condition) -> Condition:
        return self.choice(one, other, NEVER)

    def either(self, one: Condition, other: Condition) -> Condition:
        return self.choice(one, ALWAYS, other)

    def unless(self, one: Condition, other: Condition) -> Condition:
        return self.choice(other, NEVER, one)

    def opposite(self, one: Condition) -> Condition:
        return self.choice(one, NEVER, ALWAYS)

    def choice(self, when: Condition, then: Condition, otherwise: Condition) -> Condition:
        if when <= ALWAYS or then == otherwise:
            return then if when else otherwise
        if (then, otherwise) == (ALWAYS, NEVER):
            return when
        if (key := (when, then, otherwise)) not in self._results:
            if len(self._results) > _MOST_RESULTS:
                raise TooLargeError
            nodes = [self.nodes[one] for one in key]
            latest = max(nodes)[0]
            fails, holds = (
                [n[at] if n[0] == latest else one for n, one in zip(nodes, key, strict=True)] for at in (1, 2)
            )
            self._results[key] = self._node(latest, self.choice(*fails), self.choice(*holds))
        return self._results[key]

    def tests(self, *conditions: Condition) -> set[int]:
        """Those that they depend on."""
        seen, stack = {NEVER, ALWAYS}, list(conditions)
        while stack:
            if (one := stack.pop()) not in seen:
                seen.add(one)
                stack += self.nodes[one][1:]
        return {self.nodes[one][0] for one in seen} - {-1}

    def translator(self, join: Callable[[int, Condition, Condition], Condition]) -> Callable[[Condition], Condition]:
        """Into another diagram. `join` gets a test with the translations of what is left if it holds and if not."""
        known = {NEVER: NEVER, ALWAYS: ALWAYS}

        def translated(one: Condition) -> Condition:
            if one not in known:
                test, fails, holds = self.nodes[one]
                known[one] = join(test, translated(holds), translated(fails))
            return known[one]

        return translated

    def _node(self, test: int, fails: Condition, holds: Condition) -> Condition:
        if fails == holds:
            return fails
        if (node := (test, fails, holds)) not in self._numbers:
            self._numbers[node] = len(self.nodes)
            self.nodes.append(node)
        return self._numbers[node]
