"""Files' digests, without reading a file that is known not to have changed."""

import hashlib
import os
import time
from array import array
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, filterfalse
from pathlib import Path

from clonelint.languages import NOTEBOOK, language_of
from clonelint.project.reading import UnreadableError
from clonelint.project.results.cache import Cache

# A file can change again within one tick of its file system's clock, so a recent one is read every time.
_SETTLED_AFTER_NS = 3 * 10**9
_END_OF_WORDS = b"\0\0"


def digest_of(path: str, content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32] + ("n" if path.endswith(NOTEBOOK) else language_of(path)[0])


def settled_before() -> int:
    """A status vouches for a file that is older than this. No program can set a ctime back, but Windows has none."""
    return 0 if os.name == "nt" else time.time_ns() - _SETTLED_AFTER_NS


def signature_of(status: os.stat_result, settled: int) -> int | None:
    """What changes whenever a file does. Unlike that of a string, the hash of numbers is the same in every run."""
    modified, changed = status.st_mtime_ns, status.st_ctime_ns
    if modified >= settled or changed >= settled:
        return None
    return hash((status.st_ino, status.st_size, modified, changed))


class Digests:
    """The cache keeps one entry a project, with each file's signature and digest as they were last seen."""

    def __init__(self, cache: Cache, root: Path, signatures: Mapping[str, int], read: Callable[[str], bytes]) -> None:
        self._cache, self._key = cache, b"the signatures, paths and digests of " + os.fsencode(root)
        self._signatures, self._read, self._is_saved = dict(signatures), read, True
        # Rows of numbers and of words read faster than JSON.
        words, _, numbers = cache.get([self._key]).get(self._key, b"").partition(_END_OF_WORDS)
        listed = iter(os.fsdecode(words).split("\0"))
        stored = zip(listed, listed, array("q", numbers), strict=False)
        self._digests: dict[str, str | None] = {
            path: digest for path, digest, signature in stored if signatures.get(path) == signature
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

    def of_all(self, paths: Iterable[str]) -> Mapping[str, str | None]:
        """Of these files, and of any others that were asked about."""
        for path in list(filterfalse(self._digests.__contains__, paths)):
            self.of(path)
        return self._digests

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
            known = {path: digest for path, digest in self._digests.items() if digest and path in self._signatures}
            words, numbers = "\0".join(chain(*known.items())), array("q", map(self._signatures.__getitem__, known))
            self._cache.put({self._key: os.fsencode(words) + _END_OF_WORDS + numbers.tobytes()})
            self._is_saved = True
