"""Sheets to PDF: ReportLab draws the values and guides, and each plate is embedded once beneath them."""

import io
from collections.abc import Sequence
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from generator.pieces.sizes import INCH, MM
from generator.press.forms import Forms
from generator.press.grid import TEXT_MARGIN
from generator.press.guides import Line
from generator.press.ink import Ink
from generator.press.press import Press
from generator.press.sheets import Placement, Sheet
from generator.press.typeset import Font

_GUIDE_FONT = "fonts/SourceSans3_400Regular.ttf"
_LINE_STYLES = {"cut": "0.6 G 0.25 w", "mark": "0 G 0.4 w", "fold": "0.45 G 0.4 w [3 3] 0 d"}
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}

rl_config.useA85 = False


class PdfWriter:
    """Writes any number of PDFs, reading each font once."""

    def __init__(self, press: Press) -> None:
        self.press = press
        self._fonts: dict[str, Font | None] = {}

    def write(self, sheets: Sequence[Sheet], title: str, backs: str = "none") -> bytes:
        output = io.BytesIO()
        canvas = Canvas(output, invariant=True, pageCompression=True, initialFontName=self._guide_font_name())
        canvas.setTitle(title)
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("savecards")
        canvas.setViewerPreference("PrintScaling", "None")
        ink = Ink(self.press, canvas._doc, self._fonts)
        forms = Forms()
        guides: dict[int, str] = {}
        bookmark = ""
        for number, sheet in enumerate(self.press.track(sheets, "Setting pages")):
            _set_boxes(canvas, sheet)
            shaped_used: set[int] = set()
            names = []
            for placement in sheet.placements:
                names.append(forms.plate_name(placement.proof))
                canvas.addLiteral(
                    f"q {_position(placement)}q/{names[-1]} Do Q\n{ink.code(placement.proof, shaped_used)}Q"
                )
            forms.used_on_page(names, shaped_used)
            if id(sheet.lines) not in guides:
                guides[id(sheet.lines)] = _lines_code(sheet.lines)
            canvas.addLiteral(guides[id(sheet.lines)] + (self._ruler_code(ink, sheet) if sheet.ruler else ""))
            if backs not in _DUPLEX or number % 2 == 0 or len(sheets) == 2:
                bookmark = _add_bookmarks(canvas, sheet, number, bookmark, every=len(sheets) <= 30)
            canvas.showPage()
        canvas.save()
        if ink.shaped:
            self._shape(ink, forms)
        return forms.embed(output, _DUPLEX.get(backs, "Simplex"))

    def _shape(self, ink: Ink, forms: Forms) -> None:
        engine = self.press.engine
        from generator.press.shaped import shape

        pdf, settings = shape(engine, ink.shaped, self.press.track)
        forms.add_shaped(pdf, [setting.drop for setting in settings])
        for (text, about), setting in zip(ink.shaped.items(), settings, strict=True):
            if setting.shortened:
                ink.warn_shortened(about, "".join(span.text for span in text.spans))

    def _guide_font(self) -> Font:
        font = self._fonts.get(_GUIDE_FONT) or Font(_GUIDE_FONT, self.press.assets.read(_GUIDE_FONT))
        self._fonts[_GUIDE_FONT] = font
        return font

    def _guide_font_name(self) -> str:
        """Starting in an embedded font keeps ReportLab's Helvetica out of the file."""
        registerFont(self._guide_font().ttf)
        return _GUIDE_FONT

    def _ruler_code(self, ink: Ink, sheet: Sheet) -> str:
        """An inch in quarters and 3 cm in halves, along a margin, to prove that the print was not scaled."""
        font, size = self._guide_font(), self.press.least_size
        first = sheet.placements[0]
        upright = sheet.ruler == "left"
        room = (first.proof.size.height if upright else first.proof.size.width) - 4 * MM
        x, parts = 0.0, []
        for label, length, ticks in (("1 in", INCH, 4), ("3 cm ", 30 * MM, 6)):
            if x and x + length + (font.width(label) + 0.4) * size > room:
                break
            parts.append(f"{x:.2f} 0 m {x + length:.2f} 0 l")
            for tick in range(ticks + 1):
                at = x + length * tick / ticks
                parts.append(f"{at:.2f} 0 m {at:.2f} {2.5 if tick % ticks else 5} l")
            x += length + 0.4 * size
            parts.append(f"S BT {x:.2f} 0 Td {ink.show(font, size, label)} ET")
            x += (font.width(label) + 1.2) * size
        # It lies between two crop marks, beside the first card.
        edge = TEXT_MARGIN + (0.85 if upright else 0.42) * size
        origin = (
            f"0 1 -1 0 {edge:.2f} {first.y + 2 * MM:.2f}" if upright else f"1 0 0 1 {first.x + 2 * MM:.2f} {edge:.2f}"
        )
        return f"q {origin} cm 0 G 0 g 0.4 w {' '.join(parts)} Q"


def _set_boxes(canvas: Any, sheet: Sheet) -> None:
    width, height, _ = sheet.size
    canvas.setPageSize((width, height))
    if sheet.bleed:
        canvas.setBleedBox((0, 0, width, height))
        canvas.setTrimBox((sheet.bleed, sheet.bleed, width - sheet.bleed, height - sheet.bleed))


def _position(placement: Placement) -> str:
    proof, x, y, upside_down, clip = placement
    clipping = "{:.2f} {:.2f} {:.2f} {:.2f} re W n ".format(*clip) if clip else ""
    if upside_down:
        return f"{clipping}-1 0 0 -1 {x + proof.size.width:.2f} {y + proof.size.height:.2f} cm "
    return f"{clipping}1 0 0 1 {x:.2f} {y:.2f} cm "


def _lines_code(lines: Sequence[Line]) -> str:
    code = ""
    for kind, style in _LINE_STYLES.items():
        if path := " ".join(
            "{:.2f} {:.2f} m {:.2f} {:.2f} l S".format(*line[:4]) for line in lines if line.kind == kind
        ):
            code += f"q {style} {path} Q\n"
    return code


def _add_bookmarks(canvas: Any, sheet: Sheet, number: int, latest: str, every: bool) -> str:
    """A bookmark where the subject changes; in a long file, at most one a page."""
    for placement in sheet.placements:
        if placement.proof.bookmark != latest:
            latest = placement.proof.bookmark
            key = f"{number} {latest}"
            canvas.bookmarkPage(key)
            canvas.addOutlineEntry(latest, key)
            if not every:
                break
    return latest
