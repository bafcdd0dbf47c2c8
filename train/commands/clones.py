"""`clonelint train clones`."""

from pathlib import Path

import click

from clonelint.train.commands.options import data_option, out_option, preset_option


@click.command("clones")
@data_option
@out_option
@preset_option
def command(data: Path, out: Path, preset: str) -> None:
    """Train and calibrate the default clone model.

    Scan with it by `clonelint scan --clone-model OUT`.
    """
    from clonelint.train.clones import training
    from clonelint.train.progress import console

    training.train(data, out, preset)
    console.print(f"Wrote {out}")
