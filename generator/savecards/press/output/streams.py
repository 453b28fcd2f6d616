"""A PDF's compressed streams."""

import zlib
from functools import lru_cache
from typing import Any

from isal import isal_zlib
from pikepdf import Name, Object, Pdf


def page_stream(pdf: Pdf, code: str) -> Object:
    """On pages of cards, ISA-L is several times as fast as zlib's quickest level, and packs as well."""
    return pdf.make_stream(isal_zlib.compress(code.encode(), 1), Filter=Name.FlateDecode)


def recurring_stream(pdf: Pdf, content: bytes, **entries: Any) -> Object:
    """For a font or an icon, which the next run in this process is likely to need again."""
    return pdf.make_stream(_compressed(content), Filter=Name.FlateDecode, **entries)


_compressed = lru_cache(maxsize=64)(zlib.compress)
