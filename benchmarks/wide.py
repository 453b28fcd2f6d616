"""`make bench-wide`: every command, format and costly option, and the library and the app, at three sizes of party."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import savecards
from benchmarks.parties import Row, busy, foes, in_spanish, party, save, with_portraits
from benchmarks.running import app_preview
from benchmarks.timing import SAVECARDS, run

SIZES = (6, 200, 2000)
EXAMPLES = Path(__file__).parent.parent / "examples"


def many_parties(count: int) -> list[Row]:
    return party(count, mixed=True, notes=True, parties=200)


class Case(NamedTuple):
    name: str
    options: Sequence[str | Path] = ("cards",)
    ending: str = "csv"
    rows: Callable[[int], list[Row]] = busy


def _as_typed(command: str) -> Case:
    return Case(f"`{command}`", command.split())


def cases(folder: Path) -> list[Case]:
    return [
        Case("`cards`, plain granular", rows=party),
        _as_typed("cards"),
        Case("`cards` from xlsx", ending="xlsx"),
        Case("`cards` from YAML", ending="yaml"),
        Case("`cards` from JSON", ending="json"),
        Case("`cards` from Purple Sorcerer text", ending="txt", rows=party),
        Case("`cards` from typed stat blocks", ending="md"),
        Case("`cards` from a folder of PDF sheets", ending="sheets"),
        Case("`cards` from a Spanish CSV", rows=lambda count: in_spanish(busy(count))),
        Case("`cards` from Spanish stat blocks", ending="md", rows=lambda count: in_spanish(busy(count))),
        Case("`cards`, every name in CJK", rows=lambda count: party(count, mixed=True, notes=True, cjk=True)),
        Case("`cards`, each with a photograph", rows=lambda count: with_portraits(busy(count), folder)),
        Case("`cards --logo`", ["cards", "--logo", EXAMPLES / "club/logo.svg"]),
        Case("`cards --rules`", ["cards", "--rules", EXAMPLES / "house.toml"]),
        _as_typed("cards --lang de"),
        _as_typed("cards --backs long-edge"),
        _as_typed("cards --size mini --bleed 3"),
        _as_typed("cards --theme large-print"),
        _as_typed("cards --format png"),
        _as_typed("cards --format html"),
        _as_typed("cards --copies 5"),
        *map(_as_typed, ("tents", "party", "screen", "odds", "kit")),
        Case("`party`, of foes in typed text", ["party"], ending="text", rows=foes),
        Case("`kit`, up to 200 parties", ["kit"], rows=many_parties),
        Case("`kit --split`, up to 200 parties", ["kit", "--split"], rows=many_parties),
        *map(_as_typed, ("show", "show --explain", "show --format json", "show --format csv")),
    ]


def main(folder: Path, wanted: str) -> None:
    os.environ["SAVECARDS_OUTPUT"] = str(folder / "output")
    print(f"| Case | First run, 6 | {' | '.join(f'{size:,}' for size in SIZES)} |\n| --- |{' ---: |' * 4}")
    for name, options, ending, rows in cases(folder):
        if wanted in name:
            files = [save(rows(size), folder / f"{size}.{ending}") for size in SIZES]
            _report(name, _commands([[SAVECARDS, *options, file] for file in files], folder))
    files = [save(busy(size), folder / f"{size}.csv") for size in SIZES]
    running: dict[str, Callable[[Path], float]] = {
        "running library: `cards`": _library,
        "running library: `cards`, as HTML": partial(_library, format="html"),
        "running library: `odds`": partial(_library, piece="odds"),
        "app: edit to preview": partial(app_preview, edits=4),
    }
    for name, seconds in running.items():
        if wanted in name:
            _report(name, [None, *map(seconds, files)])


def _commands(commands: list[list[str | Path]], folder: Path) -> list[float | None]:
    os.environ["SAVECARDS_CACHE_DIR"] = tempfile.mkdtemp(dir=folder)
    first = run(commands[0]).seconds
    return [first, *(min(run(command).seconds for _ in range(2)) for command in commands)]


def _library(file: Path, piece: str = "cards", format: str = "pdf") -> float:
    def once() -> float:
        start = time.perf_counter()
        savecards.render(savecards.load(file), piece, format=format)
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def _report(name: str, seconds: Sequence[float | None]) -> None:
    print(f"| {name} | {' | '.join('' if one is None else f'{one:.2f}' for one in seconds)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SAVECARDS_CACHE_DIR"] = str(Path(scratch, "cache"))
        main(Path(scratch), " ".join(sys.argv[1:]))  # with words, only the cases whose names have them
