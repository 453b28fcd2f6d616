"""WeasyPrint, set up so that it reads only our assets and none of its complaints is lost."""

import contextlib
import io
import json
import logging
import mimetypes
import sys
import weakref
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from savecards.errors import UserError, refusal
from savecards.files import decode
from savecards.press.assets import BASE_URL, Assets
from savecards.press.complaints import Collector, MissingGlyphsError, located, refused, unclosed_brace

_PANGO_HELP = {
    "darwin": "brew install pango",
    "win32": "conda install -c conda-forge pango (or MSYS2's: see the README)",
}
_DEBIAN_PANGO_HELP = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"

try:
    # Without Pango, the import prints a banner.
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        import weasyprint
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher, URLFetcherResponse
except OSError:
    _command = _PANGO_HELP.get(sys.platform, _DEBIAN_PANGO_HELP)
    raise refusal("", f"Printing needs the Pango library. Install it with: {_command}") from None

_GENERIC_FAMILIES = ("serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui")


class Engine:
    def __init__(self, assets: Assets, theme: str) -> None:
        self.assets = assets
        self.sources: dict[str, str] = {}
        self._fetcher = _Fetcher(self)
        self._fonts = _Fonts()
        weakref.finalize(self, self._fonts.__del__)  # its temporary files would otherwise outlive the process
        self._stylesheets = [self._stylesheet(name) for name in assets.stylesheets(theme)]

    def read(self, name: str) -> bytes:
        content = self.assets.read(name)
        self.sources[name] = self.assets.digest(name)
        return content

    def parse(self, html: str) -> Any:
        return weasyprint.HTML(string=html, base_url=f"{BASE_URL}templates/", url_fetcher=self._fetcher)

    def render(self, html: Any, page_css: str, place: str, styled: bool = True) -> Any:
        with self._complaints(place):
            stylesheets = [weasyprint.CSS(string=page_css), *(self._stylesheets if styled else ())]
            return html.render(stylesheets=stylesheets, font_config=self._fonts)

    def write(self, document: Any, place: str) -> bytes:
        with self._complaints(place):
            pdf: bytes = document.write_pdf()
        return pdf

    def font_file(self, families: tuple[str, ...], weight: int, italic: bool) -> str:
        """The asset that a font rule gives for this style, or nothing where the system's fonts would serve."""
        faces = self._fonts.faces.get(families[0].casefold(), [])
        faces = [face for face in faces if face[1] == italic]

        # As in CSS, a missing weight looks heavier first from 500 up, and lighter first below.
        def distance(face: tuple[int, bool, str]) -> tuple[bool, int]:
            return face[0] < weight if weight > 500 else face[0] > weight, abs(face[0] - weight)

        return min(reversed(faces), key=distance)[2] if faces else ""

    def has_font(self, family: str) -> bool:
        """A misspelt family silently becomes a system font, so set a letter in it and see what comes."""
        if family.casefold() in (*self._fonts.faces, *_GENERIC_FAMILIES):
            return True
        sample = self.render(
            self.parse("a"), f"html {{ font-family: {json.dumps(family, ensure_ascii=False)} }}", family, styled=False
        )
        self.write(sample, family)
        return any(font.family.casefold() == family.casefold() for font in sample.fonts.values())

    def uses_system_fonts(self, document: Any) -> bool:
        return any(font.family.casefold() not in self._fonts.faces for font in document.fonts.values())

    def _stylesheet(self, name: str) -> Any:
        place = self.assets.shown(name)
        text = decode(self.read(name) or b" ", place)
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
        except (UserError, OSError):
            raise
        except Exception as error:  # a user's markup, image or font can trip the library anywhere
            raise refusal(place, f"can't be laid out: {type(error).__name__}: {error}") from error
        finally:
            logger.removeHandler(collector)
        if self._fetcher.refused:
            raise UserError(*(refused(self.assets, name, place) for name in self._fetcher.refused))
        if collector.glyphs:
            raise MissingGlyphsError(list(collector.glyphs), place)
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
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return URLFetcherResponse(url, self.engine.read(name), {"Content-Type": kind})


def _asset_name(url: str) -> str:
    return unquote(urlsplit(url).path[1:]) if url.startswith(BASE_URL) else ""


class _Fonts(FontConfiguration):  # type: ignore[misc]
    """Remembers the file behind each @font-face, so that ReportLab can set slots in the same font."""

    def __init__(self) -> None:
        super().__init__()
        self.faces: dict[str, list[tuple[int, bool, str]]] = {}

    def add_font_face(self, rule_descriptors: Any, url_fetcher: Any) -> None:
        super().add_font_face(rule_descriptors, url_fetcher)
        weight = rule_descriptors.get("font_weight", 400)
        weight = {"normal": 400, "bold": 700}.get(weight, weight)
        name = next((_asset_name(url) for kind, url in rule_descriptors["src"] if kind == "external"), "")
        face = weight, rule_descriptors.get("font_style", "normal") != "normal", name
        faces = self.faces.setdefault(rule_descriptors["font_family"].casefold(), [])
        if face not in faces:
            faces.append(face)
