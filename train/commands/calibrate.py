"""`clonelint train calibrate`."""

from pathlib import Path

import click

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

    is_huggingface = (model / "config.json").is_file() and not (model / DESCRIPTION).exists()
    kind = "huggingface" if is_huggingface else read_part(model, DESCRIPTION).get("kind")
    if kind in ("copynet", "huggingface"):
        from clonelint.train import name_calibration

        name_calibration.calibrate(model, data)
    elif kind == "published":
        from clonelint.train.published import calibration

        calibration.calibrate(model, data)
    else:
        from clonelint.train import clone_calibration

        clone_calibration.calibrate(model, data)
    console.print(f"Wrote {model / THRESHOLDS}")
