"""Running a printing command: read, press, write, report."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from savecards.cli import messages
from savecards.cli.jobs import Job, Jobs
from savecards.cli.output import Staging, image_file_names
from savecards.cli.request import Request, load
from savecards.errors import Problem, refusal
from savecards.pieces.sizes import Size
from savecards.press.assets import Assets
from savecards.press.cache import Cache, default_folder
from savecards.press.grid import Layout
from savecards.press.pdf import PdfWriter
from savecards.press.press import Press
from savecards.text import counted


def print_pieces(pieces: Sequence[str], request: Request) -> None:
    if request.watch:
        from savecards.cli.watch import watch

        watch(request, lambda request, assets: _make(pieces, request, assets))
    else:
        _make(pieces, request, Assets(request.templates, request.css, request.logo))


def _make(pieces: Sequence[str], request: Request, assets: Assets) -> None:
    ruleset, characters = load(request)
    if request.templates and not request.templates.is_dir():
        raise refusal(request.templates, "is not a folder. `savecards new DIR` makes one to start from.")
    for name in filter(None, (assets.css, assets.logo)):
        assets.read(name)
    press = Press(assets, Cache(default_folder()), request.theme, messages.Progress())
    jobs, writer = Jobs(request, ruleset, characters, press), PdfWriter(press)
    output = request.output or Path("output")
    reports, results = [], []
    with Staging() as staging:
        for piece in pieces:
            job: Job = getattr(jobs, piece)()
            pdf = writer.write(job.sheets, job.title, job.backs)
            if request.file_format == "png":
                paths = list(_stage_images(piece, job, pdf, output, staging, press))
                results.append(output)
                reports.append(f"{paths[0]}{f' and {len(paths) - 1:,} more' * (len(paths) > 1)}: {piece}, 300 dpi.")
            else:
                results.append(output if output.suffix.lower() == ".pdf" else output / f"{piece}.pdf")
                staging.add(results[-1], pdf)
                reports.append(f"{results[-1]}: {_how_to_print(job)}")
        staging.commit(inputs=[*request.input_files(), *assets.paths_read])
    messages.notes([*assets.misnamed(), *press.warnings], "warning")
    for report in reports:
        messages.say(report)
    if request.file_format == "pdf":
        messages.say('Print at actual size (100%), not "fit to page".')
    for result in dict.fromkeys(results) if request.open_result else ():
        if click.launch(str(result.absolute())):
            messages.notes([Problem(str(result), "found no program to open it.")])


def _stage_images(piece: str, job: Job, pdf: bytes, folder: Path, staging: Staging, press: Press) -> Iterator[Path]:
    from savecards.press.png import png_pages

    titles = job.image_names or [f"{piece} page {number}" for number in range(1, len(job.sheets) + 1)]
    for name, image in zip(image_file_names(titles, staging.names()), png_pages(pdf, press.track), strict=True):
        staging.add(folder / name, image)
        yield folder / name


def _how_to_print(job: Job) -> str:
    page: Size = job.sheets[0].size
    paper = f", {page.name.title() if page.name.isalpha() or len(page.name) == 2 else page.name}" if page.name else ""
    sides = f"two-sided, flip on the {job.backs.replace('-', ' ')}" if Layout(job.backs).duplex else "one-sided"
    return f"{counted(len(job.sheets), 'page')}{paper}, {sides}{f' ({job.advice})' if job.advice else ''}."
