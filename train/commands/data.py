"""`clonelint train data`."""

from pathlib import Path

import click

from clonelint.train.commands.options import FILE, FILE_OR_FOLDER, FOLDER, out_option

PARTS = ("corpus", "contest", "solutions", "suites", "fixes", "misnomers")


@click.command("data")
@out_option
@click.option("--clones", type=FOLDER, help="Read the git clones in this folder, named OWNER+NAME, and fetch nothing.")
@click.option("--manifest", type=FILE, help="A table of projects for the corpus, in place of the shipped one.")
@click.option(
    "--contest",
    "contest_source",
    type=FILE_OR_FOLDER,
    help="A CLCDSA checkout, or programs in JSONL (a file or a folder), in place of the pinned clone.",
)
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Build this part alone. May be repeated.")
def command(
    out: Path, clones: Path | None, manifest: Path | None, contest_source: Path | None, only: tuple[str, ...]
) -> None:
    """Build the data folder that training reads.

    Without --clones, each pinned commit is fetched from GitHub into OUT/clones. A run that was stopped goes on from
    where it was.
    """
    from clonelint.train.data import contest, corpus, fixes, misnomers, solutions, suites
    from clonelint.train.data.repositories import MANIFESTS, clone, read_manifest
    from clonelint.train.progress import console, progress

    parts = only or PARTS
    projects = read_manifest(manifest or MANIFESTS / "corpus.tsv") if "corpus" in parts else []
    sets = [
        module
        for part, module in zip(PARTS[1:], (contest, solutions, suites, fixes, misnomers), strict=True)
        if part in parts
    ]
    if contest_source and contest in sets:
        contest.convert(contest_source, out)
        sets.remove(contest)
    if clones is None:
        clones = out / "clones"
        for project in progress([*projects, *(project for module in sets for project in module.projects())], "Cloning"):
            clone(project, clones)
    for project in progress(projects, "Extracting the corpus"):
        corpus.extract(project, clones, out)
    for module in progress([one for one in sets if one is not fixes], "Extracting the other sets"):  # read in place
        module.extract(clones, out)
    console.print(f"Wrote {', '.join(parts)} to {out}")
