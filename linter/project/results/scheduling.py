"""Running jobs here, or in other processes if there is enough work to pay for starting them."""

from collections.abc import Generator, Sequence

from clonelint.project.results.jobs import Job, Outcome, work

# In bytes of source. A worker takes about as long to start as it needs for the first of these.
BYTES_A_WORKER = 300_000
BYTES_A_FORK = 100_000
_MOST_BYTES_FORKED = 1_500_000
_BYTES_A_BATCH = 1_000_000
_BYTES_A_FILE = 500  # what a file costs before its first byte
_FILES_A_WORKER = 4
_BATCHES_A_PROCESS = 16  # a file that is more than one such share of the work counts as large


def forks_for(sizes: Sequence[int]) -> int:
    """How many processes a brief run is worth. A long one needs workers, which hand in results as they go."""
    cost = sum(sizes) + _BYTES_A_FILE * len(sizes)
    return min(cost // BYTES_A_FORK, len(sizes)) if cost <= _MOST_BYTES_FORKED else 0


def run(jobs: Sequence[Job], sizes: Sequence[int], most_workers: int) -> Generator[tuple[Job, Outcome], None, None]:
    batches, cost = batched(jobs, sizes, most_workers), sum(sizes) + _BYTES_A_FILE * len(sizes)
    count = min(most_workers, cost // BYTES_A_WORKER, len(jobs) // _FILES_A_WORKER)
    if count < 2:
        for batch in batches:
            yield from zip(batch, work(batch), strict=True)
    else:
        from clonelint.project.results.workers import in_parallel

        yield from in_parallel(batches, count)


def batched(jobs: Sequence[Job], sizes: Sequence[int], processes: int) -> list[list[Job]]:
    """Large files go first and the last batches shrink, so that all processes end together.

    The other files keep their order, since neighbours share words.
    """
    costs = [size + _BYTES_A_FILE for size in sizes]
    batches: list[list[Job]] = []
    room, left = 0, sum(costs)
    large = min(_BYTES_A_BATCH, left // (_BATCHES_A_PROCESS * processes)) or 1
    for cost, job in sorted(zip(costs, jobs, strict=True), key=lambda pair: -(pair[0] // large)):
        if room <= 0:
            batches.append([])
            room = min(_BYTES_A_BATCH, left // (2 * processes))
        batches[-1].append(job)
        room, left = room - cost, left - cost
    return batches
