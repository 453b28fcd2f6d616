"""A reader for each format. Content picks the reader where it can, since file endings mislead.

A reader only locates text. It hands on everything that it finds, and `sorting` decides what each value is.
"""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from savecards.common.errors import Problem, refusal
from savecards.common.files import Source, decode
from savecards.common.patterns import pattern
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.readers.delimited import find_delimiter, is_one_table, read_delimited
from savecards.party.readers.foreign import tree_in_english
from savecards.party.records import NoPartyError, Record

_OTHER_KINDS = {
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "rich text",
}
_TABLE_SUFFIXES = (".csv", ".tsv")
_JSON_START = pattern(r'\s*(?:\{\s*["}]|\[\s*[{"\]]|\[\s*\[\s*[\[{"])')
_YAML_START = pattern(r"^characters: *(?:\[|\n *- )|\A\s*- \{", re.MULTILINE)


class Contents(NamedTuple):
    records: Iterable[Record]
    is_unicode: bool = True
    is_typed: bool = False


def read_records(source: Source, interpreter: Interpreter, code_page: str) -> Contents:
    # Each format's parser is imported here, so that a run loads only those that it needs.
    name, data = source
    suffix = PurePath(name).suffix.lower()
    for signature, kind in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise refusal(name, f"is {kind}, not a party file. Save the party as CSV or xlsx.")
    if data.startswith(b"%PDF") or suffix == ".pdf":
        from savecards.party.readers.pdf_form import read_pdf_form

        return Contents(read_pdf_form(data, name, interpreter))
    if data.startswith(b"PK\x03\x04"):
        from savecards.party.readers.workbook import read_workbook

        return Contents(read_workbook(data, name, interpreter))
    if suffix in (".xlsx", ".xlsm", ".ods"):
        raise refusal(name, "is not a workbook, or is damaged. Save it again, or give it its true ending.")
    text, is_unicode = decode(data, name, code_page)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if not text.strip():
        raise NoPartyError(Problem(name, "is empty."))
    return _read_text(text, suffix, name, interpreter)._replace(is_unicode=is_unicode)


def _read_text(text: str, suffix: str, name: str, interpreter: Interpreter) -> Contents:
    is_table = suffix in _TABLE_SUFFIXES
    if suffix in (".yaml", ".yml") or (suffix not in (*_TABLE_SUFFIXES, ".json", ".md") and _YAML_START.search(text)):
        from savecards.party.readers.tree_walk import read_tree
        from savecards.party.readers.yaml_tree import parse_yaml

        return Contents(read_tree(tree_in_english(parse_yaml(text, name), interpreter), name))
    if (suffix == ".json" and text.lstrip()[0] in "[{") or (not is_table and _JSON_START.match(text)):
        from savecards.party.readers.json_tree import parse_json
        from savecards.party.readers.tree_walk import read_tree

        return Contents(read_tree(tree_in_english(parse_json(text, name), interpreter), name, actors=True))
    if suffix == ".json":
        raise refusal(name, "is not JSON: expected it to start with [ or {.")
    delimiter = find_delimiter(text, name, interpreter)
    if delimiter and (is_table or is_one_table(text, delimiter, interpreter)):
        return Contents(read_delimited(text, delimiter, name, interpreter))

    from savecards.party.readers.typed import has_stats, read_typed

    if is_table and not has_stats(text):
        return Contents(read_delimited(text, max(",;\t", key=text.count), name, interpreter))
    return Contents(read_typed(text, name, interpreter), is_typed=True)
