"""`savecards show`: the targets in the terminal."""

import sys
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import click

from savecards.cli import messages, options
from savecards.cli.request import Request, load
from savecards.pieces import wording
from savecards.rules.character import Character
from savecards.rules.targets import targets_of
from savecards.rules.variant import Variant
from savecards.text import figure

_NAME_COLUMNS = 2


@click.command(epilog="\b\nExample:\n  savecards show party.csv --explain")
@options.stacked(options.files, options.party, options.show_format, options.explain)
def show(text_format: str, explain: bool, **given: Any) -> None:
    """Show each character's targets, as a table, JSON or a party file."""
    ruleset, characters = load(Request(**given))
    if text_format != "table":
        from savecards.party.export import to_csv, to_json

        text = to_json(characters, ruleset, explain) if text_format == "json" else to_csv(characters, ruleset)
        # Excel needs the mark to read other letters as UTF-8.
        marked = text_format == "csv" and not text.isascii() and not sys.stdout.isatty()
        click.echo(text.encode("utf-8-sig" if marked else "utf-8"), nl=False)
        return
    groups: dict[tuple[str, str], list[Character]] = {}
    for character in characters:
        groups.setdefault((character.party, character.variant), []).append(character)
    blocks = []
    for (party, variant), members in groups.items():
        rules = ruleset[variant]
        title = wording.joined(party, rules.title, "house rules" * rules.house)
        lines = _sums(members, rules) if explain else _table(members, rules)
        blocks.append("\n".join([f"{title}. {' '.join(wording.rule_line(rules))}", *lines]))
    messages.say("\n\n".join(blocks).replace(wording.NO_BREAK, " "))


def _table(members: Sequence[Character], rules: Variant) -> Iterator[str]:
    rows = [["Name", "Class", *(f"{save} " for save in rules.saves), "Exceptions"]]
    for one in members:
        targets, primaries = targets_of(one, rules), rules.primaries(one)
        numbers = [wording.save_target(targets, save) + ("*" if save in primaries else " ") for save in rules.saves]
        rows.append([wording.shown_name(one), wording.description(one), *numbers, wording.exceptions(targets, rules)])
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [
            gap + cell if _NAME_COLUMNS <= index < len(row) - 1 else cell + gap
            for index, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        yield "  ".join(cells).rstrip()
    if any(map(rules.primaries, members)):
        yield "* primary ability"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text
    )


def _sums(members: Sequence[Character], rules: Variant) -> Iterator[str]:
    for one in members:
        named = targets_of(one, rules).labelled()
        width = max(map(len, named))
        yield f"\n{wording.joined(wording.shown_name(one), wording.description(one))}"
        for label, target in named.items():
            yield f"  {label:<{width}} {figure(target.value):>3} = {wording.working(target)}"
