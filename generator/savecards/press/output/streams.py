"""A PDF's compressed streams."""

import zlib
from functools import lru_cache
from typing import Any

from pikepdf import Name, Object, Pdf

_QUICKLY = 1  # three times as fast as zlib's usual level, and a little larger


def page_stream(pdf: Pdf, code: str) -> Object:
    return pdf.make_stream(zlib.compress(code.encode(), _QUICKLY), Filter=Name.FlateDecode)


def recurring_stream(pdf: Pdf, content: bytes, **entries: Any) -> Object:
    """For a font or an icon, which the next run in this process is likely to need again."""
    return pdf.make_stream(_compressed(content), Filter=Name.FlateDecode, **entries)


_compressed = lru_cache(maxsize=64)(zlib.compress)
