"""The work on some files: read each, parse it once, and compute all that is wanted of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from clonelint.languages import language_of
from clonelint.models.analysis import Source
from clonelint.models.errors import ClonelintError
from clonelint.project.reading import ForeignError, UnreadableError, code_of, is_generated, read_bytes
from clonelint.project.results.digests import digest_of

Recipe = tuple[Callable[[Source], Any], Callable[[Any], bytes]]  # how to compute a result, and how to encode it

# A file that isn't checked has a result under this key: GENERATED, FOREIGN, or why the file is unreadable.
REFUSAL = "refusal"
GENERATED = "generated"
FOREIGN = "not in Python"


class Job(NamedTuple):
    path: str  # absolute
    content: bytes | None  # given if it isn't the file's on disk
    recipes: Mapping[str, Recipe]  # by the analysis's key
    of_generated: bool = False


class Outcome(NamedTuple):
    digest: str | None  # of the content that was read, which may be newer than what the caller saw
    results: dict[str, bytes]


def work(jobs: Sequence[Job]) -> list[Outcome]:
    """One analysis at a time for all the files, so that its code and its weights stay in the processor's cache."""
    parsed = list(map(_parsed, jobs))
    for key in dict.fromkeys(key for job in jobs for key in job.recipes):
        for job, (outcome, source) in zip(jobs, parsed, strict=True):
            if source and key in job.recipes:
                compute, encode = job.recipes[key]
                with _naming(job):
                    outcome.results[key] = encode(compute(source))
    return [outcome for outcome, _ in parsed]


def _parsed(job: Job) -> tuple[Outcome, Source | None]:
    """An outcome that is still empty and the source, or else one that holds the refusal."""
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
            return Outcome(digest, {}), ParsedSource(syntax)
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
