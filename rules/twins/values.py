"""The numbers and strings that one twin holds and the other lacks."""

import re
from collections.abc import Sequence

from clonelint.models.twins.members import Profile, Value

# Where a format puts its values, since the other language may join the same text with `+`.
_PLACEHOLDER = re.compile(r"%(?:\(\w+\)|\d+\$)?[-+#0,]*\d*(?:\.\d+)?[sdrfxXegcbn]|\{\w*(?:![rsa])?(?::[^{}]*)?\}")
# Numbers that a token stands for, where the other language spells them out.
_IMPLIED = {
    "++": (1,),
    "--": (1, -1),
    "for": (0,),
    "range": (0, 1),
    "enumerate": (0, 1),
    "reversed": (0, 1, -1),
    "isEmpty": (0,),
    "(slice": (0,),
    "peek": (-1,),
    "getLast": (-1,),
}
_LAST_BY_LENGTH = re.compile(r"\b(?:size|length|len)\b.{0,30} - 0x1 ")
_LAST_BY_INDEX = re.compile(r"\(index .{0,60} -0x1 \)")


def differences(
    java: Profile, python: Profile, java_context: Sequence[Profile], python_context: Sequence[Profile]
) -> tuple[list[Value], list[Value]]:
    """A value isn't lacking if the twin gets it from its context: its overloads, constants and helpers."""
    if java.member.is_value and not java.member.code:  # an enum's constant, which Python must give some value
        return [], []
    return _lacking(java.values, [python, *python_context]), _lacking(python.values, [java, *java_context])


def _lacking(values: Sequence[Value], twin: Sequence[Profile]) -> list[Value]:
    here, code = {value.value for value in values}, twin[0].member.code
    there = {piece for profile in twin for value in profile.values for piece in _pieces(value)}
    there.update(number for token in code.split(" ") for number in _IMPLIED.get(token, ()))
    there.update(number for number, last in ((-1, _LAST_BY_LENGTH), (1, _LAST_BY_INDEX)) if last.search(code))
    # One side may look for a character in a string, and the other compare it with each in turn.
    there.update([c for piece in there if isinstance(piece, str) and here.issuperset(piece) for c in piece])
    lacking: dict[object, Value] = {}
    for value in values:
        is_spelled_out = isinstance(value.value, str) and there.issuperset(value.value)
        if not there.issuperset(_pieces(value)) and not is_spelled_out:
            lacking.setdefault(value.value, value)
    return list(lacking.values())


def _pieces(value: Value) -> list[int | float | str]:
    if not isinstance(value.value, str):
        return [value.value]
    # The blanks around a message's text differ with the way that each language prints.
    pieces: list[int | float | str] = [piece.strip() for piece in _PLACEHOLDER.split(value.value) if piece.strip()]
    return pieces or [value.value] * value.value.isspace()
