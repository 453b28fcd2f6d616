"""PNGs and JPEGs. Each is embedded once a file, with no more pixels than its largest use needs."""

import io
import math
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pydyf
from PIL import Image, ImageFile, ImageOps

from savecards.common.errors import UserError, refusal
from savecards.common.progress import Track
from savecards.press.output.pdf_file import PdfFile, Reference
from savecards.press.output.pictures import ABOVE_THE_CROP, PictureUse
from savecards.press.sizes import INCH, Box, Size
from savecards.press.values import Picture

DPI = 300
MAX_PIXELS = 50_000_000
_ORIENTATION = 0x112
_MOST_THREADS = 4  # each may hold a whole picture
_JPEG_QUALITY = 88
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)


class Scaled(NamedTuple):
    image: Image.Image
    is_photograph: bool
    places: list[Box]  # for each use


# A run may set its logo in hundreds of files. An entry lasts as long as its picture, and so its run.
_LOGOS: WeakKeyDictionary[Picture, dict[tuple[Box, ...], Scaled]] = WeakKeyDictionary()


def embed_rasters(
    pdf: PdfFile, uses_of: Mapping[Picture, Sequence[PictureUse]], track: Track
) -> dict[Picture, tuple[Reference, list[Box]]]:
    """Each image, and where it goes for each use."""
    return {
        picture: (_image_object(pdf, image, is_photograph), places)
        for picture, (image, is_photograph, places) in scaled_rasters(uses_of, track)
    }


def scaled_rasters(uses_of: Mapping[Picture, Sequence[PictureUse]], track: Track) -> Iterator[tuple[Picture, Scaled]]:
    """Most of the time goes on decoding, which threads can share."""
    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    try:
        # Pillow warns of large pictures, and we have our own limit.
        with warnings.catch_warnings(action="ignore"):
            scaled = pool.map(_scaled_once, uses_of, uses_of.values())
            yield from zip(track(list(uses_of), "Scaling pictures"), scaled, strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _scaled_once(picture: Picture, uses: Sequence[PictureUse]) -> Scaled:
    known = {} if picture.is_cropped else _LOGOS.setdefault(picture, {})
    boxes = tuple(use.box for use in uses)
    if boxes not in known:
        known[boxes] = _scaled(picture, uses)
    return known[boxes]


def _scaled(picture: Picture, uses: Sequence[PictureUse]) -> Scaled:
    try:
        image, size = _opened(picture)
        wholes = [use.whole(size) for use in uses]
        # The share of each side that any use shows, and the pixels that the largest needs.
        across = max(min(1, use.box.width / whole.width) for use, whole in zip(uses, wholes, strict=True))
        down = max(min(1, use.box.height / whole.height) for use, whole in zip(uses, wholes, strict=True))
        scale = min(1, max(whole.width for whole in wholes) * DPI / INCH / size.width)
        is_photograph = image.format in ("JPEG", "MPO")
        image = _cropped_and_scaled(image, size, across, down, scale)
    except _DAMAGE:
        raise _unreadable(picture) from None
    below = (1 - down) * (1 - ABOVE_THE_CROP)
    places = [
        Box(x + width * (1 - across) / 2, y + height * below, width * across, height * down)
        for x, y, width, height in wholes
    ]
    return Scaled(image, is_photograph, places)


def _unreadable(picture: Picture) -> UserError:
    kinds = "a PNG, JPEG or SVG" if picture.may_be_svg else "a PNG or JPEG"
    return refusal(picture.name, f"is not {kinds}, or is damaged or cut short.")


def _opened(picture: Picture) -> tuple[Image.Image, Size]:
    """The image, not yet decoded, and its size once it is upright."""
    too_large = refusal(picture.name, f"is over the limit of {MAX_PIXELS:,} pixels a picture. Save a smaller copy.")
    try:
        image = Image.open(io.BytesIO(picture.data), formats=["PNG", "JPEG"])
    except Image.DecompressionBombError:
        raise too_large from None
    if image.width * image.height > MAX_PIXELS:
        raise too_large
    size = Size(image.width, image.height)
    is_on_its_side = image.format != "PNG" and image.getexif().get(_ORIENTATION, 1) in (5, 6, 7, 8)
    return image, size.turned() if is_on_its_side else size


def _cropped_and_scaled(image: Image.Image, size: Size, across: float, down: float, scale: float) -> Image.Image:
    # WeasyPrint turns this on when it is imported, and a picture that is cut short would then print as a blank.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    # A JPEG can be decoded at a fraction of its size, which saves most of the time and memory.
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    if image.format != "PNG":
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 256)  # 16 bits a pixel
    if image.mode not in ("L", "RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    left, top = image.width * (1 - across) / 2, image.height * (1 - down) * ABOVE_THE_CROP
    shown = (left, top, min(image.width, left + image.width * across), min(image.height, top + image.height * down))
    pixels = (max(1, round(size.width * across * scale)), max(1, round(size.height * down * scale)))
    return image.resize(pixels, Image.Resampling.LANCZOS, shown, reducing_gap=3)


def _image_object(pdf: PdfFile, image: Image.Image, is_photograph: bool) -> Reference:
    entries = {"Type": "/XObject", "Subtype": "/Image", "Width": image.width, "Height": image.height}
    entries |= {"BitsPerComponent": 8, "ColorSpace": "/DeviceGray" if image.mode == "L" else "/DeviceRGB"}
    if image.mode == "RGBA":
        entries["SMask"] = _image_object(pdf, image.getchannel("A"), False)
        image = image.convert("RGB")
    if not is_photograph:
        return pdf.add_stream(image.tobytes(), **entries)
    jpeg = io.BytesIO()
    image.info.clear()  # a photograph's comments are not for passing on
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return pdf.add(pydyf.Stream([jpeg.getvalue()], entries | {"Filter": "/DCTDecode"}))
