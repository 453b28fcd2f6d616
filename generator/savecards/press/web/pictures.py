"""A logo or a portrait as a `data:` URL: small, and with nothing in it but what is seen."""

import base64
import io
import re
from collections.abc import Sequence
from urllib.parse import unquote
from xml.etree import ElementTree

from savecards.common.errors import refusal
from savecards.common.progress import Track, untracked
from savecards.press.output.pictures import UNREADABLE_SVG, PictureUse, is_svg
from savecards.press.output.rasters import DPI, scaled_rasters
from savecards.press.sizes import INCH, Box
from savecards.press.values import Picture

MAX_SVG_BYTES = 200_000  # as each page holds it
_PIXELS = 240  # a side: enough for a phone's three pixels a point
_BOX = Box(0, 0, _PIXELS * INCH / DPI, _PIXELS * INCH / DPI)
_JPEG_QUALITY = 82
_SVG, _XLINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}"
# What draws. Scripts, animation, foreign content, and an editor's notes, titles and paths are not listed.
_DRAWING = re.compile(
    r"svg|g|a|switch|defs|symbol|use|style|path|rect|circle|ellipse|line|polyline|polygon|text|tspan|textPath|image"
    r"|linearGradient|radialGradient|stop|pattern|clipPath|mask|marker|filter|fe[A-Z][A-Za-z]+"
)
_LINK_IN_A_STYLE = re.compile(r"""(?i)@import|url\(\s*(?!\s|["']?(?:#|data:))""")


def picture_urls(pictures: Sequence[Picture], track: Track) -> dict[Picture, str]:
    urls = {picture: _url("svg+xml", _only_the_drawing(picture)) for picture in pictures if is_svg(picture)}
    uses_of = {picture: [PictureUse(picture, _BOX)] for picture in pictures if picture not in urls}
    for picture, (image, is_photograph, _) in scaled_rasters(uses_of, track):
        is_clear = image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)
        image.info.clear()  # where and when it was taken is not for passing on
        content = io.BytesIO()
        if is_clear or not (is_photograph or picture.is_cropped):
            image.save(content, "PNG")
            urls[picture] = _url("png", content.getvalue())
        else:
            image.convert("RGB").save(content, "JPEG", quality=_JPEG_QUALITY)
            urls[picture] = _url("jpeg", content.getvalue())
    return urls


def _url(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _only_the_drawing(picture: Picture) -> bytes:
    """An `<img>` runs no script and loads nothing, but a player may open the picture by itself."""
    try:
        root = _cleaned(ElementTree.fromstring(picture.data), picture.name)
        if root is None or root.tag != "svg":
            raise ValueError
        root.set("xmlns", _SVG.strip("{}"))
        content: bytes = ElementTree.tostring(root, "utf-8")
    except ElementTree.ParseError, ValueError, LookupError, RecursionError:
        raise refusal(picture.name, UNREADABLE_SVG) from None
    if len(content) > MAX_SVG_BYTES:
        raise refusal(
            picture.name, f"is over the limit of {MAX_SVG_BYTES // 1000} kB for a page's SVG. Save it as a PNG."
        )
    return content


def _cleaned(element: ElementTree.Element, place: str) -> ElementTree.Element | None:
    """Raises `ValueError` for a link to another file."""
    tag = element.tag.removeprefix(_SVG)
    if not _DRAWING.fullmatch(tag):
        return None
    kept = ElementTree.Element(tag)
    kept.text, kept.tail = element.text, element.tail
    for full_name, value in element.items():
        name = full_name.removeprefix(_XLINK) if full_name.endswith("href") else full_name
        if name == "href" and tag != "a":
            kept.set(name, value if value.startswith("#") else _inner_picture(value, place))
        elif not name.lower().startswith(("{", "on", "data-", "href")):
            kept.set(name, value)
    if any(map(_LINK_IN_A_STYLE.search, [*kept.attrib.values(), (kept.text or "") if tag == "style" else ""])):
        raise ValueError
    kept.extend(cleaned for child in element if (cleaned := _cleaned(child, place)) is not None)
    return kept


def _inner_picture(url: str, place: str) -> str:
    header, _, encoded = url.partition(",")
    if not re.fullmatch(r"data:image/\w+;base64", header):
        raise ValueError
    inner = Picture(place, base64.b64decode(unquote(encoded)), is_cropped=False)
    return picture_urls([inner], untracked)[inner]
