"""The terms of a file: hashes of its words, literals and small shapes, each at the node where it stands."""

import re
import zlib
from collections.abc import Iterable
from functools import partial
from itertools import compress, count, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.nodes import PLACEHOLDER, Nodes
from clonelint.models.memo import memo
from clonelint.models.syntax.tree import KIND_IDS, KINDS, Tree
from clonelint.models.words import WORD, split_name

CHANNELS = ("words", "identifiers", "literals", "comments", "shapes", "titles")
WORDS, IDENTIFIERS, LITERALS, COMMENTS, SHAPES, TITLES = range(len(CHANNELS))
CHANNEL_SHIFT = 29  # a term's top three bits are its channel

_LITERALS = KIND_IDS["number"], KIND_IDS["string"]
_IDENTIFIER = re.compile(r"[^\W\d]\w*")
_identifiers = memo(1 << 14)(_IDENTIFIER.findall)
_LICENSED = re.compile(r"licen[sc]ed? under")
_LONGEST_TEXT = 2000  # characters read of one string or comment
_WITHOUT_SIGNS = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_GOLDEN, _SHIFT, _FINISH = map(np.uint64, (0x9E3779B97F4A7C15, 29, 0xBF58476D1CE4E5B9))

Keys = NDArray[np.uint32]
Hashes = NDArray[np.uint64]


class Terms(NamedTuple):
    keys: Keys
    nodes: NDArray[np.int64]
    borrowed: NDArray[np.int64]  # 1 if it stays when the file renames all that it declares and loses its comments
    titled: NDArray[np.int64]  # for a term of a class's or function's name, that scope's number of nodes; else 0


def channels_of(keys: Keys) -> Keys:
    """A unit lists the words and identifiers in the names of its classes and functions again, TITLES channels up."""
    return np.asarray(np.minimum(keys >> CHANNEL_SHIFT, TITLES))


def terms_of(tree: Tree, nodes: Nodes) -> Terms:
    """Each token, type and comment gives a group of keys. These are bytes, which are quick to join."""
    declared, last = nodes.declared, len(tree.kinds) - 1
    places = list(compress(count(), tree.tokens))
    kinds, tokens = list(compress(tree.kinds, tree.tokens)), list(filter(None, tree.tokens))
    groups = [_READERS[kind](token) for kind, token in zip(kinds, tokens, strict=True)]
    borrowed = [token not in declared or kind in _LITERALS for kind, token in zip(kinds, tokens, strict=True)]
    scope_sizes = {scope.start: scope.stop - scope.start for scope in tree.scopes}
    titled = list(map(scope_sizes.get, places, repeat(0)))
    for what, text, node in tree.asides:
        if what != "comment":
            for identifier in _identifiers(text):
                groups.append(_identifier(identifier))
                places.append(node)
                borrowed.append(identifier not in declared)
        elif not _is_licence(text[:300].lower()):
            pieces = text[:_LONGEST_TEXT].encode(errors="replace").translate(_WITHOUT_SIGNS).split()
            groups.append(b"".join(map(_comment_words, pieces)))
            places.append(min(node, last))
            borrowed.append(False)
    titled += [0] * (len(places) - len(titled))
    shapes, shape_nodes = _shapes(nodes)
    keys = np.concatenate([np.frombuffer(b"".join(groups), "<u4"), shapes])
    sizes = np.fromiter(map(len, groups), np.int64, len(groups)) // 4
    columns = np.zeros((3, len(keys)), np.int64)
    for column, by_group in zip(columns, (places, borrowed, titled), strict=True):
        column[: len(keys) - len(shapes)] = np.array(by_group, np.int64).repeat(sizes)
    columns[0, len(keys) - len(shapes) :] = shape_nodes
    return Terms(keys, *columns)


def _is_licence(comment: str) -> bool:
    return "copyright" in comment or "spdx" in comment or ("licen" in comment and bool(_LICENSED.search(comment)))


def _key(channel: int, text: str) -> bytes:
    key = channel << CHANNEL_SHIFT | zlib.crc32(text.encode(errors="replace")) >> 32 - CHANNEL_SHIFT
    return key.to_bytes(4, "little")


def _word(channel: int, word: str) -> bytes:
    word = word.lower()
    return _key(channel, word.removesuffix("s") if len(word) > 3 else word)


_code_word, _comment_word = (memo(1 << 15)(partial(_word, channel)) for channel in (WORDS, COMMENTS))


@memo(1 << 16)
def _identifier(identifier: str) -> bytes:
    """Its words, and the whole of it. Java's `getName` is Python's `name`."""
    words = split_name(identifier)
    whole = words[1:] if len(words) > 1 and words[0] in ("get", "set") else words
    return b"".join(map(_code_word, words)) + _key(IDENTIFIERS, "".join(whole))


@memo(1 << 16)
def _comment_words(piece: bytes) -> bytes:
    return b"".join(map(_comment_word, WORD.findall(piece.decode())))


@memo(1 << 12)
def _string(text: str) -> bytes:
    """Its words, and the whole of it."""
    text = text[:_LONGEST_TEXT]
    words = WORD.findall(PLACEHOLDER.sub(" ", text))
    whole = _key(LITERALS, '"' + (" ".join(words) or text.strip()))
    return whole + b"".join([_word(LITERALS, word) if word.isdigit() else _code_word(word) for word in words])


@memo(1 << 12)
def _number(text: str) -> bytes:
    """By value: 0xFF, 255L and 255.0 are one number."""
    text = text[:64].lower().replace("_", "").removesuffix("l")
    try:
        value = float(int(text, 0) if text[:2] in ("0x", "0b", "0o") else text.rstrip("fdj"))
    except ValueError:
        return _key(LITERALS, text)
    return _key(LITERALS, f"{value:.12g}")


_READERS = [{"number": _number, "string": _string}.get(kind, _identifier) for kind in KINDS]


def _shapes(nodes: Nodes) -> tuple[Keys, NDArray[np.int64]]:
    """Subtrees to three depths, paths, neighbouring statements, and successive uses of a variable. None has a name."""
    parents, inner = nodes.parents, nodes.child_counts.nonzero()[0][1:]
    label, position = nodes.labels.astype(np.uint64), nodes.roles.astype(np.uint64)
    depths = [_mix(0, label)]
    for depth in (1, 2, 3):
        below = np.zeros(len(label), np.uint64)
        np.add.at(below, parents[1:], _mix(depth, depths[-1], position)[1:])
        depths.append(np.where(nodes.child_counts > 0, _mix(depth, label, below), depths[0]))
    shallow = depths[1]
    use = _mix(4, shallow[parents], position, position[parents])
    followers, reused = nodes.previous_sibling.nonzero()[0], nodes.previous_use.nonzero()[0]
    followers = followers[nodes.child_counts[followers] > 0]
    deep = np.bincount(parents[inner])[1:].nonzero()[0] + 1
    deeper = np.bincount(parents[deep])[1:].nonzero()[0] + 1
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
    mixed: Any = salt + 1
    for part in parts:
        mixed = part + mixed
        mixed *= _GOLDEN
        mixed ^= mixed >> _SHIFT
    return np.asarray(mixed * _FINISH)
