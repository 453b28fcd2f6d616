"""What each cut of a paragraph is: a labelled value, a line that says who someone is, or loose text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import compress, pairwise

from savecards.reading.formats.outline import Line
from savecards.reading.grammar.headers import Header, Name, header_in, name_in, passing_name_in
from savecards.reading.grammar.headings import fields_of
from savecards.reading.grammar.matching import Matcher, whole
from savecards.reading.layouts.text.cutting import Cut, Cutter
from savecards.reading.layouts.text.labels import Label, Reach
from savecards.reading.layouts.text.paragraphs import Paragraph
from savecards.reading.layouts.text.passages import opening_label, passages
from savecards.reading.words.fields import IDENTITY_FIELDS, NUMBER_FIELDS, SCORE_FIELDS, STAT_FIELDS, TOTAL_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, Tokens, has_any, is_just

_NUMBER = re.compile(r"(?<!\w)(?<!\d,)\d+")
_CAPITALISED = re.compile(r"\b[A-Z][a-zà-öø-ÿ]{2,}\b")
_STAND_INS = ("Xqanda", "Xqebel", "Xqirin", "Xqolor", "Xqumur")  # for names
_LOWEST_MODIFIER = -3
_BARE_CALLING = "saves like"  # the label of a class and level that has none


class Role(Enum):
    STAT = auto()  # a number that a save comes from
    LABELLED = auto()
    HEADER = auto()  # a class or a level, perhaps with a name
    TITLE = auto()  # it may be a name
    BANNER = auto()  # it starts a character, but doesn't name it: "Character 2"
    TEXT = auto()


@dataclass(slots=True, eq=False, repr=False)
class Piece:
    role: Role
    label: str
    text: str
    line: Line
    starts_line: bool
    is_inline: bool = False  # numbers follow it on its line
    field: str = ""
    header: Header | None = None
    name: Name | None = None
    is_companion: bool = False  # "Henchman: Tom"
    fault: str = ""
    start: int = 0  # of its text in its passage, where it is only a value under a known label
    # `scopes` sets these.
    index: int = 0
    paragraph: int = 0
    parents: tuple[Piece, ...] = ()  # the headings, labels and bullets that it stands under

    def on(self, line: Line, text: str) -> Piece:
        return Piece(
            self.role, self.label, text, line, self.starts_line, self.is_inline, self.field, self.header, self.name,
            self.is_companion, self.fault,
        )  # fmt: skip

    @property
    def depth(self) -> int:
        return self.line.depth if self.starts_line else 0

    @property
    def gap(self) -> int:
        return self.line.gap if self.starts_line else 0

    @property
    def caption(self) -> str:
        """What it says of the pieces under it."""
        return self.label or self.text.strip(" :")

    @property
    def identity(self) -> set[str]:
        """Which of a name, a class, a level and an occupation it gives."""
        if header := self.header:
            said = header.name, header.has_class, header.has_level, header.occupation
            return set(compress(("name", "class", "level", "occupation"), said))
        return {self.field} if self.field in IDENTITY_FIELDS and self.text else set()

    @property
    def is_a_firm_header(self) -> bool:
        return self.header is not None and self.header.is_firm and self.header.has_level


def pieces_of(paragraph: Sequence[Line], lexicon: Lexicon) -> list[Piece]:
    pieces: list[Piece] = []
    longest_line = max([len(line.text) for line in paragraph])
    for lines in passages(paragraph, lexicon):
        is_a_line = len(lines) == 1 and not lines[0].depth and not lines[0].is_front_matter
        pieces += _of_a_line(lines[0], lexicon) if is_a_line else _cut(Paragraph(lines, lexicon, longest_line))
    for piece, later in pairwise(piece for piece in pieces if piece.field in ("ac", "saves as", "book saves")):
        if piece.label == _BARE_CALLING and later.field != "ac":  # "AC 4; F1; hp 6; Save F1"
            piece.role, piece.label, piece.field = Role.LABELLED, "its class", ""
    if lexicon.languages:  # in another language, a label may mean two scores
        stats = [piece for piece in pieces if piece.field in STAT_FIELDS]
        for piece, field in zip(stats, fields_of([piece.label for piece in stats], lexicon), strict=True):
            piece.field = field or piece.field
    for piece in pieces:
        if piece.field in SCORE_FIELDS and piece.text.startswith(("-", "−", "–")):  # a dash, as in "Str-13"
            number = lexicon.tokens(piece.text)[0]
            is_a_dash = number.has(Tag.MINUS) and number.number < _LOWEST_MODIFIER
            piece.text = piece.text[1:].lstrip() if is_a_dash else piece.text
    return pieces


def _of_a_line(line: Line, lexicon: Lexicon) -> list[Piece]:
    """Lines that differ only in their names, or in their labelled numbers, are cut alike. Each form is cut once."""
    typed = "\n".join([line.text, *line.bold])
    names = [word for word in _CAPITALISED.findall(line.text) if not lexicon.has_word(word)]
    stand_ins = dict(zip(names, _STAND_INS, strict=False)) if _STAND_INS[0][:2] not in typed else {}
    typed = _swapped(typed, stand_ins)
    if opening_label(line.text, lexicon) and (form := lexicon.remember(_as_a_form, _NUMBER.sub("0", typed))):
        numbers = _NUMBER.findall(typed)
        pieces = [piece.on(line, blanks.format(*numbers)) for piece, blanks in form]
    else:
        pieces = [piece.on(line, piece.text) for piece in lexicon.remember(_cut_alone, typed)]
    own = {stand_in: name for name, stand_in in stand_ins.items()}
    for piece in pieces if own else ():
        piece.label, piece.text = _swapped(piece.label, own), _swapped(piece.text, own)
        piece.name = piece.name and piece.name._replace(text=_swapped(piece.name.text, own))
        if piece.header:
            piece.header = Header._make(_swapped(one, own) if isinstance(one, str) else one for one in piece.header)
    return pieces


def _swapped(text: str, words: dict[str, str]) -> str:
    return _CAPITALISED.sub(lambda word: words.get(word[0], word[0]), text) if words and text else text


def _as_a_form(typed: str, lexicon: Lexicon) -> list[tuple[Piece, str]]:
    """Each piece, and its text with a blank for each number: "{2} ({3})". Nothing unless all are plain values."""
    form = []
    for piece in _cut_alone(typed, lexicon):
        if not piece.start or typed[piece.start - 1] not in " :=(\t" or _NUMBER.search(piece.label):
            return []
        first, *others = _NUMBER.split(piece.text.replace("{", "{{").replace("}", "}}"))
        before = len(_NUMBER.findall(typed, 0, piece.start))
        form.append((piece, first + "".join(f"{{{place}}}{rest}" for place, rest in enumerate(others, before))))
    return form


def _cut_alone(typed: str, lexicon: Lexicon) -> list[Piece]:
    """Of a line, followed by its bold parts."""
    text, *bold = typed.split("\n")
    return _cut(Paragraph([Line(text, 0, bold=tuple(bold))], lexicon))


def _cut(paragraph: Paragraph) -> list[Piece]:
    pieces: list[Piece] = []
    for cut in Cutter(paragraph).cuts():
        piece = Piece(Role.TEXT, "", "", paragraph.line_at(cut.start), cut.starts_a_line, cut.is_inline)
        pieces += _labelled(piece, cut, cut.label, paragraph) if cut.label else [_loose(piece, cut, paragraph)]
    return pieces


def _labelled(piece: Piece, cut: Cut, label: Label, paragraph: Paragraph) -> Iterator[Piece]:
    tokens = _value(paragraph.tokens[label.value[0] : label.value[1] if label.reach is Reach.EXACT else cut.end], label)
    piece.role, piece.label, piece.text = Role.LABELLED, label.text, paragraph.typed(tokens)
    piece.field, piece.fault = label.field, label.fault
    if not label.is_known:
        yield from _under_an_unknown_label(piece, paragraph.tokens[label.start : label.end - 1], tokens, paragraph)
        return
    if not label.is_a_stat and label.field in (*NUMBER_FIELDS, "hp", "ac"):
        piece.field = _field_of_words(label.field, tokens)
    if piece.field in NUMBER_FIELDS:
        piece.role = Role.STAT
    elif piece.field == "name" or (piece.field == "title" and piece.line.is_front_matter):
        header = header_in(paragraph.text, tokens)
        if header and header.name and header.has_level and header.is_firm:
            piece.role, piece.header, piece.field = Role.HEADER, header, ""
    piece.start = tokens[0].start if tokens and not piece.header else 0
    yield piece


def _value(tokens: Tokens, label: Label) -> Tokens:
    """Without the punctuation around it."""
    if (label.is_a_stat and label.reach is Reach.EXACT) or (is_just(tokens, Tag.NUMBER, Tag.SIGNED)):
        return tokens
    # The dash before a total may be its minus.
    rule = (
        "total_value" if label.field in TOTAL_FIELDS else "list_value" if label.reach is Reach.LINE else "short_value"
    )
    match = whole(rule, tokens)
    return match.part("value") if match else ()


def _field_of_words(field: str, tokens: Tokens) -> str:
    """A number's label before something else: "Personality: curt" is no score, but "Con: l2" is a slip for one."""
    if field == "luck" and has_any(tokens[:1], Tag.WORD):
        return "augur"
    is_a_slip = len(tokens) <= 3 and has_any(tokens, Tag.NUMBER) and field in NUMBER_FIELDS
    return field if is_a_slip or (field == "saves as" and tokens) else ""


