"""Drawing a sheet's guides and its ruler, with ReportLab."""

import io

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from savecards.press.sheets.grid import TEXT_MARGIN, Margin
from savecards.press.sheets.guides import Guides, Ruler, Stroke
from savecards.press.sizes import MM

RULER_FONT = "fonts/SourceSans3_400Regular.ttf"
_FONT_NAME = "savecards-ruler"
_GREYS = {Stroke.CUT: 0.6, Stroke.MARK: 0, Stroke.FOLD: 0.45}


def guides_pdf(guides: Guides, font: bytes) -> bytes:
    if _FONT_NAME not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(_FONT_NAME, io.BytesIO(font), asciiReadable=False))
    output = io.BytesIO()
    # Left to itself, ReportLab starts in Helvetica, which it doesn't embed.
    canvas = Canvas(output, guides.page[:2], invariant=True, initialFontName=_FONT_NAME, pageCompression=False)
    for line in guides.lines:
        canvas.setStrokeGray(_GREYS[line.stroke])
        canvas.setLineWidth(0.25 if line.stroke is Stroke.CUT else 0.4)
        canvas.setDash([3, 3] if line.stroke is Stroke.FOLD else [])
        canvas.line(line.x1, line.y1, line.x2, line.y2)
    if guides.ruler:
        _draw_ruler(canvas, guides.ruler)
    canvas.showPage()
    canvas.save()
    return output.getvalue()


def _draw_ruler(canvas: Canvas, ruler: Ruler) -> None:
    """Between two crop marks."""
    size, card = ruler.type_size, ruler.beside
    if ruler.margin is Margin.LEFT:
        canvas.translate(TEXT_MARGIN + 0.85 * size, card.y + 2 * MM)
        canvas.rotate(90)
        room = card.height - 4 * MM
    else:
        canvas.translate(card.x + 2 * MM, TEXT_MARGIN + 0.42 * size)
        room = card.width - 4 * MM
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.4)
    canvas.setDash([])
    canvas.setFont(_FONT_NAME, size)
    x = 0.0
    for label, length, ticks in ruler.scales:
        label_start = x + length + 0.4 * size
        label_end = label_start + canvas.stringWidth(label)
        if x and label_end > room:
            break
        canvas.line(x, 0, x + length, 0)
        for tick in range(ticks + 1):
            at = x + length * tick / ticks
            canvas.line(at, 0, at, 2.5 if tick % ticks else 5)
        canvas.drawString(label_start, 0, label)
        x = label_end + 1.2 * size
