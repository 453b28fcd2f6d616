"""A reader for each format. Content picks the reader where it can, since file endings mislead."""

from collections.abc import Iterator
from pathlib import Path

from savecards.errors import Problem, refusal
from savecards.files import decode, read_bytes
from savecards.party.readers import purple_sorcerer
from savecards.party.readers.delimited import read_delimited
from savecards.party.records import NoPartyError, Record, Report

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods", ".yaml", ".yml", ".json", ".txt")
_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "rich text",
}


def read_records(path: Path, report: Report) -> Iterator[Record]:
    source = str(path)
    data = read_bytes(path)
    for signature, kind in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise refusal(source, f"is {kind}, not a party file. Save the party as CSV or xlsx.")
    if not data:
        raise refusal(source, "is empty.")
    found = False
    for record in _reader(data, path.suffix.lower(), source, report):
        found = True
        yield record
    if not found and not any(problem.place.startswith(source) for problem in report.problems):
        raise NoPartyError(Problem(source, "holds no characters."))


def _reader(data: bytes, suffix: str, source: str, report: Report) -> Iterator[Record]:
    # The imports are local so that a run loads only the parser that it needs.
    if data.startswith(b"PK\x03\x04"):
        from savecards.party.readers.workbook import read_workbook

        return read_workbook(data, source, report)
    if suffix in (".xlsx", ".xlsm", ".ods"):
        raise refusal(source, "is not a workbook, or is damaged. Save it again, or give it its true ending.")
    text = decode(data, source).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    start = text.lstrip()[:1]
    if not start:
        raise refusal(source, "is empty.")
    if suffix in (".yaml", ".yml"):
        from savecards.party.readers.listed import read_listed
        from savecards.party.readers.yaml_tree import parse_yaml

        return read_listed(parse_yaml(text, source), source, report)
    if suffix not in (".csv", ".tsv") and purple_sorcerer.is_text_export(text):
        return purple_sorcerer.read_text(text, source, report)
    if start in "[{" and suffix not in (".csv", ".tsv"):
        from savecards.party.readers.json_tree import parse_json
        from savecards.party.readers.listed import read_listed

        return read_listed(parse_json(text, source), source, report, actors=True)
    if suffix == ".json":
        raise refusal(source, "is not JSON: expected it to start with [ or {.")
    return read_delimited(text, source, report)
