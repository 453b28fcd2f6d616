"""The drawing code for a sheet: its plates, and the values that go in their slots."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from savecards.common.errors import UserError
from savecards.common.text import quote
from savecards.press.output.drawing import Drawing, fill_colour_code, glyph_code, glyphs_code, text_code
from savecards.press.output.pictures import PictureUse
from savecards.press.plates.plate import Border, Mark, Plate, Slot, TextStyle
from savecards.press.press import Press
from savecards.press.proof import Face, Proof
from savecards.press.sheets.guides import Guides
from savecards.press.sheets.imposition import Placement, Sheet
from savecards.press.sizes import Box
from savecards.press.text.fitting import Setting, first_baseline
from savecards.press.text.fonts import Font, missing_glyph
from savecards.press.text.shaping import MissingGlyphError, Position
from savecards.press.text.words import ICON_SIZE, Line, Piece
from savecards.press.values import Figure, FirstThatFits, FormField, Icon, Marked, Picture, Rich, Room, Text, Value

_TEXTS = (str, Rich, FirstThatFits)
_ICON_DROP = 0.2  # ems below the baseline

_Stretch = tuple[float, str, str]  # of a line: how many ems along it starts, and its icon or its glyphs' code


class PlacedField(NamedTuple):
    name: str
    box: Box
    style: TextStyle
    upside_down: bool


class UsedFont(NamedTuple):
    name: str
    letters: dict[int, str]  # by glyph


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
        self._stretches: dict[Line, list[_Stretch]] = {}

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
            self._proof(proof, drawing, sheet.has_plates)
            drawing.pop_state()
            if self._face_codes[proof.face].has_fields:
                fields += _fields_of(placement)
        if sheet.guides:
            drawing.draw(self.guides.setdefault(sheet.guides, f"Guides{len(self.guides)}"))
        return str(drawing), fields

    def _proof(self, proof: Proof, drawing: Drawing, has_plate: bool = True) -> None:
        face = self._face_codes.get(proof.face) or self._new_face(proof.face)
        if face.behind:
            drawing.add(self._slots(face, face.behind, proof))
        if has_plate:
            drawing.draw(face.name)
        drawing.add(self._slots(face, face.over, proof))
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
                if not isinstance(value, _TEXTS) and isinstance(_unmarked(value), FormField):
                    face.has_fields = True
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
        style, mark = slot.style, ""
        if isinstance(value, Marked):
            value = _unmarked(value)
            if slot.mark:
                style, mark = slot.mark.style, _mark_code(slot.mark)
        if isinstance(value, _TEXTS):
            setting = self._fit(value, slot.box, style, about)
            return mark + self._text_code(setting, slot.box, style), not setting.is_cut
        return mark + self._art_code(slot, value, style, about), True

    def _art_code(self, slot: Slot, value: Value, style: TextStyle, about: str) -> str:
        drawing, box = Drawing(), slot.box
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
                drawing.add(self._text_code(self._fit(text, area, aligned, about), area, aligned))
        return str(drawing)

    def _fit(self, text: Text | FirstThatFits, box: Box, style: TextStyle, about: str) -> Setting:
        try:
            setting = self._press.fitter.fit(text, box, style)
        except MissingGlyphError as error:
            raise UserError(missing_glyph(about, error.letter)) from None
        if setting.is_cut:
            shown = quote(str(text[-1] if isinstance(text, FirstThatFits) else text).rpartition("\n")[2])
            self._press.warn(about, f"{shown} is too long for its place ({self._piece}), and ends in an ellipsis.")
        return setting

    def _text_code(self, setting: Setting, box: Box, style: TextStyle) -> str:
        size, y = setting.size, first_baseline(box, style, setting)
        codes, icons = [fill_colour_code(style.colour)], []
        for line in setting.lines:
            x = box.x + (box.width - line.width * size) * style.align
            for offset, icon, glyphs in self._stretches.get(line) or self._new_line(line):
                if icon:
                    icons.append((icon, x + offset * size, y - _ICON_DROP * size))
                else:
                    codes.append(text_code(x + offset * size, y, size, glyphs))
            y -= size * style.leading
        if icons:
            drawing = Drawing().fill_colour(style.icon_colour)
            for icon, x, y in icons:
                drawing.draw_at(self._icon(icon), x, y, round(ICON_SIZE * size, 2))
            codes.append(str(drawing))
        return "".join(codes)

    def _new_line(self, line: Line) -> list[_Stretch]:
        stretches = self._stretches[line] = []
        start = offset = 0.0
        glyphs = ""
        for piece in line.left_to_right():
            if piece.icon:
                stretches += [(start, "", glyphs)] if glyphs else []
                stretches.append((offset, piece.icon, ""))
                start, glyphs = offset + piece.width, ""
            else:
                glyphs += self._piece_codes.get(piece) or self._new_piece(piece)
            offset += piece.width
        if glyphs:
            stretches.append((start, "", glyphs))
        return stretches

    def _new_piece(self, piece: Piece) -> str:
        code = ""
        for run in piece.runs:
            used = self.fonts.get(run.font) or self.fonts.setdefault(run.font, UsedFont(f"F{len(self.fonts)}", {}))
            used.letters.update(zip(run.glyphs, run.letters, strict=True))
            code += glyphs_code(used.name, map(_glyph_code, repeat(run.font), run.glyphs, run.positions))
        self._piece_codes[piece] = code
        return code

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


@lru_cache(maxsize=256)
def _mark_code(mark: Mark) -> str:
    drawing = Drawing()
    if mark.fill:
        drawing.fill_colour(mark.fill).rectangle(mark.box, mark.radius).fill()
    top, right, bottom, left = mark.borders
    if top == right == bottom == left:
        if top.width:
            inner = mark.box.grown(-top.width / 2)
            drawing.pen(top.colour, top.width).rectangle(inner, mark.radius - top.width / 2).stroke()
        return str(drawing)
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
    return str(drawing)


@lru_cache(maxsize=8192)
def _glyph_code(font: Font, glyph: int, position: Position) -> str:
    before, rise, advance, _ = position
    # A viewer moves on by the glyph's own width, so only the difference is written.
    return glyph_code(glyph, before, advance - font.shaper.get_glyph_h_advance(glyph) - before, rise, font.units)
