"""The `savecards` command: options in, messages and files out. The work is `savecards.load` and `savecards.render`."""

from typing import Any

import click

from savecards import Problem, UserError, __version__
from savecards.cli import messages
from savecards.cli.app import app
from savecards.cli.new import new
from savecards.cli.piece_commands import PRINTING_COMMANDS
from savecards.cli.show import show


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def main(self, *arguments: Any, **settings: Any) -> Any:
        try:
            return super().main(*arguments, **settings)
        except OSError as error:  # Click's own output, such as the help, has nowhere to go
            messages.errors(messages.unwritable_output(error))
            raise SystemExit(1) from None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            messages.errors(error)
            ctx.exit(1)
        except KeyboardInterrupt:
            messages.tell("Stopped. No file was left half written.")
            ctx.exit(130)
        except OSError as error:
            if error.filename is None:
                raise
            messages.errors(UserError(Problem(str(error.filename), f"can't be used: {error.strerror}.")))
            ctx.exit(1)


@click.group(
    cls=_Commands,
    commands=[app, *PRINTING_COMMANDS, show, new],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="\b\nExample:\n  savecards new party.csv\n  savecards kit party.csv --paper a4",
)
@click.version_option(__version__, prog_name="savecards")
def main() -> None:
    """Print save cards, party sheets, GM references and screen inserts for roll-under saving throws.

    Options also come from variables, such as SAVECARDS_PAPER=a4.
    """
