"""The work on one file: read it, parse it once, and compute all that is wanted of it."""

from collections.abc import Callable, Mapping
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


def work(job: Job) -> Outcome:
    from clonelint.languages.limits import excess
    from clonelint.languages.source import ParsedSource
    from clonelint.languages.syntax import parse

    language, digest = language_of(job.path), None
    try:
        content = read_bytes(job.path) if job.content is None else job.content
        digest = digest_of(job.path, content)
        if not job.of_generated and is_generated(content, language):
            return Outcome(digest, {REFUSAL: GENERATED.encode()})
        syntax = parse(code_of(job.path, content), language)
        if cause := excess(syntax):
            raise UnreadableError(cause)
        source = ParsedSource(syntax)
        return Outcome(digest, {key: encode(compute(source)) for key, (compute, encode) in job.recipes.items()})
    except ForeignError:
        return Outcome(digest, {REFUSAL: FOREIGN.encode()})
    except UnreadableError as error:
        return Outcome(digest, {REFUSAL: str(error).encode(errors="replace")})
    except (ClonelintError, OSError):
        raise
    except Exception as error:
        raise RuntimeError(f"while checking {job.path}") from error
