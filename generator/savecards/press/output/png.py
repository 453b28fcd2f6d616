"""A PDF's pages as PNG files."""

import ctypes
import math
import struct
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2
from isal import isal_zlib
from pypdfium2.raw import FPDFBitmap_BGR

from savecards.common.errors import refusal
from savecards.common.progress import Track

DPI = 300
MAX_PIXELS = 100_000_000
_METRES_AN_INCH = 0.0254
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_TRUE_COLOUR = 2
# PDFium can serve only one thread at a time, whatever the document.
_ONE_AT_A_TIME = Lock()


class _Pixels(NamedTuple):
    width: int
    height: int
    rows: memoryview  # as a PNG holds them


def png_pages(pdf: bytes, track: Track) -> list[bytes]:
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as document:
        return list(_images(document, track))


def page_png(pdf: bytes, number: int, width: int) -> tuple[bytes, int, int]:
    """The nearest page to `number`, its own number, and how many there are. A very tall page is made narrower."""
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as document:
        count = len(document)
        number = min(max(number, 0), count - 1)
        page = document[number]
        pixels = _drawn(page, min(width / page.get_width(), 2 * width / page.get_height()))
    return _png(pixels), number, count


def _images(document: Any, track: Track) -> Iterator[bytes]:
    """Each is compressed on another thread while the next is drawn."""
    with ThreadPoolExecutor(1) as pool:
        earlier: Future[bytes] | None = None
        for number in track(range(len(document)), "Drawing images"):
            latest = pool.submit(_png, _at_print_size(document[number]))
            if earlier:
                yield earlier.result()
            earlier = latest
        if earlier:
            yield earlier.result()


def _at_print_size(page: Any) -> _Pixels:
    width, height = (round(side * DPI / 72) for side in page.get_size())
    if width * height > MAX_PIXELS:
        raise refusal("--format png", f"a page this large is over the limit of {MAX_PIXELS:,} pixels.")
    # PDFium rounds sizes up, which would make a poker card 751 wide.
    return _drawn(page, min((width - 0.01) / page.get_width(), (height - 0.01) / page.get_height()))


def _drawn(page: Any, scale: float) -> _Pixels:
    width, height = (math.ceil(side * scale) for side in page.get_size())
    # Each row of a PNG starts with a byte that names its filter. PDFium draws around those, and they stay 0: none.
    stride = 1 + 3 * width
    rows = bytearray(stride * height + 1)

    def canvas(*_: object, **__: object) -> Any:
        pixels = (ctypes.c_ubyte * (stride * height)).from_buffer(rows, 1)
        return pypdfium2.PdfBitmap.new_native(width, height, FPDFBitmap_BGR, True, pixels, stride)

    page.render(scale=scale, rev_byteorder=True, bitmap_maker=canvas).close()
    page.close()
    return _Pixels(width, height, memoryview(rows)[:-1])


def _png(pixels: _Pixels) -> bytes:
    """Pillow would take ten times as long as ISA-L does."""
    width, height, rows = pixels
    pixels_a_metre = round(DPI / _METRES_AN_INCH)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, _TRUE_COLOUR, 0, 0, 0),
        b"pHYs": struct.pack(">IIB", pixels_a_metre, pixels_a_metre, 1),
        b"IDAT": isal_zlib.compress(rows, 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, content) for kind, content in chunks.items())


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", isal_zlib.crc32(kind + content))
