"""Files' digests, without reading a file that is known not to have changed."""

import hashlib
import os
import time
from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import Path

from clonelint.languages import NOTEBOOK, language_of
from clonelint.project.reading import UnreadableError
from clonelint.project.results.cache import Cache

# A file can change again within one tick of its file system's clock, so a recent one is read every time.
_SETTLED_AFTER_NS = 3 * 10**9


def digest_of(path: str, content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32] + ("n" if path.endswith(NOTEBOOK) else language_of(path)[0])


def settled_before() -> int:
    """A status vouches for a file that is older than this. No program can set a ctime back, but Windows has none."""
    return 0 if os.name == "nt" else time.time_ns() - _SETTLED_AFTER_NS


def signature_of(status: os.stat_result, settled: int) -> str | None:
    """What changes whenever a file does."""
    if status.st_mtime_ns >= settled or status.st_ctime_ns >= settled:
        return None
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


class Digests:
    """The cache keeps one entry a project, with each file's signature and digest as they were last seen."""

    def __init__(self, cache: Cache, root: Path, signatures: Mapping[str, str], read: Callable[[str], bytes]) -> None:
        self._cache, self._key = cache, b"each path, signature and digest of " + os.fsencode(root)
        self._signatures, self._read, self._is_saved = dict(signatures), read, True
        # In a row of words, which reads faster than JSON.
        words = iter(os.fsdecode(cache.get([self._key]).get(self._key, b"")).split("\0"))
        stored = zip(words, words, words, strict=False)
        self._digests: dict[str, str | None] = {
            path: digest for path, signature, digest in stored if signatures.get(path) == signature
        }

    def of(self, path: str) -> str | None:
        """None for a file that can't be read."""
        if path not in self._digests:
            try:
                self._digests[path] = digest_of(path, self._read(path))
                self._is_saved &= path not in self._signatures
            except UnreadableError:
                self._digests[path] = None
        return self._digests[path]

    def note(self, path: str, digest: str) -> None:
        """Of the content that was just read, which may be newer than what was seen before."""
        self._is_saved &= path in self._digests or path not in self._signatures
        if self._digests.setdefault(path, digest) != digest:
            self.forget(path)
            self._digests[path] = digest

    def forget(self, path: str) -> None:
        self._digests.pop(path, None)
        self._signatures.pop(path, None)

    def save(self) -> None:
        if not self._is_saved:
            known = [(p, self._signatures[p], d) for p, d in self._digests.items() if d and p in self._signatures]
            self._cache.put({self._key: os.fsencode("\0".join(chain(*known)))})
            self._is_saved = True
