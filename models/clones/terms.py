"""The terms of a file: hashes of its words, literals and small shapes, each at the node where it stands."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.nodes import PLACEHOLDER, Nodes
from clonelint.models.syntax.tree import KIND_IDS, Tree
from clonelint.models.words import WORD, split_name

CHANNELS = ("words", "identifiers", "literals", "comments", "shapes")
WORDS, IDENTIFIERS, LITERALS, COMMENTS, SHAPES = range(len(CHANNELS))
CHANNEL_SHIFT = 29  # a term's top three bits are its channel

_NUMBER, _STRING = KIND_IDS["number"], KIND_IDS["string"]
_IDENTIFIER = re.compile(r"[^\W\d]\w*")
_LICENCE = re.compile(r"copyright|licen[sc]ed? under|SPDX", re.IGNORECASE)
_LONGEST_TEXT = 2000  # characters read of one string or comment

Hashes = NDArray[np.uint64]


class Terms(NamedTuple):
    keys: NDArray[np.uint32]
    nodes: NDArray[np.int64]
    borrowed: NDArray[np.bool_]  # it would survive if the file renamed all that it declares and lost its comments
    titled: NDArray[np.int64]  # for a term of a class's or function's name, that scope's number of nodes; else 0


def terms_of(tree: Tree, nodes: Nodes) -> Terms:
    declared = nodes.declared
    groups: list[tuple[int, ...]] = []
    places: list[int] = []
    borrowed: list[bool] = []
    for node, (kind, token) in enumerate(zip(tree.kinds, tree.tokens, strict=True)):
        if token:
            is_literal = kind in (_NUMBER, _STRING)
            groups.append((_number if kind == _NUMBER else _string if is_literal else _identifier)(token))
            places.append(node)
            borrowed.append(is_literal or token not in declared)
    scope_sizes = {scope.start: scope.stop - scope.start for scope in tree.scopes}
    titled = [scope_sizes.get(node, 0) for node in places]
    for what, text, node in tree.asides:
        if what != "comment":
            for identifier in _IDENTIFIER.findall(text):
                groups.append(_identifier(identifier))
                places.append(node)
                borrowed.append(identifier not in declared)
        elif not _LICENCE.search(text, 0, 300):
            groups.append(tuple(map(_comment_word, WORD.findall(text, 0, _LONGEST_TEXT))))
            places.append(min(node, len(tree.kinds) - 1))
            borrowed.append(False)
    titled += [0] * (len(places) - len(titled))
    sizes = list(map(len, groups))
    shapes, shape_nodes = _shapes(nodes)
    return Terms(
        np.concatenate([np.array([key for group in groups for key in group], np.uint32), shapes]),
        np.concatenate([np.repeat(np.array(places, np.int64), sizes), shape_nodes]),
        np.concatenate([np.repeat(np.array(borrowed, bool), sizes), np.zeros(len(shapes), bool)]),
        np.concatenate([np.repeat(np.array(titled, np.int64), sizes), np.zeros(len(shapes), np.int64)]),
    )


def _key(channel: int, text: str) -> int:
    return channel << CHANNEL_SHIFT | zlib.crc32(text.encode(errors="replace")) >> 32 - CHANNEL_SHIFT


def _stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


@lru_cache(maxsize=1 << 16)
def _identifier(identifier: str) -> tuple[int, ...]:
    """Its words, and the whole of it. Java's `getName` is Python's `name`."""
    words = split_name(identifier)
    whole = words[1:] if len(words) > 1 and words[0] in ("get", "set") else words
    return *(_key(WORDS, _stem(word)) for word in words), _key(IDENTIFIERS, "".join(whole))


@lru_cache(maxsize=1 << 16)
def _comment_word(word: str) -> int:
    return _key(COMMENTS, _stem(word.lower()))


@lru_cache(maxsize=1 << 12)
def _string(text: str) -> tuple[int, ...]:
    """Its words, and the whole of it."""
    text = text[:_LONGEST_TEXT]
    words = WORD.findall(PLACEHOLDER.sub(" ", text))
    whole = _key(LITERALS, '"' + (" ".join(words) or text.strip()))
    return whole, *(_key(LITERALS if word.isdigit() else WORDS, _stem(word.lower())) for word in words)


@lru_cache(maxsize=1 << 12)
def _number(text: str) -> tuple[int, ...]:
    """By value: 0xFF, 255L and 255.0 are one number."""
    text = text[:64].lower().replace("_", "").removesuffix("l")
    try:
        value = float(int(text, 0) if text[:2] in ("0x", "0b", "0o") else text.rstrip("fdj"))
    except ValueError:
        return (_key(LITERALS, text),)
    return (_key(LITERALS, f"{value:.12g}"),)


def _shapes(nodes: Nodes) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """Subtrees to three depths, paths, neighbouring statements, and successive uses of a variable. None has a name."""
    parents, inner = nodes.parents, np.flatnonzero(nodes.child_counts)[1:]
    label, position = nodes.labels.astype(np.uint64), nodes.roles.astype(np.uint64)
    depths = [_mix(0, label)]
    for depth in (1, 2, 3):
        below = np.zeros(len(label), np.uint64)
        np.add.at(below, parents[1:], _mix(depth, depths[-1], position)[1:])
        depths.append(np.where(nodes.child_counts > 0, _mix(depth, label, below), depths[0]))
    shallow = depths[1]
    use = _mix(4, shallow[parents], position, position[parents])
    followers, reused = np.flatnonzero(nodes.previous_sibling), np.flatnonzero(nodes.previous_use)
    followers = followers[nodes.child_counts[followers] > 0]
    deep = inner[nodes.heights_above(1)[inner]]
    deeper = inner[nodes.heights_above(2)[inner]]
    found: Iterable[tuple[Hashes, NDArray[np.int64]]] = (
        (_mix(5, shallow, position)[inner], inner),
        (depths[2][deep], deep),
        (depths[3][deeper], deeper),
        (_mix(6, label, position, position[parents])[inner], inner),
        (_mix(7, shallow[followers], shallow[nodes.previous_sibling[followers]]), followers),
        (_mix(8, use[reused], use[nodes.previous_use[reused]]), reused),
    )
    hashes, places = map(np.concatenate, zip(*found, strict=True))
    return (hashes >> np.uint64(64 - CHANNEL_SHIFT)).astype(np.uint32) | np.uint32(SHAPES << CHANNEL_SHIFT), places


def _mix(salt: int, *parts: Hashes) -> Hashes:
    mixed = np.full(len(parts[0]), salt + 1, np.uint64)
    for part in parts:
        mixed = (mixed + part) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return mixed * np.uint64(0xBF58476D1CE4E5B9)
