"""Which format a file is in. Its content decides where it can, since endings mislead."""

import re
from enum import Enum, auto
from pathlib import PurePath

from savecards.common.errors import refusal
from savecards.common.files import Source

_PICTURE = "is a picture, and savecards can't read the writing in one. Type the characters in, or paste them as text."
_DOCUMENT = "is a word processor's document. Copy its text and paste it, or save it as plain text (.txt) or PDF."
_NOT_READ = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"): _PICTURE,
    (b"{\\rtf",): _DOCUMENT,
    (b"\xd0\xcf\x11\xe0",): "is an old or password-protected Office file. Save it as xlsx, CSV or plain text (.txt).",
}
_PICTURE_BRANDS = (b"WEBP", b"heic", b"heix", b"mif1", b"avif")  # these follow a container's first eight bytes
# A zip lists the names of its parts unpacked.
_ZIPPED_NOT_READ = {
    b"word/document.xml": _DOCUMENT,
    b"mimetypeapplication/vnd.oasis.opendocument.text": _DOCUMENT,
    b"ppt/presentation.xml": "is a slide show. Copy its text and paste it, or save it as PDF.",
    b"Index/Document.iwa": "is a Numbers or Pages file. Export it as Excel, CSV or plain text.",
}
_JSON_START = r'\s*(?:\{\s*["}]|\[\s*[{"\]]|\[\s*\[\s*[\[{"])'
_YAML_START = r"(?m)^characters: *(?:\[|\n *- )|\A\s*- \{"


class Kind(Enum):
    PDF = auto()
    WORKBOOK = auto()
    YAML = auto()
    JSON = auto()
    TABLE = auto()  # by its ending
    TEXT = auto()  # which may yet turn out to be a table


def binary_kind(source: Source) -> Kind | None:
    """None for text."""
    name, data = source
    suffix = PurePath(name).suffix.lower()
    for signatures, message in _NOT_READ.items():
        if data.startswith(signatures):
            raise refusal(name, message)
    if data[8:12] in _PICTURE_BRANDS:
        raise refusal(name, _PICTURE)
    if data.startswith(b"%PDF") or suffix == ".pdf":
        return Kind.PDF
    if data.startswith(b"PK\x03\x04"):
        for part, message in _ZIPPED_NOT_READ.items():
            if part in data:
                raise refusal(name, message)
        return Kind.WORKBOOK
    if suffix in (".xlsx", ".xlsm", ".ods"):
        raise refusal(name, "is not a workbook, or is damaged. Save it again, or give it its true ending.")
    return None


def text_kind(name: str, text: str) -> Kind:
    suffix = PurePath(name).suffix.lower()
    if suffix in (".csv", ".tsv"):
        return Kind.TABLE
    if suffix in (".yaml", ".yml") or (suffix not in (".json", ".md") and re.search(_YAML_START, text)):
        return Kind.YAML
    if re.match(_JSON_START, text) or (suffix == ".json" and text.lstrip()[0] in "[{"):
        return Kind.JSON
    if suffix == ".json":
        raise refusal(name, "is not JSON: expected it to start with [ or {.")
    return Kind.TEXT
