"""The commands that print."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from savecards.cli import options
from savecards.cli.request import Request
from savecards.cli.run import print_once
lazy from savecards.cli.watch import print_on_each_save

PRINTING_COMMANDS: list[click.Command] = []


def _command(name: str, summary: str, example: str, *own: options.Decorator) -> None:
    def run(watch: bool = False, **given: Any) -> None:
        request = Request.of(given)
        _check(name, request)
        if request.one_file:
            file_format = _format_of(request.one_file, name, request)
            request = request._replace(printing={**request.printing, "format": file_format})
        if watch:
            print_on_each_save(name, request)
        else:
            print_once(name, request, set())

    command = click.command(name, help=summary, epilog=f"\b\nExample:\n  savecards {name} {example}")
    PRINTING_COMMANDS.append(command(options.stacked(*own)(run)))


def _check(name: str, request: Request) -> None:
    if name == "cards" and not request.files and not (request.printing.get("blank") and "variant" in request.reading):
        raise click.UsageError("Give a party FILE, or --blank N with --variant.")
    if request.reading.get("only") and not request.files and name != "reference":  # it may come from a variable
        raise click.UsageError("--only needs a party FILE.")
    if request.only_changed and not request.files:
        raise click.UsageError("--changed needs a party FILE.")


def _format_of(file: Path, name: str, request: Request) -> str:
    """The ending of -o comes before a variable's format, or a party folder's."""
    ending = file.suffix.lower().removeprefix(".")
    is_typed = click.get_current_context().get_parameter_source("format") is ParameterSource.COMMANDLINE
    asked_for = request.printing["format"] if is_typed else ending
    if name == "kit" or asked_for == "png":
        raise click.UsageError("This makes several files, so -o must be a folder.")
    if ending == "html" and name != "cards":
        raise click.UsageError("Only `cards` makes HTML, so -o must be a folder or end in .pdf.")
    if asked_for != ending:
        raise click.UsageError(f"-o ends in .{ending}, but --format is {asked_for}.")
    return ending


_command(
    "kit",
    "Make cards, party sheets, GM references and screen inserts.",
    "party.csv --paper a4 --backs fold",
    *(options.files, options.output, options.party, options.cards, options.split, options.panel, options.card_look),
)
_command(
    "cards",
    "Make a save card for each character, on sheets to cut.",
    "party.csv --only Mertrand --size index",
    *(options.optional_files, options.output, options.party, options.cards, options.changed, options.card_look),
)
_command(
    "party",
    "Make a sheet of each party's targets, or of an adventure's foes.",
    "party.csv --each -o sheets.pdf",
    *(options.files, options.output, options.party, options.paper, options.look),
)
_command(
    "reference",
    "Make the GM quick reference, a page for each variant; with a party, by its rules.",
    "--variant dcc",
    *(options.optional_files, options.output, options.party, options.paper, options.look),
)
_command(
    "screen",
    "Make GM screen inserts; with a party, a panel of its targets too.",
    "party.csv --panel mini",
    *(options.optional_files, options.output, options.party, options.paper, options.panel, options.look),
)
_command(
    "odds",
    "Make a page that compares the party's chances with the book's.",
    "party.csv --paper a4",
    *(options.optional_files, options.output, options.party, options.paper, options.look),
)
_command(
    "tents",
    "Make tents to hang over the screen: names out, targets in.",
    "party.csv",
    *(options.files, options.output, options.party, options.card_paper, options.size, options.bleed),
    *(options.copies, options.look),
)
_command(
    "calibrate",
    "Make a two-sided page that shows the printer's scale and duplex offset.\n\n"
    "Give the --paper, --size and --bleed of your cards, so that the page lies the same way as their sheets.",
    "--paper a4 --backs long-edge",
    *(options.output, options.paper, options.size, options.bleed, options.duplex, options.back_offset),
    *(options.theme, options.lang, options.open_result),
)