def _under_an_unknown_label(piece: Piece, label: Tokens, tokens: Tokens, paragraph: Paragraph) -> Iterator[Piece]:
    """The label may be a name, a chat line's sender, or what a companion is to its owner."""
    text = paragraph.text
    if whole("banner", label):
        yield Piece(Role.BANNER, "", piece.label, piece.line, piece.starts_line)
        if tokens:
            yield _identified(Piece(Role.TEXT, "", piece.text, piece.line, True, piece.is_inline), tokens, paragraph)
        return
    piece.is_companion = whole("companion_label", label) is not None
    name = name_in(text, label, is_sure=piece.is_inline)
    in_the_label, in_the_value = header_in(text, label), header_in(text, tokens) if tokens else None
    if in_the_label and in_the_label.has_level and not in_the_value:
        piece.header, piece.name = in_the_label._replace(rest=piece.text), name
    elif in_the_value and in_the_value.has_level:
        # "Mentor: Odo, Cleric 7" is in passing, unless numbers follow.
        is_firm = (piece.is_companion or piece.is_inline) and in_the_value.is_firm
        own_name = in_the_value.name or (name.text if name else "")
        piece.header = in_the_value._replace(name=own_name, is_firm=is_firm)
    elif piece.is_companion and tokens:
        piece.name = name_in(text, tokens, is_sure=True) or name
    elif piece.starts_line and (piece.is_inline or not tokens):
        band = passing_name_in(text, tokens) if tokens else None  # "At night: 3 kobolds. AC 7"
        piece.name = band if band and band.how_many else name
    if piece.header or piece.name:
        piece.role = Role.HEADER if piece.header else Role.TITLE
    yield piece


