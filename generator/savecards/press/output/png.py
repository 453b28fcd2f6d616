"""A PDF's pages as PNG files."""

import io
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import Any

import pypdfium2

from savecards.errors import refusal
from savecards.progress import Track

DPI = 300
MAX_PIXELS = 100_000_000
# PDFium can serve only one thread at a time, whatever the document.
_ONE_AT_A_TIME = Lock()


def png_pages(pdf: bytes, track: Track) -> list[bytes]:
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as document:
        return list(_encoded_pages(document, track))


def page_png(pdf: bytes, number: int, width: int) -> tuple[bytes, int, int]:
    """The nearest page to `number`, its own number, and how many there are. A very tall page is made narrower."""
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as document:
        count = len(document)
        number = min(max(number, 0), count - 1)
        page = document[number]
        image = _image(page, min(width / page.get_width(), 2 * width / page.get_height()))
    return _encode(image), number, count


def _encoded_pages(document: Any, track: Track) -> Iterator[bytes]:
    workers = min(4, os.cpu_count() or 1)
    # Encoding is the slower half, and Pillow lets it run on other threads.
    with ThreadPoolExecutor(workers) as pool:
        pending: deque[Future[bytes]] = deque()
        for number in track(range(len(document)), "Drawing images"):
            pending.append(pool.submit(_encode, _draw(document[number])))
            if len(pending) > workers:
                yield pending.popleft().result()
        yield from (image.result() for image in pending)


def _draw(page: Any) -> Any:
    width, height = (round(side * DPI / 72) for side in page.get_size())
    if width * height > MAX_PIXELS:
        raise refusal("--format png", f"a page this large is over the limit of {MAX_PIXELS:,} pixels.")
    # PDFium rounds sizes up, which would make a poker card 751 wide.
    scale = min((width - 0.01) / page.get_width(), (height - 0.01) / page.get_height())
    return _image(page, scale)


def _image(page: Any, scale: float) -> Any:
    bitmap = page.render(scale=scale, rev_byteorder=True)
    image = bitmap.to_pil().copy()
    bitmap.close()
    page.close()
    return image


def _encode(image: Any) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG", dpi=(DPI, DPI), compress_level=2)
    return output.getvalue()
