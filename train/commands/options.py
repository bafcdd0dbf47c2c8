"""Options that several subcommands have."""

from pathlib import Path

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)

data_option = click.option("--data", type=FOLDER, required=True, help="A folder that `clonelint train data` wrote.")
out_option = click.option("--out", type=NEW_FOLDER, required=True, help="The folder to write to.")
preset_option = click.option(
    "--preset",
    default="default",
    metavar="NAME_OR_FILE",
    help="A shipped preset, or a YAML file of settings to change.",
)
