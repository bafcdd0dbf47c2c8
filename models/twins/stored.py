"""The one word in which a baseline stores a member's source, or says where an upstream has it.

| Word | Holds |
| --- | --- |
| `3.DIGEST.DATA` | The source, compressed. |
| `3.DIGEST@COMMIT.TIME` | Of an upstream's member: the commit that its clone was at, and that commit's time. |
| `3.DIGEST` | No source: the code doesn't parse, or its upstream is in no repository. |
| `1.DIGEST.DATA` | The packed form that version 2 of the baseline stored. |

A digest covers what a fingerprint leaves out, such as types, modifiers and the imports that a member uses.
"""

import base64
import zlib
from typing import NamedTuple

REVISION = r"[0-9a-f]{12}\.[0-9]{1,12}"
PATTERN = rf"1\.[0-9a-f]{{8}}\.[-\w]+|3\.[0-9a-f]{{8}}(?:\.[-\w]+|@{REVISION})?"
LOST_DIGEST = "0" * 8  # of code that is known to have been altered, though not from what

# A word may unpack to this many times its length, so that a crafted one costs no more than its size.
_LARGEST_RATIO = 32


class Revision(NamedTuple):
    """A commit of an upstream."""

    commit: str  # abbreviated
    time: int  # in seconds since 1970: it tells a clone that lacks the commit whether it is behind

    def __str__(self) -> str:
        return f"{self.commit}.{self.time}"

    @classmethod
    def of(cls, written: str) -> "Revision | None":
        commit, _, time = written.partition(".")
        return cls(commit, int(time)) if time else None


def with_source(digest: str, source: str) -> str:
    if not source:
        return without_source(digest)
    content = source.encode()
    packed = zlib.compress(content, 9)
    if len(content) > _LARGEST_RATIO * len(packed):  # such as a table of zeros
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        packed = packer.compress(content) + packer.flush()
    return f"3.{digest}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def without_source(digest: str, revision: Revision | None = None) -> str:
    return f"3.{digest}@{revision}" if revision else f"3.{digest}"


def digest_in(word: str) -> str:
    return word[2:10] if word.startswith("3.") else ""


def revision_in(word: str) -> Revision | None:
    return Revision.of(word.partition("@")[2])


def source_in(word: str) -> str:
    """Empty if the word holds none, or is damaged."""
    if not word.startswith("3.") or word[10:11] != ".":
        return ""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(f"{word[11:]}=="), _LARGEST_RATIO * len(word))
        return content.decode() if unpacker.eof else ""
    except (ValueError, zlib.error):
        return ""
