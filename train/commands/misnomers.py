"""`clonelint train misnomers`."""

from pathlib import Path

import click

from clonelint.train.commands.options import data_option, out_option, preset_option


@click.command("misnomers")
@data_option
@out_option
@preset_option
def command(data: Path, out: Path, preset: str) -> None:
    """Train the verb model, and fit the judges of wrong names on real renames and swapped words.

    clonelint reads them from models/weights/misnomers, so name that folder of a checkout as OUT to use them.
    """
    from clonelint.train.names.misnomers import training
    from clonelint.train.progress import console

    training.train(data, out, preset)
    console.print(f"Wrote {out}")
