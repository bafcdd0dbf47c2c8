"""`clonelint train slips`."""

from pathlib import Path

import click

from clonelint.train.commands.options import data_option, out_option, preset_option


@click.command("slips")
@data_option
@out_option
@preset_option
def command(data: Path, out: Path, preset: str) -> None:
    """Fit the judges of wrong words, on real fixes and planted slips.

    clonelint reads them from models/weights/slips, so name that folder of a checkout as OUT to use them.
    """
    from clonelint.train.names.slips import training
    from clonelint.train.progress import console

    training.train(data, out, preset)
    console.print(f"Wrote {out}")
