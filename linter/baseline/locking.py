"""One writer of the baseline at a time, from reading it to writing it."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock

from clonelint.baseline import file, merging
from clonelint.models.errors import ClonelintError
from clonelint.project.results import cache
from clonelint.session import Session
from clonelint.settings.locating import BASELINE


@contextmanager
def locked(session: Session) -> Iterator[None]:
    """Inside, the session has the baseline as it is now, with any merge conflict resolved."""
    path, shown, folder = session.root / BASELINE, session.shown(BASELINE), session.root / cache.FOLDER
    if folder.is_symlink():
        raise ClonelintError(f"{session.shown(cache.FOLDER)} holds the baseline's lock, and can't be a link; delete it")
    cache.mark(folder)
    with FileLock(folder / "baseline.lock"):
        try:
            session.baseline = file.read(path, shown)
        except file.ConflictError as conflict:
            try:
                session.baseline = merging.resolved(path, shown)
            except ClonelintError as error:
                raise ClonelintError(f"{conflict.problem}, and {error}; restore it from version control") from error
            file.write(session.baseline, path)
        yield
