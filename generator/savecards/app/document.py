"""A party as one value, to save, compare and go back to."""

import secrets
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import tomlkit

from savecards.common.errors import refusal
from savecards.common.files import Source
from savecards.common.text import shortened
from savecards.drafting import Draft
from savecards.folders.layout import NO_OPTIONS, READING_OPTIONS, SETTINGS, key_of
from savecards.folders.settings import Options, options_in
from savecards.printing.options import check_kept
from savecards.reading.export.rows import Row
from savecards.reading.words.fields import FIELDS

# More would make each keystroke too slow to save and check.
MAX_ROWS = 2000
MAX_COLUMNS = 200


@dataclass(frozen=True)
class Document:
    """Never changed in place, so that the states of its history share what they have in common."""

    columns: Mapping[str, str] = field(default_factory=dict)  # a field or other heading -> as party.csv spells it
    rows: Mapping[str, Row] = field(default_factory=dict)  # by id, in order. An empty cell has no key
    delimiter: str = ","
    settings: str = NO_OPTIONS  # the text of savecards.toml
    rules: str = ""  # and of the house rules that it names
    # These print nothing, so the commands need none of them.
    unticked: frozenset[str] = frozenset()
    revealed: frozenset[str] = frozenset()  # columns that the page shows only on request
    imported: Mapping[str, Row] = field(default_factory=dict)  # each row as a file last gave it

    def options(self) -> Options:
        """Raises `UserError` for a damaged savecards.toml."""
        options = options_in(self.settings, SETTINGS)
        check_kept(options)
        return options

    def house_rules(self) -> Source | None:
        name = self.options().get("rules")
        return Source(name, self.rules.encode()) if name else None

    def draft(self) -> Draft:
        options = {name: value for name, value in self.options().items() if name in READING_OPTIONS}
        options.pop("encoding", None)  # the rows are text already
        options["rules"] = self.house_rules()
        return Draft(self.rows_in_order(), **options)

    def rows_in_order(self) -> list[Row]:
        """With their cells in the order of the columns, as party.csv has them."""
        return [{heading: row[heading] for heading in self.columns if heading in row} for row in self.rows.values()]

    def is_the_same_as(self, other: Self) -> bool:
        """Mappings are equal in any order, and the order of rows counts."""
        return self == other and list(self.rows) == list(other.rows)

    def who(self, row_id: str) -> str:
        return label_of(self.rows[row_id]) or f"row {list(self.rows).index(row_id) + 1}"

    def with_columns(self, headings: Iterable[str]) -> Self:
        columns = {**self.columns, **{heading: heading for heading in headings if heading not in self.columns}}
        if len(columns) > MAX_COLUMNS:
            raise refusal("", f"A party holds up to {MAX_COLUMNS} columns.")
        return replace(self, columns=columns)

    def with_cells(self, changes: Mapping[str, Row]) -> Self:
        """By row. An id that is new adds a row at the end."""
        rows = dict(self.rows)
        for row_id, cells in changes.items():
            rows[row_id] = {heading: text for heading, text in {**rows.get(row_id, {}), **cells}.items() if text}
        check_row_count(len(rows))
        filled = dict.fromkeys(heading for cells in changes.values() for heading, text in cells.items() if text)
        return replace(self.with_columns(in_usual_order(filled)), rows=rows)

    def with_options(self, changes: Mapping[str, Any]) -> Self:
        """None takes an option out. Comments and other options stay as they were typed."""
        self.options()
        table = tomlkit.parse(self.settings)
        for name, value in changes.items():
            key = name if name in table else key_of(name)
            if value is None:
                table.pop(key, None)
            else:
                table[key] = value
        changed = replace(self, settings=table.as_string())
        changed.options()
        return changed


def in_usual_order(headings: Collection[str]) -> list[str]:
    """The fields, and then any other columns."""
    return [*(name for name in FIELDS if name in headings), *(one for one in headings if one not in FIELDS)]


def label_of(row: Row) -> str:
    unnamed = f"#{row['number']} {row.get('occupation', '')}" if "number" in row else row.get("occupation", "")
    return shortened(row.get("name", "").strip() or unnamed)


def new_id() -> str:
    return secrets.token_hex(6)


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise refusal("", f"The table holds up to {MAX_ROWS:,} characters. For more, use the savecards command.")