def _loose(piece: Piece, cut: Cut, paragraph: Paragraph) -> Piece:
    tokens = paragraph.tokens[cut.start : cut.end]
    piece.text = paragraph.typed(tokens)
    if cut.starts_a_line:
        sender = Matcher(tokens[:20]).at("chat_sender", 0)
        return _identified(piece, tokens[sender.end if sender else 0 :], paragraph)
    if cut.is_in_a_stat_line and (calling := whole("bare_calling", tokens)):
        piece.role, piece.label, piece.field = Role.STAT, _BARE_CALLING, "saves as"
        piece.text = paragraph.typed(calling.part("calling"))
    elif cut.is_in_a_stat_line and tokens[0].has(Tag.IMMUNE):
        piece.role, piece.label, piece.field = Role.LABELLED, "special", "traits"
    elif (header := header_in(paragraph.text, tokens)) and (not header.name or cut.is_inline):
        piece.role, piece.header = Role.HEADER, header
    elif (
        cut.is_inline and paragraph.has(cut.start - 1, ".", ")") and (not cut.is_in_a_stat_line or tokens[-1].has("("))
    ):
        return _identified(piece, tokens, paragraph)
    return piece


def _identified(piece: Piece, tokens: Tokens, paragraph: Paragraph) -> Piece:
    """Text that starts a line may say who someone is."""
    if whole("banner", tokens) and has_any(tokens, Tag.WORD, "#"):
        piece.role = Role.BANNER
        return piece
    piece.header = header_in(paragraph.text, tokens)
    if piece.is_inline and not piece.header:
        piece.name = _name_before_numbers(tokens, piece.line, paragraph)
    else:
        piece.name = name_in(
            paragraph.text, tokens, is_sure=bool(piece.line.depth) or paragraph.heads_a_list(piece.line)
        )
    piece.role = Role.HEADER if piece.header else Role.TITLE if piece.name else Role.TEXT
    return piece


def _name_before_numbers(tokens: Tokens, line: Line, paragraph: Paragraph) -> Name | None:
    """All of the text, or what is bold in it, or else a name in passing: "In the corner are 4 orcs (AC 7"."""
    name = name_in(paragraph.text, tokens[:-1] if has_any(tokens[-1:], ".") else tokens, is_sure=True)
    if name and not has_any(tokens, Tag.VERB, Tag.IT) and tokens[0].has(Tag.CAPITAL, Tag.NUMBER, Tag.DICE):
        return name
    typed = paragraph.typed(tokens)
    if bold := next((one for one in reversed(line.bold) if one and one in typed), ""):
        return name_in(bold, paragraph.lexicon.tokens(bold), is_sure=True)
    return passing_name_in(paragraph.text, tokens)
