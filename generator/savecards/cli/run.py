"""Running a printing command: read, render, write, report."""

from collections.abc import Collection
from pathlib import Path

import click

import savecards
from savecards import Problem
from savecards.cli import messages
from savecards.cli.output import Staging
from savecards.cli.request import Request, files_read
from savecards.common.text import counted, first_few
from savecards.printing.render import import_the_press, press_is_imported

_LEFTOVERS_NAMED = 10


def print_once(piece: str, request: Request, used: set[Path]) -> None:
    """Adds to `used` each template, stylesheet and picture that the result depends on."""
    # Importing the press takes about as long as reading a thousand characters.
    party = request.load(meanwhile=None if press_is_imported() else import_the_press)
    result = savecards.render(
        party, piece, **request.printing, progress=messages.Progress(), on_file=used.add, may_fork=True
    )
    output = request.output or Path("output")
    paths = {name: output if request.names_one_pdf else output / name for name in result.files}
    with Staging() as staging:
        for name, content in result.files.items():
            staging.add(paths[name], content)
        staging.commit(inputs=[*request.input_files(), *files_read(party), *used])

    as_images = request.printing.get("format") == "png"
    messages.notes(result.warnings, "warning")
    if as_images:
        messages.notes(_older_images(output, result.files, used), "warning")
    for name, advice in result.advice.items():
        messages.say(f"{paths[name]}: {advice}")
    if not as_images:
        messages.say('Print at actual size (100%), not "fit to page".')
    if request.open_result:
        for path in [output] if as_images else paths.values():
            if click.launch(str(path.absolute())):
                messages.notes([Problem(str(path), "found no program to open it.")])


def _older_images(folder: Path, new: Collection[str], used: set[Path]) -> list[Problem]:
    """They may be the user's own, so they are named and not removed."""
    inputs = {path.absolute() for path in used}
    older = sorted(path.name for path in folder.glob("*.png") if path.name not in new and path.absolute() not in inputs)
    if not older:
        return []
    names = first_few(older, _LEFTOVERS_NAMED)
    return [Problem(str(folder), f"also holds {counted(len(older), 'older image')}, not from this run: {names}.")]
