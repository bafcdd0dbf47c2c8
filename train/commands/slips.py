"""`clonelint train slips`."""

from pathlib import Path

import click

from clonelint.train.commands.options import FOLDER, out_option, preset_option


@click.command("slips")
@click.option("--data", type=FOLDER, help="A folder from `clonelint train data`, whose own clones are read.")
@click.option("--clones", type=FOLDER, help="Read the git clones in this folder instead, named OWNER+NAME.")
@out_option
@preset_option
def command(data: Path | None, clones: Path | None, out: Path, preset: str) -> None:
    """Fit the screens and the judge of wrong words, on real fixes, alarms that were read, and planted slips.

    clonelint reads them from models/weights/slips, so name that folder of a checkout as OUT to use them.
    """
    from clonelint.train.names.slips import training
    from clonelint.train.names.slips.material import read_material
    from clonelint.train.progress import console
    from clonelint.train.runs import load_preset

    if not (clones := clones or (data and data / "clones")):
        raise click.UsageError("give --data or --clones")
    if not clones.is_dir():
        raise click.UsageError(f"{clones}: no clones here; give --clones, or run `clonelint train data --only fixes`")
    settings = load_preset(training.SlipSettings, "slips", preset)
    training.train(read_material(clones, settings.files), out, settings)
    console.print(f"Wrote {out}")
