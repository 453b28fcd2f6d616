"""The drawing code for a plate and what goes over it. ReportLab encodes the text and subsets the fonts."""

from reportlab.pdfbase.ttfonts import TTFError
from reportlab.pdfgen.canvas import Canvas

from savecards.pieces.page import Span
from savecards.press.plate import Box, Colour, Mark, Plate, Slot, TextStyle
from savecards.press.press import Press, Proof
from savecards.press.skeleton import Marked, Value
from savecards.press.typeset import Font, Setting, ShapedText, baseline_depth, fit, line_width
from savecards.text import quote


class Ink:
    """Belongs to one PDF. Most values recur from card to card, so each slot remembers the code for each."""

    def __init__(self, press: Press, fonts: dict[str, Font | None]) -> None:
        self.press, self.fonts = press, fonts
        self.plates: dict[tuple[Plate, int], str] = {}  # with each page's form name
        self.shaped: dict[ShapedText, str] = {}  # likewise
        self._shaped_subjects: dict[ShapedText, dict[str, None]] = {}
        self._canvas = Canvas(None, invariant=True, pageCompression=False)
        self._document = self._canvas._doc
        self._memos: dict[str, list[tuple[int, Slot, dict[Value, str]]]] = {}
        self._encoded: dict[tuple[Font, float, str], str] = {}

    def code(self, proof: Proof, forms: dict[str, None]) -> str:
        """Adds the names of the forms that it draws to `forms`."""
        name = self.plates.setdefault((proof.plate, proof.page_number), f"Plate{len(self.plates)}")
        forms[name] = None
        if name not in self._memos:
            self._memos[name] = [(slot.number, slot, {"": ""}) for slot in proof.plate.pages[proof.page_number]]
        parts = [f"q/{name} Do Q\n"]
        values = proof.values
        for number, slot, memo in self._memos[name]:
            code = memo.get(values[number])
            if code is None:
                code, reusable = self._slot_code(slot, values[number], proof.subjects.get(number, proof.about), forms)
                if reusable:
                    memo[values[number]] = code
            parts.append(code)
        return "".join(parts)

    def fonts_pdf(self) -> bytes:
        """An empty page whose resources hold the subsets of the fonts, once all text is set."""
        self._canvas.showPage()
        pdf: bytes = self._canvas.getpdfdata()
        return pdf

    def shaped_pdf(self) -> tuple[bytes, list[float]]:
        """A page for each shaped text, and how far below the top of its slot each belongs."""
        engine = self.press.engine  # before the import, since it is what explains a missing Pango
        from savecards.press.shaped import shape

        pdf, settings = shape(
            engine, {text: next(iter(who)) for text, who in self._shaped_subjects.items()}, self.press.track
        )
        for (text, subjects), setting in zip(self._shaped_subjects.items(), settings, strict=True):
            for about in subjects if setting.shortened else ():
                self._warn_shortened(about, "".join(span.text for span in text.spans))
        return pdf, [setting.drop for setting in settings]

    def font(self, name: str) -> Font | None:
        """None for a font that ReportLab can't read, which leaves its text to WeasyPrint."""
        if name not in self.fonts:
            try:
                self.fonts[name] = Font(name, self.press.assets.read(name)) if name else None
            except TTFError:
                self.fonts[name] = None
        return self.fonts[name]

    def _warn_shortened(self, about: str, text: str) -> None:
        message = f"{quote(text.replace(chr(10), ' '))} is too long for its place, and ends in an ellipsis."
        self.press.warn(about, message)

    def show(self, font: Font, size: float, text: str) -> str:
        key = font, size, text
        if key not in self._encoded:
            self._encoded[key] = "".join(
                f"{font.ttf.getSubsetInternalName(subset, self._document)} {size:g} Tf<{chunk.hex()}>Tj"
                for subset, chunk in font.ttf.splitString(text, self._document)
            )
        return self._encoded[key]

    def _slot_code(self, slot: Slot, value: Value, about: str, forms: dict[str, None]) -> tuple[str, bool]:
        style, code = slot.style, ""
        if isinstance(value, Marked):
            value = value.text
            if slot.mark:
                style, code = slot.mark.style, _mark_code(slot.mark)
        given = (Span(value),) if isinstance(value, str) else value
        spans = tuple([Span(text.upper() if style.capitals else text, strong) for text, strong in given if text])
        if not spans:
            return code, True
        plain = self.font(style.font)
        strong = self.font(style.strong_font) if any(span.strong for span in spans) else plain
        box = slot.box
        if plain and strong and all((strong if bold else plain).sets_plainly(text) for text, bold in spans):
            setting = fit(spans, (plain, strong), box, style, self.press.least_size)
            if setting.shortened:
                self._warn_shortened(about, str(value))
            return code + self._text_code(setting, box, style), not setting.shortened
        text = ShapedText(spans, box.width, box.height, style, self.press.least_size)
        self._shaped_subjects.setdefault(text, {})[about] = None
        name = self.shaped.setdefault(text, f"Text{len(self.shaped)}")
        forms[name] = None
        return f"{code}q 1 0 0 1 {box.x:g} {box.y + box.height:.2f} cm/{name} Do Q\n", False

    def _text_code(self, setting: Setting, box: Box, style: TextStyle) -> str:
        size = setting.size
        y = box.y + box.height - baseline_depth(box.height, style, size, len(setting.lines))
        parts = [f"BT {_rgb(style.colour)} rg"]
        for line in setting.lines:
            parts.append(f"1 0 0 1 {box.x + (box.width - line_width(line) * size) * style.align:.2f} {y:.2f} Tm")
            start = 0
            for end, run in enumerate(line, 1):
                if end == len(line) or line[end].font is not run.font:
                    parts.append(self.show(run.font, size, "".join([one.text for one in line[start:end]])))
                    start = end
            y -= size * style.leading
        return " ".join(parts) + " ET\n"


def _rgb(colour: Colour) -> str:
    return f"{colour[0]:g} {colour[1]:g} {colour[2]:g}"


def _mark_code(mark: Mark) -> str:
    x, y, width, height = mark.box
    code = f"{_rgb(mark.fill)} rg {x:g} {y:g} {width:g} {height:g} re f\n" if mark.fill else ""
    right, top = x + width, y + height
    for side, (thickness, colour) in enumerate(mark.borders):
        if thickness:
            inset = thickness / 2
            ends = (
                (x, top - inset, right, top - inset),
                (right - inset, y, right - inset, top),
                (x, y + inset, right, y + inset),
                (x + inset, y, x + inset, top),
            )[side]
            code += "{} RG {:g} w {:.2f} {:.2f} m {:.2f} {:.2f} l S\n".format(_rgb(colour), thickness, *ends)
    return code
