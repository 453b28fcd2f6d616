"""Running a printing command: read, render, write, report."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath

import click

import savecards
from savecards import Problem
from savecards.cli import messages
from savecards.cli.output import write_all
from savecards.cli.request import Request
from savecards.common.errors import refusal
from savecards.common.text import counted, first_few
from savecards.folders.layout import PRINTED
lazy from savecards.cli.changed import differing_from_disk, reprint
lazy from savecards.printing.advice import SEND_IT

_LEFTOVERS_NAMED = 10
_MOST_ADVICE = 40  # lines: ten parties' kits
_ONE_EACH = {".png": "older image", ".html": "older page"}  # a run's own set of these may shrink


def print_once(piece: str, request: Request, used: set[Path]) -> None:
    """Adds to `used` each template, stylesheet and picture that the result depends on."""
    party = request.load()
    options, folder = request.printing, request.folder
    reasons: list[str] = []
    records: dict[Path, bytes] = {}
    # Once a folder has a record, every run of cards keeps it true.
    if request.only_changed or (piece in ("cards", "kit") and os.path.lexists(folder / PRINTED)):
        party, reasons, records[folder / PRINTED] = reprint(party, options, folder / PRINTED, request.only_changed)
        if request.only_changed and not reasons:
            messages.say(f"No card has changed since the last run into {folder}, so nothing was written.")
            return
    result = savecards.render(party, piece, **options, progress=messages.Progress(), on_file=used.add)
    files, advice = _by_path(result, request)
    write_all(files | records, inputs=[*request.inputs_of(party), *used])

    for reason in reasons:
        messages.say(reason)
    messages.notes(result.warnings, "warning")
    if not request.one_file:
        messages.notes(_older_files(folder, result.files, used), "warning")
    _advise(advice)
    if request.open_result:
        _open(list(files), folder)


def _by_path(result: savecards.Rendered, request: Request) -> tuple[dict[Path, bytes], dict[Path, str]]:
    """The files to write, and the advice on them."""
    if request.one_file and len(result.files) > 1:
        message = f"can hold one page, and there are {len(result.files):,}. Give -o a folder, or use --only."
        raise refusal(request.one_file, message)
    paths = {name: request.one_file or request.folder / name for name in result.files}
    files = {paths[name]: content for name, content in result.files.items()}
    if request.only_changed and all(name.endswith(".html") for name in result.files):
        files = differing_from_disk(files)
        return files, dict.fromkeys(files, SEND_IT)
    return files, {paths[name]: line for name, line in result.advice.items()}


def _advise(advice: Mapping[Path, str]) -> None:
    for path, line in list(advice.items())[:_MOST_ADVICE]:
        messages.say(f"{path}: {line}")
    if len(advice) > _MOST_ADVICE:
        messages.say(f"And {len(advice) - _MOST_ADVICE:,} more like these.")
    if any(path.suffix.lower() == ".pdf" for path in advice):
        messages.say('Print at actual size (100%), not "fit to page".')


def _open(paths: list[Path], folder: Path) -> None:
    """A kit's PDFs, or a single page. For more than that, their folder."""
    are_few = all(path.suffix.lower() == ".pdf" and path.parent == folder for path in paths)
    is_one_page = len(paths) == 1 and paths[0].suffix.lower() == ".html"
    for path in paths if are_few or is_one_page else [folder]:
        if click.launch(str(path.absolute())):
            messages.notes([Problem(str(path), "found no program to open it.")])


def _older_files(output: Path, new: Collection[str], used: set[Path]) -> Iterator[Problem]:
    """They may be the user's own, so they are named and not removed."""
    inputs = {path.absolute() for path in used}
    older: dict[tuple[Path, str], list[str]] = {}
    for inner, ending in dict.fromkeys((name.parent, name.suffix) for name in map(PurePosixPath, new)):
        found = (output / inner).glob(f"*{ending}") if ending in _ONE_EACH else ()
        names = [one.name for one in found if str(inner / one.name) not in new and one.absolute() not in inputs]
        older[output / inner, _ONE_EACH.get(ending, "")] = names
    # After `--split`, a table that is gone or renamed leaves its kit behind.
    if kits := {name.partition("/")[0] for name in new if "/" in name}:
        older[output, "older kit"] = list({file.parent.name for file in output.glob("*/reference*")} - kits)
    for (folder, noun), names in older.items():
        if names:
            listed = first_few(sorted(names), _LEFTOVERS_NAMED)
            yield Problem(str(folder), f"also holds {counted(len(names), noun)}, not from this run: {listed}.")
