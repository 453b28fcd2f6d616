"""Icons as inline SVG, which takes the colour of the text around it."""

from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from markupsafe import Markup

from savecards.press.text.fonts import ICON_FONT, FontShelf


def icon_svg(fonts: FontShelf, name: str) -> Markup:
    shaper, glyph = fonts.asset_font(ICON_FONT).shaper, fonts.icon_glyph(name)
    path, bounds = SVGPathPen(None, ntos="{:.0f}".format), ControlBoundsPen(None)
    for pen in (path, bounds):
        shaper.draw_glyph_with_pen(glyph, pen)
    left, bottom, right, top = map(round, bounds.bounds)
    # A font's y runs upwards, and a drawing's downwards.
    return Markup(
        f'<svg class="icon" aria-hidden="true" viewBox="{left} {-top} {right - left} {top - bottom}">'
        f'<path transform="scale(1 -1)" d="{path.getCommands()}"/></svg>'
    )
