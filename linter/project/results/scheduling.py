"""Running jobs here, or in workers if there is enough work to pay for starting them."""

from collections.abc import Generator, Sequence

from clonelint.project.results.jobs import Job, Outcome, work

# In bytes of source. A worker takes about as long to start as it needs for the first of these.
BYTES_A_WORKER = 300_000
_BYTES_A_BATCH = 1_000_000
_BYTES_A_FILE = 500  # what a file costs before its first byte
_FILES_A_WORKER = 4


def run(jobs: Sequence[Job], sizes: Sequence[int], most_workers: int) -> Generator[tuple[Job, Outcome], None, None]:
    costs = [size + _BYTES_A_FILE for size in sizes]
    batches: list[list[Job]] = []
    room, left = 0, sum(costs)
    # Large files go first and the last batches shrink, so that all workers end together. The other files keep their
    # order, since neighbours share words.
    for cost, job in sorted(zip(costs, jobs, strict=True), key=lambda pair: -(pair[0] // _BYTES_A_BATCH)):
        if room <= 0:
            batches.append([])
            room = min(_BYTES_A_BATCH, left // (2 * most_workers))
        batches[-1].append(job)
        room, left = room - cost, left - cost
    count = min(most_workers, sum(costs) // BYTES_A_WORKER, len(jobs) // _FILES_A_WORKER)
    if count < 2:
        for batch in batches:
            yield from zip(batch, work(batch), strict=True)
    else:
        from clonelint.project.results.workers import in_parallel

        yield from in_parallel(batches, count)
