"""`clonelint rule`."""

import click

from clonelint.models.errors import ClonelintError
from clonelint.rules.catalog import RULES, codes_of
from clonelint.settings.values import unknown_rule


@click.command("rule")
@click.argument("code", required=False)
def command(code: str | None) -> None:
    """Explain the rule with this CODE or name, with an example. Without one, list the rules."""
    if code is None:
        width = max(len(rule.name) for rule in RULES.values())
        click.echo("\n".join(f"{rule.code}  {rule.name:<{width}}  {rule.summary}" for rule in RULES.values()))
        return
    if not (codes := codes_of(code)):
        raise ClonelintError(unknown_rule(code))
    rules = (RULES[code] for code in sorted(codes))
    click.echo("\n\n".join(f"{rule.code} {rule.name}\n\n{rule.explanation()}" for rule in rules))
