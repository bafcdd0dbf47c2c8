"""`clonelint train twins`."""

from pathlib import Path

import click

from clonelint.train.commands.options import data_option, out_option, preset_option


@click.command("twins")
@data_option
@out_option
@preset_option
def command(data: Path, out: Path, preset: str) -> None:
    """Fit the model that aligns the functions of twin files.

    clonelint reads it from models/weights/twins, so name that folder of a checkout as OUT to use it.
    """
    from clonelint.train.progress import console
    from clonelint.train.twins import training

    training.train(data, out, preset)
    console.print(f"Wrote {out}")
