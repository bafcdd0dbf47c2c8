"""The work on one file: read it, parse it once, and compute all that is wanted of it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from clonelint.digests import digest_of
from clonelint.reading import UnreadableError, decode, language_of, read_bytes

if TYPE_CHECKING:
    from clonelint.parsing import Syntax

Compute = Callable[["Syntax"], bytes]

# A file that isn't checked has this kind of result and no other. It holds GENERATED, or why the file is unreadable.
REFUSAL = "refusal"
GENERATED = "generated"


class Job(NamedTuple):
    path: str  # absolute
    content: bytes | None  # given if it isn't the file's on disk
    computes: Mapping[str, Compute]  # by kind


class Outcome(NamedTuple):
    digest: str | None  # of the content that was read, which may be newer than what the caller saw
    results: dict[str, bytes]


def work(job: Job) -> Outcome:
    from clonelint.generated import is_generated
    from clonelint.limits import excess
    from clonelint.parsing import parse

    language, digest = language_of(job.path), None
    try:
        content = read_bytes(job.path) if job.content is None else job.content
        digest = digest_of(job.path, content)
        if is_generated(content, language):
            return Outcome(digest, {REFUSAL: GENERATED.encode()})
        syntax = parse(decode(content, language), language)
        if cause := excess(syntax):
            raise UnreadableError(cause)
        return Outcome(digest, {kind: compute(syntax) for kind, compute in job.computes.items()})
    except UnreadableError as error:
        return Outcome(digest, {REFUSAL: str(error).encode(errors="replace")})
    except Exception as error:
        error.add_note(f"while checking {job.path}")
        raise
