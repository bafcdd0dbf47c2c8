"""The work on some files: read each, parse it once, and compute all that is wanted of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from clonelint.languages import language_of
from clonelint.models.analysis import Batched, Source
from clonelint.models.errors import ClonelintError
from clonelint.models.memo import forget_words
from clonelint.project.reading import ForeignError, UnreadableError, code_of, is_generated, read_bytes
from clonelint.project.results.digests import digest_of

Recipe = tuple[Callable[[Source], Any] | Batched[Any], Callable[[Any], bytes]]  # an analysis's `compute` and `encode`

# A file that isn't checked has a result under this key: GENERATED, FOREIGN, or why the file is unreadable.
REFUSAL = "refusal"
GENERATED = "generated"
FOREIGN = "not in Python"

_MOST_WORDS = 200_000  # that a process remembers, which is about 100 MB


class Job(NamedTuple):
    path: str  # absolute
    content: bytes | None  # given if it isn't the file's on disk
    recipes: Mapping[str, Recipe]  # by the analysis's key
    of_generated: bool = False


class Outcome(NamedTuple):
    digest: str | None  # of the content that was read, which may be newer than what the caller saw
    results: dict[str, bytes]


def work(jobs: Sequence[Job]) -> list[Outcome]:
    """Each syntax tree is used and freed while it is in the processor's cache. The batched analyses follow."""
    forget_words(beyond=_MOST_WORDS)
    begun = list(map(_begun, jobs))
    for key, (batched, encode) in {key: recipe for job in jobs for key, recipe in job.recipes.items()}.items():
        if isinstance(batched, Batched):
            chosen = [(job, *one) for job, one in zip(jobs, begun, strict=True) if key in job.recipes]
            parsed = [(job, outcome, source) for job, outcome, source in chosen if source]
            try:
                results = batched.compute([source for *_, source in parsed])
            except Exception:
                for job, _, source in parsed:  # to tell which file it was
                    with _naming(job):
                        batched.compute([source])
                raise
            for (_, outcome, _), result in zip(parsed, results, strict=True):
                outcome.results[key] = encode(result)
    return [outcome for outcome, _ in begun]


def _begun(job: Job) -> tuple[Outcome, Source | None]:
    """An outcome with the first results and the source, or else one that holds the refusal."""
    from clonelint.languages.limits import excess
    from clonelint.languages.source import ParsedSource
    from clonelint.languages.syntax import parse

    language, digest = language_of(job.path), None
    try:
        with _naming(job):
            content = read_bytes(job.path) if job.content is None else job.content
            digest = digest_of(job.path, content)
            if not job.of_generated and is_generated(content, language):
                return Outcome(digest, {REFUSAL: GENERATED.encode()}), None
            syntax = parse(code_of(job.path, content), language)
            if cause := excess(syntax):
                raise UnreadableError(cause)
            source, results = ParsedSource(syntax), {}
            for key, (compute, encode) in job.recipes.items():
                if not isinstance(compute, Batched):
                    results[key] = encode(compute(source))
            source.keep_only(compute.view for compute, _ in job.recipes.values() if isinstance(compute, Batched))
            return Outcome(digest, results), source
    except ForeignError:
        return Outcome(digest, {REFUSAL: FOREIGN.encode()}), None
    except UnreadableError as error:
        return Outcome(digest, {REFUSAL: str(error).encode(errors="replace")}), None


@contextmanager
def _naming(job: Job) -> Iterator[None]:
    """A fault of ours says which file brought it out."""
    try:
        yield
    except (ClonelintError, OSError):
        raise
    except Exception as error:
        raise RuntimeError(f"while checking {job.path}") from error
