"""What a command line asks for, and the party that it names."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import click
from click.core import ParameterSource

import savecards
from savecards.cli import messages
from savecards.common.errors import refusal
from savecards.common.files import MAX_FILE_BYTES
from savecards.folders.layout import SETTINGS, is_party_folder
from savecards.reading.sources import is_party_file
lazy from savecards.folders.folder import open_folder

_READING_OPTIONS = ("rules", "variant", "only", "each", "ignore", "level", "encoding", "lang", "skip_unsure")
_STANDARD_INPUT = "-"


class Request(NamedTuple):
    files: list[Path | savecards.Source]
    reading: Mapping[str, Any]  # the options of `load`
    printing: Mapping[str, Any]  # and those of `render`
    output: Path | None
    open_result: bool
    only_changed: bool

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        """An option that is only a default is left to the library, where a party folder may give it."""
        source_of = click.get_current_context().get_parameter_source
        given = {name: value for name, value in given.items() if source_of(name) is not ParameterSource.DEFAULT}
        names = dict.fromkeys(given.pop("files", ()))
        files = [_standard_input() if name == _STANDARD_INPUT else Path(name) for name in names]
        reading = {name: given.pop(name) for name in _READING_OPTIONS if name in given}
        output, open_result = given.pop("output", None), given.pop("open_result", False)
        only_changed = given.pop("changed", False)
        return cls(files, reading, given, output, open_result, only_changed)

    @property
    def paths(self) -> list[Path]:
        return [file for file in self.files if isinstance(file, Path)]

    @property
    def one_file(self) -> Path | None:
        """Where -o names a file and not a folder."""
        return self.output if self.output and self.output.suffix.lower() in (".pdf", ".html") else None

    @property
    def folder(self) -> Path:
        """The one that is printed into."""
        return self.one_file.parent if self.one_file else self.output or Path("output")

    def input_files(self) -> list[Path]:
        """The party files and house rules, with each folder's party files as they are now."""
        files = [*self.paths, *filter(None, [self.reading.get("rules")])]
        for folder in self.paths:
            with suppress(OSError):
                files += [path for path in folder.iterdir() if is_party_file(path) and path.suffix.lower() != ".pdf"]
            with suppress(savecards.UserError):  # loading tells of it
                if folder.is_dir() and is_party_folder(folder):
                    files.append(folder / SETTINGS)
                    files += filter(None, [open_folder(folder).options.get("rules")])
        return files

    def inputs_of(self, party: savecards.Party) -> list[Path]:
        """A folder's PDFs are inputs only if they held characters: the others may be an earlier run's."""
        return [*self.input_files(), *(Path(file.name) for file in party.account.files)]

    def load(self) -> savecards.Party:
        """Tells the account of what was read."""
        party = savecards.load(self.files, **self.reading, progress=messages.Progress())
        for line in party.account.lines():
            messages.tell(line)
        messages.notes(party.account.notes)
        return party


def _standard_input() -> savecards.Source:
    try:
        return savecards.Source("standard input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    except OSError, AttributeError:
        raise refusal("standard input", "is closed, or can't be read.") from None
