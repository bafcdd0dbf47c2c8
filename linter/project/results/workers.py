"""Worker processes.

multiprocessing won't do. Its fresh interpreters import from the current folder, where the scanned code could shadow
`pickle` or `signal`; they run the caller's main module again; and they outlive a parent that is killed. These
workers do none of that, and need no `fork`. Only our own processes write to the pipes that carry the pickles.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from clonelint.models.errors import ClonelintError
from clonelint.project.results.forks import end_with
from clonelint.project.results.jobs import Job, Outcome, work
from clonelint.project.results.threads import ONE_THREAD

R = TypeVar("R")

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def in_parallel(batches: Sequence[Sequence[Job]], count: int) -> Iterator[tuple[Job, Outcome]]:
    """The jobs with their outcomes, in the order that they finish. The workers end with the generator."""
    workers: list[subprocess.Popen[bytes]] = []
    idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def ask(batch: Sequence[Job]) -> Iterator[tuple[Job, Outcome]]:
        worker = idle.get()
        try:
            return zip(batch, _exchange(worker, partial(work, batch), (job.path for job in batch)), strict=True)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(count)
    try:
        for _ in range(count):
            workers.append(_start())
            idle.put(workers[-1])
        for done in as_completed([threads.submit(ask, batch) for batch in batches]):
            yield from done.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.kill()
        threads.shutdown()
        for worker in workers:
            with suppress(OSError), worker:  # closes its pipes and reaps it
                pass


def serve() -> None:
    """Answer calls until the parent closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()  # a batch makes many objects and few cycles
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a library which prints can't garble the answers
    end_with(os.getppid())
    while True:
        # On this thread: while another one reads the pipe, importing numpy would hang on Windows (numpy issue 24290).
        try:
            call: Callable[[], object] = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            os._exit(1)
        try:
            answer = call()
        except ClonelintError as error:
            answer = ClonelintError(str(error))
        except Exception:
            answer = RuntimeError(f"in a worker:\n{traceback.format_exc()}")
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except OSError:
            os._exit(0)
        gc.collect(0)


def _start() -> subprocess.Popen[bytes]:
    """In a process group of its own, so that Ctrl-C reaches the parent alone."""
    here = Path.cwd()
    search_path = [entry for entry in sys.path if Path(entry).absolute() != here]
    return subprocess.Popen(
        [sys.executable, *["-E"] * sys.flags.ignore_environment, "-c", _START, *search_path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | ONE_THREAD,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _exchange(worker: subprocess.Popen[bytes], call: Callable[[], R], files: Iterable[str]) -> R:
    assert worker.stdin and worker.stdout
    try:
        pickle.dump(call, worker.stdin)
        worker.stdin.flush()
        answer: R | Exception = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        named = ", ".join(files)
        raise ClonelintError(f"a worker died, perhaps for lack of memory, while checking one of {named}") from error
    if isinstance(answer, Exception):
        raise answer
    return answer
