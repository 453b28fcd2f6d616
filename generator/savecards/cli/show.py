"""`savecards show`: the targets in the terminal, or in a file."""

import sys
from typing import Any

import click

from savecards import Party
from savecards.cli import messages, options
from savecards.cli.output import write_all
from savecards.cli.request import Request


@click.command(epilog="\b\nExample:\n  savecards show party.csv --explain")
@options.stacked(options.files, options.party, options.show_format, options.show_output, options.explain)
def show(text_format: str | None, explain: bool, **given: Any) -> None:
    """Show each character's targets, as a table, JSON or a party file."""
    request = Request.of(given)
    party = request.load()
    suffix = request.output.suffix.lower().removeprefix(".") if request.output else ""
    text_format = text_format or (suffix if suffix in options.SHOW_FORMATS else "table")
    text = _as_text(party, text_format, explain)
    if text_format == "table" and not request.output:
        messages.say(text.removesuffix("\n"))
        return
    # Excel needs the mark to read other letters as UTF-8.
    is_for_a_file = request.output or not (sys.stdout and sys.stdout.isatty())
    content = text.encode("utf-8-sig" if text_format == "csv" and is_for_a_file and not text.isascii() else "utf-8")
    if not request.output:
        messages.write_bytes(content)
        return
    write_all({request.output: content}, request.inputs_of(party))
    messages.say(f"Wrote {request.output}.")


def _as_text(party: Party, text_format: str, explain: bool) -> str:
    if text_format == "json":
        return party.to_json(explain)
    if text_format == "csv":
        return party.to_csv()
    return party.to_text(explain)
