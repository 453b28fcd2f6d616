"""`make bench-wide`: every command, format and costly option, at three sizes of party."""

import os
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.parties import party, save
from benchmarks.timing import SAVECARDS, run

SIZES = (6, 100, 2000)
EXAMPLES = Path(__file__).parent.parent / "examples"
BUSY: dict[str, Any] = {"mixed": True, "notes": True}

# Name, command and options, file ending, kind of party.
CASES: list[tuple[str, list[str | Path], str, dict[str, Any]]] = [
    ("`cards`, plain granular", ["cards"], "csv", {}),
    ("`cards`", ["cards"], "csv", BUSY),
    ("`cards` from xlsx", ["cards"], "xlsx", BUSY),
    ("`cards` from YAML", ["cards"], "yaml", BUSY),
    ("`cards` from JSON", ["cards"], "json", BUSY),
    ("`cards` from Purple Sorcerer text", ["cards"], "txt", {}),
    ("`cards` from typed stat blocks", ["cards"], "md", BUSY),
    ("`cards`, every name in CJK", ["cards"], "csv", BUSY | {"cjk": True}),
    ("`cards --backs long-edge`", ["cards", "--backs", "long-edge"], "csv", BUSY),
    ("`cards --size mini --bleed 3`", ["cards", "--size", "mini", "--bleed", "3"], "csv", BUSY),
    ("`cards --theme large-print`", ["cards", "--theme", "large-print"], "csv", BUSY),
    ("`cards --rules`", ["cards", "--rules", EXAMPLES / "house.toml"], "csv", BUSY),
    ("`cards --format png`", ["cards", "--format", "png"], "csv", BUSY),
    ("`tents`", ["tents"], "csv", BUSY),
    ("`party`", ["party"], "csv", BUSY),
    ("`party`, up to 200 parties", ["party"], "csv", BUSY | {"parties": 200}),
    ("`screen`", ["screen"], "csv", BUSY),
    ("`kit`", ["kit"], "csv", BUSY),
    ("`kit`, up to 200 parties", ["kit"], "csv", BUSY | {"parties": 200}),
    ("`show`", ["show"], "csv", BUSY),
    ("`show --explain`", ["show", "--explain"], "csv", BUSY),
    ("`show --format json`", ["show", "--format", "json"], "csv", BUSY),
    ("`show --format csv`", ["show", "--format", "csv"], "csv", BUSY),
]


def main(folder: Path) -> None:
    os.environ["SAVECARDS_OUTPUT"] = str(folder / "output")
    print(f"| Case | First run, 6 | {' | '.join(f'{size:,}' for size in SIZES)} |\n| --- |{' ---: |' * 4}")
    for name, options, ending, kind in CASES:
        commands = [[SAVECARDS, *options, save(party(size, **kind), folder / f"{size}.{ending}")] for size in SIZES]
        _report(name, commands, folder)
    for command in ("reference", "calibrate"):
        _report(f"`{command}` (no party)", [[SAVECARDS, command]], folder)


def _report(name: str, commands: list[list[str | Path]], folder: Path) -> None:
    os.environ["SAVECARDS_CACHE_DIR"] = tempfile.mkdtemp(dir=folder)
    seconds = [run(commands[0]).seconds]
    for command in commands:
        first = run(command).seconds
        seconds.append(first if first > 15 else min(first, run(command).seconds))
    cells = [f"{one:.2f}" for one in seconds] + [""] * (len(SIZES) - len(commands))
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
