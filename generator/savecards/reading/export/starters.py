"""The starter parties, in any language."""

import re

from savecards.common.files import STARTERS
from savecards.common.languages import CSV_DELIMITER, ENGLISH, SETTING, catalogue
from savecards.common.text import capitalised
from savecards.reading.words.fields import FIELDS, STAT_FIELDS
from savecards.reading.words.lexicon import lexicon_file, listed
from savecards.rules.terms import NAME

STARTER = "starter"  # the catalogues' context
# A comment, or a heading or value with a word in it.
_TEXT = re.compile(r"(?<=# ).+|(?:\+\d )?[A-Za-z][^,:#\n{}\[\]]*(?<! )")


def starter(name: str, language: str) -> str:
    """The text of a file such as "dcc.csv"."""
    text = (STARTERS / name).read_text("utf-8")
    if language == ENGLISH:
        return text
    if name.endswith(".csv"):
        # Where decimals have a comma, spreadsheets part their cells with semicolons.
        delimiter = catalogue(language).pgettext(SETTING, CSV_DELIMITER)
        return "".join(
            delimiter.join(_translated(cell, language) for cell in line.split(",")) for line in text.splitlines(True)
        )
    return _translated(text, language)


def starter_phrases() -> list[str]:
    """Those that only the starters have."""
    files = sorted(file for file in STARTERS.iterdir() if file.suffix in (".csv", ".yaml"))
    found = (phrase for file in files for phrase in _TEXT.findall(file.read_text("utf-8")))
    return [phrase for phrase in dict.fromkeys(found) if phrase not in FIELDS]


def _translated(text: str, language: str) -> str:
    def phrase(match: re.Match[str]) -> str:
        if match[0] in STAT_FIELDS:
            return catalogue(language).pgettext(NAME, match[0].upper())
        if match[0] in FIELDS:
            return capitalised(listed(lexicon_file(language).get("field", {}).get(match[0], match[0]))[0])
        return catalogue(language).pgettext(STARTER, match[0])

    return _TEXT.sub(phrase, text)
