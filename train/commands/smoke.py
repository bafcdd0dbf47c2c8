"""`clonelint train smoke`."""

from pathlib import Path

import click

from clonelint.models.errors import ClonelintError
from clonelint.train.commands.options import out_option

_MARK = ".smoke"


@click.command("smoke")
@out_option
def command(out: Path) -> None:
    """Train every model on a little built-in data, to check the set-up.

    OUT gets a folder for the data, and one for each model. The models run, but are too weak to be of use.
    """
    from clonelint.train.clones import training
    from clonelint.train.data import smoke
    from clonelint.train.names import training as name_training
    from clonelint.train.names.misnomers import training as misnomer_training
    from clonelint.train.names.slips import smoke as slip_training
    from clonelint.train.progress import console
    from clonelint.train.published import recipe
    from clonelint.train.twins import training as twin_training

    trainers = {"names": name_training, "slips": slip_training, "misnomers": misnomer_training, "clones": training}
    trainers |= {"twins": twin_training, "published": recipe}
    for name in ("data", *trainers):
        if (out / name).exists() and not (out / "data" / _MARK).exists():
            raise ClonelintError(f"{out / name} is not from a smoke run, and would be lost: choose another --out")
    (out / "data").mkdir(parents=True, exist_ok=True)
    (out / "data" / _MARK).touch()
    smoke.write_data(out / "data")
    for name, trainer in trainers.items():
        trainer.train(out / "data", out / name, "smoke")
    console.print(f"Try: clonelint scan --name-model {out / 'names'} --clone-model {out / 'clones'}", soft_wrap=True)
