"""`clonelint train calibrate`."""

from pathlib import Path

import click

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, THRESHOLDS, read_part
from clonelint.train.commands.options import FOLDER, data_option


@click.command("calibrate")
@click.argument("model", type=FOLDER)
@data_option
def command(model: Path, data: Path) -> None:
    """Choose a model's thresholds on validation data.

    MODEL is the folder of a name model or a clone model. Its thresholds.json is replaced.
    """
    from clonelint.train.progress import console

    kind = "huggingface" if (model / "config.json").exists() else read_part(model, DESCRIPTION, "kind")["kind"]
    if kind in ("copynet", "huggingface"):
        from clonelint.train.names import calibration as name_calibration

        name_calibration.calibrate(model, data)
    elif kind == "published":
        from clonelint.train.published import calibration

        calibration.calibrate(model, data)
    elif kind == "two-channel":
        from clonelint.train.clones import calibration as clone_calibration

        clone_calibration.calibrate(model, data)
    else:
        raise ClonelintError(f"{model}: unknown kind of model: {kind!r}")
    console.print(f"Wrote {model / THRESHOLDS}")
