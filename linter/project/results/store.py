"""Each file's results: from memory, from the cache, or else computed."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import accumulate, chain, filterfalse, pairwise, starmap
from pathlib import Path
from typing import Any, TypeVar

from clonelint.models.analysis import Analysis, Codec, Excerpt, Need, as_json
from clonelint.models.folders import parts_of, stamp_of
from clonelint.project.discovery import Found
from clonelint.project.reading import read_bytes
from clonelint.project.results import scheduling
from clonelint.project.results.cache import Cache
from clonelint.project.results.digests import Digests, digest_of, settled_before, signature_of
from clonelint.project.results.jobs import FOREIGN, GENERATED, REFUSAL, Job, Outcome, Recipe, work
from clonelint.project.results.stamps import linter_stamp
from clonelint.project.results.threads import ONE_THREAD
from clonelint.project.upstreams import Roots

T = TypeVar("T")
R = TypeVar("R")
# Passes the finished jobs through, given their number.
Progress = Callable[[Iterator[tuple[Job, Outcome]], int], Iterable[tuple[Job, Outcome]]]

_RESULTS_A_WRITE = 1000  # so that a run which is killed keeps most of its work
_STALE_SHARE = 0.03  # of a project's excerpts, before their one entry is written anew


class Store:
    def __init__(
        self,
        roots: Roots,
        found: Found,
        buffers: Mapping[str, bytes],
        cache: Cache,
        jobs: int,
        progress: Progress | None,
    ) -> None:
        """`buffers` stand in for files. Their results never go to the cache."""
        self._root, self._absolute, self._sizes, self._buffers = roots.root, roots.absolute, found.sizes, buffers
        self._cache, self._jobs, self._progress = cache, jobs, progress
        self._digests = Digests(cache, roots.root, found.signatures, lambda path: read_bytes(self._absolute(path)))
        self._stored: dict[str, dict[str, bytes]] = defaultdict(dict)  # by the analysis's key, then by path
        self._values: dict[str, dict[str, Any]] = defaultdict(dict)  # those that were decoded
        self._expected: dict[str, Callable[[], bytes | None]] = {}  # entries of excerpts that are being read

    def results(self, analysis: Analysis[T], paths: Iterable[str]) -> dict[str, T]:
        paths, stored, values = list(paths), self._stored[analysis.key], self._values[analysis.key]
        if unknown := [path for path in paths if path not in values]:
            self.prepare([Need(analysis, unknown)])
            values.update((path, analysis.codec.decode(stored[path])) for path in unknown if path in stored)
        return {path: values[path] for path in paths if path in values}

    def expect_excerpts(self, analysis: Analysis[T]) -> None:
        if (name := _excerpts_of(analysis)) not in self._values and name not in self._expected:
            self._expected[name] = self._cache.later(self._project_key(name))

    def excerpts(self, analysis: Analysis[T], part: Callable[[T], bytes], paths: list[str]) -> dict[str, Excerpt]:
        """The entry goes by the files' digests, so an edit costs a look at that file's own result, and no write."""
        self.expect_excerpts(analysis)
        name = _excerpts_of(analysis)
        key, known = self._project_key(name), self._values[name]
        if name in self._expected and (entry := self._expected.pop(name)()):
            digests, sizes = json.loads(entry[: (start := entry.index(b"\n") + 1)])
            spans = starmap(slice, pairwise(accumulate(sizes, initial=start)))
            kept = dict(zip(digests, map(memoryview(entry).__getitem__, spans), strict=True))
            known |= {path: kept[one] for path, one in self._digests.of_all(self._sizes).items() if one in kept}
            for path in self._buffers:
                known.pop(path, None)
            self._digests.save()
        missing = list(filterfalse(known.__contains__, paths))
        added = {path: part(result) for path, result in self.results(analysis, missing).items()}
        known |= added
        if self._cache and len(added) > _STALE_SHARE * len(known):
            saved = {self._digests.of(path): one for path, one in known.items() if path not in self._buffers}
            listed = json.dumps([list(saved), list(map(len, saved.values()))]).encode()
            self._cache.put({key: b"".join([listed, b"\n", *saved.values()])})
        return {path: known[path] for path in paths if path in known}

    def prepare(self, needs: Iterable[Need]) -> None:
        """With one parse of each file for them all."""
        needs = sorted((need._replace(paths=list(need.paths)) for need in needs), key=lambda need: need.in_passing)
        for of_generated in (False, True):
            missing: dict[str, dict[str, Recipe]] = defaultdict(dict)
            for analysis, paths, in_passing in _in_turn(needs, of_generated):
                if in_passing and not missing:
                    break
                for path in self._recall(analysis.key, missing.keys() & set(paths) if in_passing else paths):
                    missing[path][analysis.key] = analysis.compute, analysis.codec.encode
            self._recall(REFUSAL, missing)
            passing = (None, GENERATED) if of_generated else (None,)
            self._compute(
                {path: missing[path] for path in sorted(missing) if self.refusal(path) in passing}, of_generated
            )

    def remembered(
        self, name: str, paths: Sequence[str], given: object, compute: Callable[[], T], codec: Codec[T]
    ) -> T:
        """The cache holds only the last. A run with unsaved buffers neither asks for it nor replaces it."""
        if not self._cache or self._buffers:
            return compute()
        key, before = self._project_key(name), list(map(self._digests.of, paths))
        stamp = hashlib.sha256(json.dumps([given, paths, before]).encode()).digest()
        self._digests.save()
        if (stored := self._cache.get([key]).get(key, b"")).startswith(stamp):
            return codec.decode(stored.removeprefix(stamp))
        result = compute()
        if before == list(map(self._digests.of, paths)):  # or a file changed meanwhile
            self._cache.put({key: stamp + codec.encode(result)})
        return result

    def stamp(self, model: Path | str) -> str:
        """As `stamp_of`, without reading a model whose files are known not to have changed."""
        if isinstance(model, Path):
            settled = settled_before()
            signatures = [(part.name, signature_of(part.stat(), settled)) for part in parts_of(model)]
            if all(signature for _, signature in signatures):
                return self.remembered(f"stamp {str(model)!a}", (), signatures, lambda: stamp_of(model), as_json(str))
        return stamp_of(model)

    def aside(self, compute: Callable[[], T]) -> AbstractContextManager[Callable[[], T]]:
        """It yields a function that gives the result, which another core has computed meanwhile if it could."""
        from clonelint.project.results import forks

        return forks.aside(compute) if self._readied_to_fork() else nullcontext(compute)

    def shared(self, work: Callable[[T], R], tasks: Sequence[T], most_processes: int) -> list[R]:
        """Each task's result, from as many cores as can be used. `work` must leave nothing else that matters."""
        from clonelint.project.results import forks

        count = min(self._jobs, len(tasks), most_processes)
        return forks.shared(work, tasks, count) if count > 1 and self._readied_to_fork() else list(map(work, tasks))

    def _readied_to_fork(self) -> bool:
        from clonelint.project.results.forks import can_fork

        self._cache.disconnect()
        return self._jobs > 1 and can_fork()

    @property
    def is_cold(self) -> bool:
        return self._cache.is_empty()

    def of_version(self, analysis: Analysis[T], path: str, content: bytes) -> T | None:
        """For what a file once held. None if that can't be read."""
        key = _prefix(analysis.key) + digest_of(path, content).encode()
        if (stored := self._cache.get([key]).get(key)) is None:
            recipes = {analysis.key: (analysis.compute, analysis.codec.encode)}
            (outcome,) = work([Job(path, content, recipes, analysis.of_generated)])
            if (stored := outcome.results.get(analysis.key)) is None:
                return None
            self._cache.put({key: stored})
        return analysis.codec.decode(stored)

    def refusal(self, path: str) -> str | None:
        """GENERATED, FOREIGN, or why the file is unreadable."""
        return self._stored[REFUSAL].get(path, b"").decode() or None

    def forget(self, path: str) -> None:
        self._digests.forget(path)
        for known in (*self._stored.values(), *self._values.values()):
            known.pop(path, None)

    def take_over(self, former: "Store", paths: Container[str]) -> None:
        for own, known in ((self._stored, former._stored), (self._values, former._values)):
            for key, results in known.items():
                own[key].update((path, result) for path, result in results.items() if path in paths)

    @property
    def generated(self) -> set[str]:
        """As far as results were asked for."""
        return {path for path, cause in self._stored[REFUSAL].items() if cause.decode() == GENERATED}

    @property
    def unreadable(self) -> dict[str, str]:
        """Likewise, with the causes."""
        causes = ((path, cause.decode()) for path, cause in self._stored[REFUSAL].items())
        return {path: cause for path, cause in causes if cause not in (GENERATED, FOREIGN)}

    def _project_key(self, name: str) -> bytes:
        return _prefix(name) + os.fsencode(self._root)

    def _recall(self, key: str, paths: Iterable[str]) -> list[str]:
        """Take what the cache has, and return the paths that are left."""
        stored = self._stored[key]
        paths = [path for path in paths if path not in stored]
        if paths and not self._cache.is_empty():  # or else only the workers need to read the files
            prefix, saved = _prefix(key), (path for path in paths if path not in self._buffers)
            keys = {path: prefix + digest.encode() for path in saved if (digest := self._digests.of(path))}
            self._digests.save()
            found = self._cache.get(list(keys.values()))
            stored.update((path, found[key]) for path, key in keys.items() if key in found)
        return [path for path in paths if path not in stored]

    def _compute(self, missing: Mapping[str, Mapping[str, Recipe]], of_generated: bool) -> None:
        if not missing:
            return
        paths = {self._absolute(path): path for path in missing}
        jobs = [Job(absolute, self._buffers.get(path), missing[path], of_generated) for absolute, path in paths.items()]
        unsaved: dict[bytes, bytes] = {}
        with closing(self._finished(jobs, [self._sizes.get(path, 0) for path in missing])) as finished:
            for job, (digest, results) in finished:
                for key, result in results.items():
                    self._stored[key][paths[job.path]] = result
                    if digest and self._cache and job.content is None:
                        self._digests.note(paths[job.path], digest)
                        unsaved[_prefix(key) + digest.encode()] = result
                if len(unsaved) >= _RESULTS_A_WRITE:
                    self._cache.put(unsaved)
                    unsaved = {}
        self._cache.put(unsaved)
        self._digests.save()

    def _finished(self, jobs: Sequence[Job], sizes: Sequence[int]) -> Generator[tuple[Job, Outcome], None, None]:
        count = min(self._jobs, scheduling.forks_for(sizes))
        if count > 1 and ONE_THREAD.items() <= os.environ.items() and self._readied_to_fork():
            batches = scheduling.batched(jobs, sizes, count)
            yield from zip(chain(*batches), chain(*self.shared(work, batches, count)), strict=True)
            return
        with closing(scheduling.run(jobs, sizes, self._jobs)) as finished:
            yield from self._progress(finished, len(jobs)) if self._progress else finished


def _in_turn(needs: Sequence[Need], of_generated: bool) -> list[Need]:
    """The needs of one of `prepare`'s two rounds. Those of the second are also met in passing in the first."""
    own = [need for need in needs if need.analysis.of_generated == of_generated]
    later = [need._replace(in_passing=True) for need in needs if need.analysis.of_generated > of_generated]
    return [*own, *later]


def _excerpts_of(analysis: Analysis[Any]) -> str:
    return f"excerpts of {analysis.key}"


def _prefix(key: str) -> bytes:
    return hashlib.sha256(linter_stamp() + key.encode()).digest()[:8]
