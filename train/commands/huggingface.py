"""`clonelint train huggingface`."""

from pathlib import Path

import click

from clonelint.train.commands.options import FILE_OR_FOLDER, out_option, preset_option


@click.command("huggingface")
@click.argument("base", metavar="NAME_OR_DIR")
@click.option("--data", type=FILE_OR_FOLDER, required=True, help="A data folder, or CodeSearchNet JSONL.")
@out_option
@preset_option
def command(base: str, data: Path, out: Path, preset: str) -> None:
    """Fine-tune a Hugging Face model to name functions.

    NAME_OR_DIR is an encoder-decoder such as google-t5/t5-small, or UniXcoder. `clonelint scan --name-model` takes OUT.
    """
    from clonelint.train.names import huggingface
    from clonelint.train.progress import console

    huggingface.train(base, data, out, preset)
    console.print(f"Wrote {out}")
