"""A PDF's pages as PNG files."""

import ctypes
import math
import struct
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2
from isal import isal_zlib
from pypdfium2 import raw

from savecards.common.errors import refusal
from savecards.common.progress import Track

DPI = 300
MAX_PIXELS = 100_000_000
_METRES_AN_INCH = 0.0254
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_TRUE_COLOUR = 2
_WHITE = b"\xff\xff\xff"
# PDFium can serve only one thread at a time, whatever the document.
_ONE_AT_A_TIME = Lock()


class _Pixels(NamedTuple):
    width: int
    height: int
    rows: bytearray  # as a PNG holds them, and a byte more


class Layers(NamedTuple):
    """The pages that make one image."""

    page: int
    ground: int | None  # the one that it is drawn over


def png_pages(pdf: bytes, images: Sequence[Layers], track: Track) -> list[bytes]:
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as document:
        return list(_images(document, images, track))


def page_png(pdf: bytes, number: int, width: int) -> tuple[bytes, int, int]:
    """The nearest page to `number`, its own number, and how many there are. A very tall page is made narrower."""
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as document:
        count = len(document)
        number = min(max(number, 0), count - 1)
        page = document[number]
        scale = min(width / page.get_width(), 2 * width / page.get_height())
        across, down = (math.ceil(side * scale) for side in page.get_size())
        pixels = _drawn(page, across, down)
    return _png(pixels), number, count


def _images(document: Any, images: Sequence[Layers], track: Track) -> Iterator[bytes]:
    """Each is compressed on another thread while the next is drawn."""

    @cache
    def ground(number: int | None) -> bytearray | None:
        return None if number is None else _at_print_size(document[number], None).rows

    with ThreadPoolExecutor(1) as pool:
        earlier: Future[bytes] | None = None
        for layers in track(images, "Drawing images"):
            latest = pool.submit(_png, _at_print_size(document[layers.page], ground(layers.ground)))
            if earlier:
                yield earlier.result()
            earlier = latest
        if earlier:
            yield earlier.result()


def _at_print_size(page: Any, ground: bytearray | None) -> _Pixels:
    width, height = (round(side * DPI / 72) for side in page.get_size())
    if width * height > MAX_PIXELS:
        raise refusal("--format png", f"a page this large is over the limit of {MAX_PIXELS:,} pixels.")
    return _drawn(page, width, height, ground)


def _drawn(page: Any, width: int, height: int, ground: bytearray | None = None) -> _Pixels:
    # Each row of a PNG starts with a byte that names its filter. PDFium draws around those, and they stay 0: none.
    row = b"\0" + _WHITE * width
    rows = bytearray(ground or row * height + b"\0")  # PDFium's last row starts a byte in, and so ends a byte on
    pixels = (ctypes.c_ubyte * (len(row) * height)).from_buffer(rows, 1)
    bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_BGR, pixels, len(row))
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER)
    raw.FPDFBitmap_Destroy(bitmap)
    page.close()
    return _Pixels(width, height, rows)


def _png(pixels: _Pixels) -> bytes:
    """Pillow would take ten times as long as ISA-L does."""
    width, height, rows = pixels
    pixels_a_metre = round(DPI / _METRES_AN_INCH)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, _TRUE_COLOUR, 0, 0, 0),
        b"pHYs": struct.pack(">IIB", pixels_a_metre, pixels_a_metre, 1),
        b"IDAT": isal_zlib.compress(memoryview(rows)[:-1], 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, content) for kind, content in chunks.items())


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", isal_zlib.crc32(kind + content))
