"""WeasyPrint, set up so that it reads only our assets and none of its complaints is lost."""

import base64
import contextlib
import io
import json
import logging
import mimetypes
import sys
import threading
import weakref
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from savecards.common.errors import UserError, refusal
from savecards.common.files import decode
from savecards.press.assets import BASE_URL, Assets
from savecards.press.output.pictures import UNREADABLE_SVG
from savecards.press.plates.complaints import Collector, located, refused, unclosed_brace
from savecards.press.text.fonts import missing_glyph
from savecards.press.values import Picture

_PANGO_HELP = {
    "darwin": "brew install pango (if you have: see the README)",
    "win32": "conda install -c conda-forge pango (or MSYS2's: see the README)",
}
_DEBIAN_PANGO_HELP = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0"

try:
    # Without Pango, the import prints a banner.
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        import weasyprint
        from weasyprint.urls import URLFetcher, URLFetcherResponse

        from savecards.press.plates.weasy_private import FontFace, RecordedFonts, embedded_families, laid_pages
except OSError:
    _command = _PANGO_HELP.get(sys.platform, _DEBIAN_PANGO_HELP)
    raise refusal("", f"Printing needs the Pango library. Install it with: {_command}") from None

# Pango, ReportLab's fonts and WeasyPrint's logger belong to the whole process.
ONE_AT_A_TIME = threading.Lock()
_FILE_TYPES = mimetypes.MimeTypes()  # Python's own table, without what Windows' registry says
_GENERIC_FAMILIES = ("serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui")


class Engine:
    def __init__(self, assets: Assets, theme: str) -> None:
        self.assets = assets
        self.sources: dict[str, str] = {}
        self._fetcher = _Fetcher(self)
        self._fonts = RecordedFonts(_asset_name)
        weakref.finalize(self, self._fonts.remove_temporary_files)
        self._stylesheets = [self._stylesheet(name) for name in assets.stylesheets(theme)]

    def read(self, name: str) -> bytes:
        content = self.assets.read(name)
        self.sources[name] = self.assets.digest(name)
        return content

    def parse(self, html: str) -> Any:
        return weasyprint.HTML(string=html, base_url=f"{BASE_URL}templates/", url_fetcher=self._fetcher)

    def render(self, html: Any, page_css: str, place: str, styled: bool = True) -> Any:
        with self._complaints(place):
            stylesheets = [
                weasyprint.CSS(string=page_css, url_fetcher=self._fetcher),
                *(self._stylesheets if styled else ()),
            ]
            return html.render(stylesheets=stylesheets, font_config=self._fonts)

    def write(self, document: Any, place: str) -> bytes:
        with self._complaints(place):
            pdf: bytes = document.write_pdf()
        return pdf

    def svg_as_pdf(self, picture: Picture) -> bytes:
        """A page that is just the drawing, in its own proportions."""
        source = f"data:image/svg+xml;base64,{base64.b64encode(picture.data).decode()}"
        html = self.parse(f'<body style="margin: 0"><img style="display: block; width: 100pt" src="{source}">')
        try:
            (page, *_) = laid_pages(
                self.render(html, "@page { size: 100pt 9000pt; margin: 0 }", picture.name, styled=False)
            )
            height = page.children[0].edges.height
            if not any(box.tag == "img" for box in page.descendants()) or not 0.5 < height < 9000:
                raise UserError
            document = self.render(
                html, f"@page {{ size: 100pt {height + 0.01}pt; margin: 0 }}", picture.name, styled=False
            )
            return self.write(document, picture.name)
        except UserError:
            raise refusal(picture.name, UNREADABLE_SVG) from None

    def font_file(self, family: str, weight: int, italic: bool) -> str:
        """The asset that a font rule gives for this style, or nothing where the system's fonts would serve."""
        faces = self._fonts.faces.get(family.casefold(), [])

        # As in CSS, a missing weight looks heavier first from 500 up, and lighter first below.
        def distance(face: FontFace) -> tuple[bool, bool, int]:
            is_the_wrong_way = face.weight < weight if weight > 500 else face.weight > weight
            return face.italic != italic, is_the_wrong_way, abs(face.weight - weight)

        return min(reversed(faces), key=distance).asset if faces else ""

    def has_font(self, family: str) -> bool:
        """A misspelt family silently becomes a system font, so set a letter in it and see what comes."""
        if family.casefold() in (*self._fonts.faces, *_GENERIC_FAMILIES):
            return True
        sample = self.render(
            self.parse("a"), f"html {{ font-family: {json.dumps(family, ensure_ascii=False)} }}", family, styled=False
        )
        self.write(sample, family)
        return family.casefold() in embedded_families(sample)

    def uses_system_fonts(self, document: Any) -> bool:
        return not embedded_families(document) <= self._fonts.faces.keys()

    def _stylesheet(self, name: str) -> Any:
        place = self.assets.shown(name)
        text = decode(self.read(name), place).text
        if line := unclosed_brace(text):
            raise refusal(f"{place}, line {line}", "this { is never closed.")
        with self._complaints(place, is_stylesheet=True):
            return weasyprint.CSS(
                string=text, base_url=BASE_URL + quote(name), url_fetcher=self._fetcher, font_config=self._fonts
            )

    @contextlib.contextmanager
    def _complaints(self, place: str, is_stylesheet: bool = False) -> Iterator[None]:
        """WeasyPrint only logs a bad rule, a missing image or a missing glyph. Make them errors."""
        logger, collector = logging.getLogger("weasyprint"), Collector(logging.WARNING)
        logger.addHandler(collector)
        self._fetcher.refused.clear()
        try:
            yield
        except UserError:
            raise
        except OSError as error:
            cause = error.strerror or "it is full or can't be written"
            raise refusal(
                "", f"Printing needs room in the temporary folder: {cause}. Free some, or set TMPDIR."
            ) from None
        except Exception as error:  # a user's markup, image or font can trip the library anywhere
            raise refusal(place, f"can't be laid out: {error}") from error
        finally:
            logger.removeHandler(collector)
        if self._fetcher.refused:
            raise UserError(*(refused(self.assets, name, place) for name in self._fetcher.refused))
        if collector.glyphs:
            raise UserError(missing_glyph(place, next(iter(collector.glyphs))))
        if collector.messages:
            raise UserError(*(located(self.assets, message, place, is_stylesheet) for message in collector.messages))


class _Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, engine: Engine) -> None:
        super().__init__(allowed_protocols={"data"})
        self.engine = engine
        self.refused: dict[str, None] = {}

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url.startswith("data:"):
            return super().fetch(url)
        name = _asset_name(url)
        if self.engine.assets.find(name) is None:
            self.refused[url] = None
            raise ValueError("not an asset")
        kind = _FILE_TYPES.guess_file_type(name)[0] or "application/octet-stream"
        return URLFetcherResponse(url, self.engine.read(name), {"Content-Type": kind})


def _asset_name(url: str) -> str:
    return unquote(urlsplit(url).path[1:]) if url.startswith(BASE_URL) else ""
