"""A command whose arguments may come from `@FILE`, or be names that pre-commit passes as they are."""

import os
from collections.abc import Iterator
from pathlib import Path

import click


class WithArgumentFiles(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """pre-commit puts no `--` before the staged files, so there a file named `-x.py` must be no option."""
        arguments = list(self._expanded(args))
        if "--hook" in arguments:
            options = {name for option in self.get_params(ctx) for name in option.opts}
            is_file = {one for one in arguments if one.startswith("-") and one not in options and os.path.lexists(one)}
            arguments = [f"./{one}" if one in is_file else one for one in arguments]
        return super().parse_args(ctx, arguments)

    def _expanded(self, arguments: list[str]) -> Iterator[str]:
        """`@FILE` stands for that file's lines, unless it is an option's value or itself the name of a file."""
        with_value = {
            name for one in self.params if isinstance(one, click.Option) and not one.is_flag for name in one.opts
        }
        for before, argument in zip(["", *arguments], arguments, strict=False):
            if argument.startswith("@") and before not in with_value and not os.path.lexists(argument):
                lines = Path(argument[1:]).read_text("utf-8-sig", "surrogateescape").split("\n")
                if any("\0" in line for line in lines):
                    raise click.UsageError(
                        f"{argument[1:]} holds a NUL byte: save it as UTF-8, with one argument a line"
                    )
                yield from filter(None, lines)
            else:
                yield argument
