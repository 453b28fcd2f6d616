"""What a command line asks for, and the rules and characters that it names."""

from pathlib import Path
from typing import NamedTuple

from savecards.cli import messages
from savecards.files import decode, read_bytes
from savecards.party.load import is_party_file, load_characters, select
from savecards.party.records import Report
from savecards.pieces.sizes import Size
from savecards.rules.character import Character
from savecards.rules.ruleset import Ruleset, load_rules


class Request(NamedTuple):
    """The options of any command. Those that a command lacks keep their defaults."""

    files: tuple[Path, ...] = ()
    variant: str | None = None
    rules: Path | None = None
    only: tuple[str, ...] = ()
    each: bool = False
    output: Path | None = None
    paper: Size | str = "card"
    size: Size | None = None
    panel: Size | str = "landscape"
    backs: str = "none"
    back_offset: tuple[float, float] = (0, 0)
    bleed: float = 0
    blank: int = 0
    theme: str = "classic"
    logo: Path | None = None
    templates: Path | None = None
    css: Path | None = None
    file_format: str = "pdf"
    watch: bool = False
    open_result: bool = False

    def input_files(self) -> list[Path]:
        """The party files and house rules, with each folder's party files as they are now."""
        listed = [filter(is_party_file, path.iterdir()) if path.is_dir() else [path] for path in self.files]
        return [*(file for files in listed for file in files), *filter(None, (self.rules, self.logo, self.css))]


def load(request: Request) -> tuple[Ruleset, list[Character]]:
    house = decode(read_bytes(request.rules), request.rules) if request.rules else ""
    ruleset = load_rules(house, str(request.rules))
    report = Report()
    try:
        characters = load_characters(request.files, ruleset, report, request.variant, request.each, messages.Progress())
    finally:
        messages.notes(report.notes)
    return ruleset, select(characters, request.only) if request.only else characters
