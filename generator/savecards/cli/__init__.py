"""The `savecards` command. Modules that load PDF libraries are imported only by the commands that print."""

import os
import sys
from typing import Any

import click

from savecards import __version__
from savecards.cli import messages
from savecards.cli.new import new
from savecards.cli.printing import PRINTING_COMMANDS
from savecards.cli.show import show
from savecards.errors import UserError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            messages.errors(error)
            ctx.exit(1)
        except KeyboardInterrupt:
            messages.say("Stopped. No file was left half written.", err=True)
            ctx.exit(130)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(1)


@click.group(
    cls=_Commands,
    commands=[*PRINTING_COMMANDS, show, new],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="\b\nExample:\n  savecards new party.csv\n  savecards kit party.csv --paper a4",
)
@click.version_option(__version__, prog_name="savecards")
def main() -> None:
    """Print save cards, party sheets, GM references and screen inserts for roll-under saving throws.

    Options also come from variables, such as SAVECARDS_PAPER=a4.
    """
