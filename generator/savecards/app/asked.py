"""What the page sends: its whole state each time, since the server keeps none."""

import json
from dataclasses import dataclass
from typing import Any

from flask import abort, request

from savecards import Source
from savecards.app.choices import PRINTING_OPTIONS, WHOLE_NUMBERS
from savecards.common.errors import refusal
from savecards.common.files import MAX_FILE_BYTES
from savecards.common.languages import ENGLISH
from savecards.drafting import Draft

MAX_REQUEST_BYTES = 5 * MAX_FILE_BYTES  # a party comes with all its portraits
# More would make the page's table too slow to type in.
MAX_ROWS = 2000


@dataclass(frozen=True)
class Asked:
    rows: list[dict[str, str]]
    options: dict[str, str]
    unticked: set[int]  # rows that are not to be printed
    portrait_names: list[str]  # of the portraits that the page holds, in the order of any that it sends

    @classmethod
    def of_request(cls) -> "Asked":
        try:
            state = json.loads(request.form.get("state", "{}"))
            asked = cls(
                [_texts(row) for row in state.get("rows", [])],
                _texts(state.get("options", {})),
                {int(index) for index in state.get("unticked", [])},
                [str(name) for name in state.get("portraitNames", [])],
            )
        except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
            abort(400, "The page sent something that savecards can't read. Reload it.")
        check_row_count(len(asked.rows))
        return asked

    def draft(self) -> Draft:
        """A portrait that the page doesn't hold is left off, so that it holds up nobody."""
        rows = [row if row.get("portrait") in self.portrait_names else row | {"portrait": ""} for row in self.rows]
        return Draft(rows, upload("rules"), self.options.get("variant") or None, self.lang)

    @property
    def lang(self) -> str:
        return self.options.get("lang") or ENGLISH

    def portraits(self) -> list[Source]:
        return [Source(name, file.data) for name, file in zip(self.portrait_names, uploads("portraits"), strict=False)]

    def printing_options(self) -> dict[str, Any]:
        """Only those that the page offers, so that no request can name a template or a path."""
        given = {one.name: self.value(one.name) for one in PRINTING_OPTIONS}
        return {name: value for name, value in given.items() if value is not None}

    def value(self, name: str) -> Any:
        text = self.options.get(name, "").strip()
        if not text or name not in WHOLE_NUMBERS:
            return text or None
        if not text.isdecimal() or len(text) > 9 or int(text) > WHOLE_NUMBERS[name]:
            raise refusal(name, f"expected a whole number from 0 to {WHOLE_NUMBERS[name]:,}.")
        return int(text)


def _texts(mapping: dict[str, object]) -> dict[str, str]:
    if not all(isinstance(text, str) for text in mapping.values()):
        raise TypeError
    # Half of a surrogate pair is legal in JSON, but can't be written to any file.
    return {key: str(text).encode(errors="replace").decode() for key, text in mapping.items()}


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise refusal("", f"The table holds up to {MAX_ROWS:,} characters. For more, use the savecards command.")


def uploads(key: str) -> list[Source]:
    sources = []
    for file in request.files.getlist(key):
        file.seek(0)
        sources.append(Source(file.filename or key, file.read()))
    return sources


def upload(key: str) -> Source | None:
    return next(iter(uploads(key)), None)
