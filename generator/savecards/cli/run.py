"""Running a printing command: read, render, write, report."""

import os
from collections.abc import Collection
from pathlib import Path

import click

import savecards
from savecards import Problem
from savecards.cli import messages
from savecards.cli.output import Staging
from savecards.cli.request import Request, files_read
from savecards.common.text import counted, first_few
from savecards.folders.layout import PRINTED
lazy from savecards.cli.changed import reprint

_LEFTOVERS_NAMED = 10


def print_once(piece: str, request: Request, used: set[Path]) -> None:
    """Adds to `used` each template, stylesheet and picture that the result depends on."""
    party = request.load()
    output = request.output or Path("output")
    printing = {**request.printing, "format": "pdf"} if request.names_one_pdf else request.printing
    record_file = (output.parent if request.names_one_pdf else output) / PRINTED
    reasons: list[str] = []
    record = b""
    # Once a folder has a record, every run of cards keeps it true.
    if request.only_changed or (piece in ("cards", "kit") and os.path.lexists(record_file)):
        party, reasons, record = reprint(party, printing, record_file, request.only_changed)
        if request.only_changed and not reasons:
            messages.say(f"No card has changed since the last run into {record_file.parent}, so nothing was written.")
            return
    result = savecards.render(party, piece, **printing, progress=messages.Progress(), on_file=used.add)
    paths = {name: output if request.names_one_pdf else output / name for name in result.files}
    with Staging() as staging:
        for name, content in result.files.items():
            staging.add(paths[name], content)
        if record:
            staging.add(record_file, record)
        staging.commit(inputs=[*request.input_files(), *files_read(party), *used])

    as_images = any(name.endswith(".png") for name in result.files)
    for reason in reasons:
        messages.say(reason)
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
