"""Pins what the press reads from WeasyPrint's private parts. After an upgrade, a failure here says what moved."""

import pytest
from support import ROOT
from weasyprint import HTML

from savecards.press.plates.weasy_private import FontFace, Kind, RecordedFonts, embedded_families, laid_pages

PAGE = """<style>
@page { size: 200pt 100pt; margin: 10pt } body { margin: 0 }
@font-face { font-family: Mine; font-weight: bold; src: url(Alegreya_700Bold.ttf) }
p { position: absolute; left: 5pt; top: 0; margin: 0 0 4pt; width: 50pt; height: 20pt; max-height: 30pt; padding: 2pt;
    border: 1pt solid red; border-radius: 3pt; background: blue; color: lime; outline-color: black; z-index: -1;
    font: bold 12pt/20pt Mine; text-align: center; text-transform: uppercase; flex: 2 0; vertical-align: top }
</style><p>word</p>"""


def test_boxes_styles_and_fonts():
    fonts = RecordedFonts(lambda url: url.rpartition("/")[2])
    document = HTML(string=PAGE, base_url=f"{ROOT}/fonts/").render(font_config=fonts)
    (page,) = laid_pages(document)
    box, line, words = (one for one in page.descendants() if one.tag == "p")
    assert (box.kind, line.kind, words.kind, box.is_placed, box.text()) == (
        Kind.BLOCK,
        Kind.LINE,
        Kind.TEXT,
        True,
        "WORD",
    )
    assert box.edges == pytest.approx((15, 10, 71, 36)) and box.content == pytest.approx((18, 13, 68, 33))
    assert (box.padded.left, box.margin_bottom, box.max_height, box.flex_grow) == pytest.approx((16, 40, 30, 2))
    assert 10 < line.baseline < 20 and not box.is_transformed
    assert box.look == (
        *(("Mine",), 700, False, 12),
        *((0, 1, 0), (0, 0, 0), (0, 0, 1), ((1, (1, 0, 0)),) * 4, 3),
        *("center", "uppercase", True, True, True),
    )
    document.write_pdf()
    assert fonts.faces == {"mine": [FontFace(700, False, "Alegreya_700Bold.ttf")]}
    assert embedded_families(document) == {"mine"}
    fonts.remove_temporary_files()
