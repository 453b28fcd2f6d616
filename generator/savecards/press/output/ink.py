"""The drawing code for a sheet: its plates, and the values that go in their slots."""

from dataclasses import dataclass, field
from typing import NamedTuple

from savecards.common.errors import UserError
from savecards.common.text import quote
from savecards.press.output.drawing import Drawing, glyph_code, glyphs_code
from savecards.press.output.pictures import PictureUse
from savecards.press.plates.plate import Border, Mark, Plate, Slot, TextStyle
from savecards.press.press import Press
from savecards.press.proof import Face, Proof
from savecards.press.sheets.guides import Guides
from savecards.press.sheets.imposition import Placement, Sheet
from savecards.press.sizes import Box
from savecards.press.text.fitting import Setting, first_baseline
from savecards.press.text.fonts import Font, missing_glyph
from savecards.press.text.shaping import MissingGlyphError, Run
from savecards.press.text.words import ICON_SIZE, Piece, left_to_right, width_of
from savecards.press.values import Figure, FirstThatFits, FormField, Icon, Marked, Picture, Room, Text, Value

_ICON_DROP = 0.2  # ems below the baseline


class PlacedField(NamedTuple):
    name: str
    box: Box
    style: TextStyle
    upside_down: bool


@dataclass
class UsedFont:
    name: str
    letters: dict[int, str] = field(default_factory=dict)  # by glyph
    codes: dict[object, str] = field(default_factory=dict)  # by glyph and position


@dataclass
class _FaceCode:
    """Most values recur from card to card, so each slot remembers the code for each."""

    name: str
    behind: list[tuple[int, Slot, dict[Value, str]]]
    over: list[tuple[int, Slot, dict[Value, str]]]
    has_fields: bool = False


