"""`clonelint train published`."""

from pathlib import Path

import click

from clonelint.train.commands.options import data_option, out_option, preset_option


@click.command("published")
@data_option
@out_option
@preset_option
def command(data: Path, out: Path, preset: str) -> None:
    """Train CLCD-I as its paper describes it.

    That is InferCode, the Siamese network, and the three LSTM autoencoders that the paper compares it with.
    `clonelint train evaluate published` then prints the paper's tables, and `clonelint scan --clone-model` takes OUT.
    """
    from clonelint.train.progress import console
    from clonelint.train.published import recipe

    recipe.train(data, out, preset)
    console.print(f"Wrote {out}")
