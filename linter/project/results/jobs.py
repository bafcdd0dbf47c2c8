"""The work on some files: read each, parse it once, and compute all that is wanted of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from clonelint.languages import language_of
from clonelint.models.analysis import Analysis, Source, View
from clonelint.models.errors import ClonelintError
from clonelint.project.reading import ForeignError, UnreadableError, code_of, is_generated, read_bytes
from clonelint.project.results.digests import digest_of

# A file that isn't checked has a result under this key: GENERATED, FOREIGN, or why the file is unreadable.
REFUSAL = "refusal"
GENERATED = "generated"
FOREIGN = "not in Python"


class Recipe(NamedTuple):
    """What a worker needs of an analysis."""

    compute: Callable[[Source], Any]
    encode: Callable[[Any], bytes]
    only_reads: View | None

    @staticmethod
    def of(analysis: Analysis[Any]) -> "Recipe":
        return Recipe(analysis.compute, analysis.codec.encode, analysis.only_reads)


class Job(NamedTuple):
    path: str  # absolute
    content: bytes | None  # given if it isn't the file's on disk
    recipes: Mapping[str, Recipe]  # by the analysis's key
    of_generated: bool = False


class Outcome(NamedTuple):
    digest: str | None  # of the content that was read, which may be newer than what the caller saw
    results: dict[str, bytes]


def work(jobs: Sequence[Job]) -> list[Outcome]:
    """In the order that keeps the most in the processor's cache.

    All that needs a syntax tree is done while that is fresh. Then each model runs on all the files in a row.
    """
    begun = list(map(_begun, jobs))
    for key in dict.fromkeys(key for job in jobs for key, recipe in job.recipes.items() if recipe.only_reads):
        for job, (outcome, source) in zip(jobs, begun, strict=True):
            if source and (recipe := job.recipes.get(key)):
                with _naming(job):
                    outcome.results[key] = recipe.encode(recipe.compute(source))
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
            for key, (compute, encode, only_reads) in job.recipes.items():
                if not only_reads:
                    results[key] = encode(compute(source))
            source.keep_only(filter(None, (recipe.only_reads for recipe in job.recipes.values())))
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