class Ink:
    """Belongs to one PDF, and notes everything that its code names."""

    def __init__(self, press: Press, piece: str) -> None:
        self._press, self._piece = press, piece
        self.fonts: dict[Font, UsedFont] = {}
        self.icons: dict[str, str] = {}  # icon -> its form's name
        self.plates: dict[tuple[Plate, int], str] = {}
        self.faces: dict[str, tuple[Face, str]] = {}  # form's name -> the face and its code
        self.guides: dict[Guides, str] = {}
        self.pictures: dict[PictureUse, str] = {}
        self._face_codes: dict[Face, _FaceCode] = {}
        self._piece_codes: dict[Piece, str] = {}

    def sheet(self, sheet: Sheet) -> tuple[str, list[PlacedField]]:
        drawing, fields = Drawing(), []
        for placement in sheet.placements:
            proof, x, y, upside_down, clip = placement
            drawing.push_state()
            if clip:
                drawing.rectangle(clip).clip()
            if upside_down:
                drawing.transform(x + proof.size.width, y + proof.size.height, -1)
            else:
                drawing.transform(x, y)
            self._proof(proof, drawing)
            drawing.pop_state()
            if self._face_codes[proof.face].has_fields:
                fields += _fields_of(placement)
        if sheet.guides:
            drawing.draw(self.guides.setdefault(sheet.guides, f"Guides{len(self.guides)}"))
        return str(drawing), fields

    def _proof(self, proof: Proof, drawing: Drawing) -> None:
        face = self._face_codes.get(proof.face) or self._new_face(proof.face)
        if face.behind:
            drawing.add(self._slots(face, face.behind, proof))
        drawing.draw(face.name).add(self._slots(face, face.over, proof))
        for insert in proof.inserts:
            drawing.push_state().transform(insert.x, insert.y)
            self._proof(insert.proof, drawing)
            drawing.pop_state()

    def _slots(self, face: _FaceCode, slots: list[tuple[int, Slot, dict[Value, str]]], proof: Proof) -> str:
        codes, values = [], proof.values
        for index, slot, known in slots:
            code = known.get(values[index])
            if code is None:
                value = values[index]
                code, is_reusable = self._slot(slot, value, proof.about)
                face.has_fields = face.has_fields or isinstance(_unmarked(value), FormField)
                if is_reusable:
                    known[value] = code
            codes.append(code)
        return "".join(codes)

    def _new_face(self, face: Face) -> _FaceCode:
        """The plate and its fixed values become one form."""
        plate_name = self.plates.setdefault((face.plate, face.page_number), f"Plate{len(self.plates)}")
        drawing = Drawing().draw(plate_name)
        for slot, value in face.fixed:
            drawing.add(self._slot(slot, value, "")[0])
        name = f"Face{len(self.faces)}"
        self.faces[name] = face, str(drawing)
        code = self._face_codes[face] = _FaceCode(name, [], [])
        for index, slot in enumerate(face.slots):
            (code.behind if slot.is_behind else code.over).append((index, slot, {"": ""}))
        return code

    def _slot(self, slot: Slot, value: Value, about: str) -> tuple[str, bool]:
        """The code, and whether it can serve again without anyone missing a warning."""
        drawing, style, box = Drawing(), slot.style, slot.box
        if isinstance(value, Marked) and slot.mark:
            style = slot.mark.style
            _draw_mark(slot.mark, drawing)
        value = _unmarked(value)
        if isinstance(value, Icon):
            side = min(box.width, box.height)
            drawing.fill_colour(style.icon_colour)
            drawing.draw_at(
                self._icon(value.name), box.x + (box.width - side) / 2, box.y + (box.height - side) / 2, side
            )
        elif isinstance(value, Picture):
            area = slot.picture_box if value.is_cropped else box
            drawing.push_state().rectangle(slot.picture_box, slot.radius).clip()
            drawing.draw(self.pictures.setdefault(PictureUse(value, area), f"Picture{len(self.pictures)}")).pop_state()
        elif isinstance(value, Figure):
            for text, area, align in value.draw(slot, drawing):
                aligned = style._replace(align=align)
                self._draw_text(self._fit(text, area, aligned, about), area, aligned, drawing)
        elif value and not isinstance(value, FormField | Room):
            setting = self._fit(value, box, style, about)
            self._draw_text(setting, box, style, drawing)
            return str(drawing), not setting.is_cut
        return str(drawing), True

    def _fit(self, text: Text | FirstThatFits, box: Box, style: TextStyle, about: str) -> Setting:
        try:
            setting = self._press.fitter.fit(text, box, style)
        except MissingGlyphError as error:
            raise UserError(missing_glyph(about, error.letter)) from None
        if setting.is_cut:
            shown = quote(str(text.texts[-1] if isinstance(text, FirstThatFits) else text).rpartition("\n")[2])
            self._press.warn(about, f"{shown} is too long for its place ({self._piece}), and ends in an ellipsis.")
        return setting

    def _draw_text(self, setting: Setting, box: Box, style: TextStyle, drawing: Drawing) -> None:
        size, y = setting.size, first_baseline(box, style, setting)
        icons = []
        drawing.fill_colour(style.colour)
        for line in setting.lines:
            start = x = box.x + (box.width - width_of(line) * size) * style.align
            glyphs: list[str] = []
            for piece in left_to_right(line):
                if piece.icon:
                    if glyphs:
                        drawing.text(start, y, size, "".join(glyphs))
                    icons.append((piece.icon, x, y - _ICON_DROP * size))
                    start, glyphs = x + piece.width * size, []
                else:
                    glyphs.append(self._piece_codes.get(piece) or self._new_piece(piece))
                x += piece.width * size
            if glyphs:
                drawing.text(start, y, size, "".join(glyphs))
            y -= size * style.leading
        if icons:
            drawing.fill_colour(style.icon_colour)
        for icon, x, y in icons:
            drawing.draw_at(self._icon(icon), x, y, round(ICON_SIZE * size, 2))

    def _new_piece(self, piece: Piece) -> str:
        code = self._piece_codes[piece] = "".join([self._run_code(run) for run in piece.runs])
        return code

    def _run_code(self, run: Run) -> str:
        font = run.font
        used = self.fonts.get(font) or self.fonts.setdefault(font, UsedFont(f"F{len(self.fonts)}"))
        placed = list(zip(run.glyphs, run.positions, strict=True))
        try:
            return glyphs_code(used.name, [used.codes[one] for one in placed])
        except KeyError:  # after the first few names, a new glyph or kern is rare
            for (glyph, position), letters in zip(placed, run.letters, strict=True):
                used.letters.setdefault(glyph, letters)
                before, rise, advance, _ = position
                # A viewer moves on by the glyph's own width, so only the difference is written.
                after = advance - font.shaper.get_glyph_h_advance(glyph) - before
                used.codes[glyph, position] = glyph_code(glyph, before, after, rise, font.units)
            return glyphs_code(used.name, [used.codes[one] for one in placed])

    def _icon(self, name: str) -> str:
        return self.icons.setdefault(name, f"I{len(self.icons)}")


def _unmarked(value: Value) -> Text | FirstThatFits | Icon | Picture | Figure | FormField | Room:
    return _unmarked(value.value) if isinstance(value, Marked) else value


def _fields_of(placement: Placement) -> list[PlacedField]:
    proof = placement.proof
    return [
        PlacedField(f"{proof.about} {one.name}", placement.on_the_sheet(slot.box), slot.style, placement.upside_down)
        for slot, value in zip(proof.face.slots, proof.values, strict=True)
        if isinstance(one := _unmarked(value), FormField)
    ]


def _draw_mark(mark: Mark, drawing: Drawing) -> None:
    if mark.fill:
        drawing.fill_colour(mark.fill).rectangle(mark.box, mark.radius).fill()
    top, right, bottom, left = mark.borders
    if top == right == bottom == left:
        if top.width:
            inner = mark.box.grown(-top.width / 2)
            drawing.pen(top.colour, top.width).rectangle(inner, mark.radius - top.width / 2).stroke()
        return
    x, y, width, height = mark.box
    sides: list[tuple[Border, Box]] = [
        (top, Box(x, y + height - top.width, width, top.width)),
        (right, Box(x + width - right.width, y, right.width, height)),
        (bottom, Box(x, y, width, bottom.width)),
        (left, Box(x, y, left.width, height)),
    ]
    for border, strip in sides:
        if border.width:
            drawing.fill_colour(border.colour).rectangle(strip).fill()
