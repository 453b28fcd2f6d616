"""`savecards.toml`: a party folder's version, and its options by the commands' names."""

import re
from typing import Any

from savecards.common.errors import Problem, UserError, did_you_mean, refusal
from savecards.common.files import code_page, parsed_toml
from savecards.common.languages import as_language
from savecards.common.text import listing, quote
from savecards.folders.layout import NO_OPTIONS, VERSION, key_of
from savecards.rules.variants import VARIANTS

MAX_LETTERS = 20_000

Options = dict[str, Any]  # by the library's names: "back_offset"

FILE_OPTIONS = ("rules", "logo", "css", "templates")
_TEXT_OPTIONS = (*FILE_OPTIONS, "variant", "lang", "encoding", "paper", "size", "panel", "backs", "theme", "format")
_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(_TEXT_OPTIONS, ((str,), "text in quotes")),
    "ignore": ((str, list), 'headings, such as ["XP", "Gold"]'),
    **dict.fromkeys(("level", "blank", "copies"), ((int,), "a whole number")),
    "bleed": ((int, float, str), "millimetres"),
    "back_offset": ((str, list), 'millimetres right and down, such as "1.5,-2"'),
    **dict.fromkeys(("skip_unsure", "split"), ((bool,), "true or false")),
}


class LaterVersionError(UserError):
    """The folder may hold things that this version would lose."""


def options_in(text: str, place: str) -> Options:
    """Each is of the right kind. Whether a paper or a size exists is for printing to say."""
    if len(text) > MAX_LETTERS:
        raise refusal(place, f"is over the limit of {MAX_LETTERS:,} letters.")
    table = parsed_toml(text, place)
    version = table.pop("version", None)
    if type(version) is not int or version < 1:
        raise refusal(place, f'expected "{NO_OPTIONS.strip()}" on its first line.')
    if version > VERSION:
        raise LaterVersionError(Problem(place, f"is of version {version}, which needs a later savecards."))
    options: Options = {}
    problems = []
    for key, value in table.items():
        name = key.replace("-", "_")
        try:
            if name in options:
                raise refusal("", "is given twice.")
            _check(name, value)
            options[name] = value
        except UserError as error:
            problems.append(Problem(_line_of(key, text, place), f"{key}: {error.problems[0].message}"))
    if problems:
        raise UserError(*problems)
    return options


def _check(name: str, value: Any) -> None:
    if name not in _KINDS:
        raise refusal("", f"is not an option that a party keeps.{did_you_mean(name, map(key_of, _KINDS))}")
    types, expected = _KINDS[name]
    is_a_bad_list = name == "ignore" and isinstance(value, list) and not all(isinstance(one, str) for one in value)
    if type(value) not in types or is_a_bad_list or value == "":
        raise refusal("", f"expected {expected}.")
    if name == "variant" and value not in VARIANTS:
        raise refusal("", f"expected {listing(VARIANTS, 'or')}, not {quote(value)}.")
    if name == "lang":
        as_language(value)
    if name == "encoding":
        code_page(value)


def _line_of(key: str, text: str, place: str) -> str:
    found = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}\b""", text)
    return f"{place}, line {text.count('\n', 0, found.start()) + 1}" if found else place
