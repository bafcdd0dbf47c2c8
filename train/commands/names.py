"""`clonelint train names`."""

from pathlib import Path

import click

from clonelint.models.folders import SHIPPED_NAME_MODEL
from clonelint.train.commands.options import FOLDER, out_option, preset_option


@click.command("names")
@click.option(
    "--data", type=FOLDER, help="A folder that `clonelint train data` wrote. With --from, it only calibrates."
)
@click.option("--from", "repository", type=FOLDER, metavar="REPOSITORY", help="Fine-tune on the code in this folder.")
@click.option("--base", type=FOLDER, help="The model that --from starts with.  [default: the shipped one]")
@out_option
@preset_option
def command(data: Path | None, repository: Path | None, base: Path | None, out: Path, preset: str) -> None:
    """Train and calibrate the default name model, or fine-tune it on your own code.

    Scan with it by `clonelint scan --name-model OUT`.
    """
    if base and not repository:
        raise click.UsageError("--base needs --from.")
    from clonelint.train.names import training
    from clonelint.train.progress import console

    if repository:
        training.fine_tune(base or SHIPPED_NAME_MODEL, repository, out, preset, data)
    elif data:
        training.train(data, out, preset)
    else:
        raise click.UsageError("Give --data to train from scratch, or --from to fine-tune.")
    console.print(f"Wrote {out}")
