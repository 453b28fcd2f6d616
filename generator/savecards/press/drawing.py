"""A sheet's drawing code: its plates, their values, the guides and the ruler."""

from functools import lru_cache

from savecards.pieces.sizes import INCH, MM
from savecards.press.grid import TEXT_MARGIN
from savecards.press.guides import Line
from savecards.press.ink import Ink
from savecards.press.sheets import Placement, Sheet

_RULER_FONT = "fonts/SourceSans3_400Regular.ttf"
_LINE_STYLES = {"cut": "0.6 G 0.25 w", "mark": "0 G 0.4 w", "fold": "0.45 G 0.4 w [3 3] 0 d"}


def sheet_code(sheet: Sheet, ink: Ink) -> tuple[str, tuple[str, ...]]:
    """The code, and the names of the forms that it draws."""
    forms: dict[str, None] = {}
    faces = [f"q {_position(placement)}{ink.code(placement.proof, forms)}Q\n" for placement in sheet.placements]
    ruler = _ruler_code(ink, sheet) if sheet.ruler else ""
    return "".join(faces) + _lines_code(sheet.lines) + ruler, tuple(forms)


def _position(placement: Placement) -> str:
    proof, x, y, upside_down, clip = placement
    clipping = "{:.2f} {:.2f} {:.2f} {:.2f} re W n ".format(*clip) if clip else ""
    if upside_down:
        return f"{clipping}-1 0 0 -1 {x + proof.size.width:.2f} {y + proof.size.height:.2f} cm "
    return f"{clipping}1 0 0 1 {x:.2f} {y:.2f} cm "


@lru_cache(maxsize=8)
def _lines_code(lines: tuple[Line, ...]) -> str:
    code = ""
    for kind, style in _LINE_STYLES.items():
        if path := " ".join(
            "{:.2f} {:.2f} m {:.2f} {:.2f} l S".format(*line[:4]) for line in lines if line.kind == kind
        ):
            code += f"q {style} {path} Q\n"
    return code


def _ruler_code(ink: Ink, sheet: Sheet) -> str:
    """An inch in quarters and 3 cm in halves, along a margin, to prove that the print was not scaled."""
    font, size = ink.font(_RULER_FONT), ink.press.least_size
    assert font
    first = sheet.placements[0]
    upright = sheet.ruler == "left"
    room = (first.proof.size.height if upright else first.proof.size.width) - 4 * MM
    x, parts = 0.0, []
    for label, length, ticks in (("1 in", INCH, 4), ("3 cm", 30 * MM, 6)):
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
    origin = f"0 1 -1 0 {edge:.2f} {first.y + 2 * MM:.2f}" if upright else f"1 0 0 1 {first.x + 2 * MM:.2f} {edge:.2f}"
    return f"q {origin} cm 0 G 0 g 0.4 w {' '.join(parts)} Q"
