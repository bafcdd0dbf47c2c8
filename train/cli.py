"""`clonelint train`. A subcommand imports torch only when it runs, and some never do."""

from importlib import import_module
from typing import Any

import click

from clonelint.models.errors import ClonelintError

_COMMANDS = (
    "data",
    "names",
    "slips",
    "misnomers",
    "clones",
    "twins",
    "calibrate",
    "evaluate",
    "published",
    "huggingface",
    "smoke",
)
_EXTRA = frozenset({"matplotlib", "scipy", "sklearn", "torch", "transformers"})


class _TrainGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"clonelint.train.commands.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            if (package := (error.name or "").partition(".")[0]) not in _EXTRA:
                raise
            raise ClonelintError(
                f"`clonelint train {ctx.invoked_subcommand}` needs {package}, which comes with the train extra. "
                "In a checkout of clonelint, run: pip install '.[train]'"
            ) from error


@click.group("train", cls=_TrainGroup)
def command() -> None:
    """Rebuild, fine-tune and evaluate the models."""
