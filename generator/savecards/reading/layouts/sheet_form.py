"""A sheet laid out as one character's form, with labels anywhere and each value beside its label."""

from collections.abc import Iterator, Sequence

from savecards.reading.formats.located import Mark, Value
from savecards.reading.formats.sheet import Row, Sheet
from savecards.reading.grammar.headings import Standing, heading_of
from savecards.reading.words.fields import LIST_FIELDS, SCORE_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, words_are


def is_a_form(rows: Sequence[Row], lexicon: Lexicon) -> bool:
    """Labels stand in more than one column, and no row gives a score for two characters."""
    label_columns = set()
    for _, cells in rows:
        fields = [heading_of(cell, lexicon).field for cell in cells[:30]]
        filled = [cell for cell in cells if cell]
        high_numbers = sum(cell.isdecimal() and int(cell[:3]) > 3 for cell in filled[1:3])
        if heading_of(filled[0], lexicon).field in SCORE_FIELDS and high_numbers > 1:
            return False
        for index in range(len(fields) - 1):
            # "Will" after "Name" is a name, though it is also a heading.
            stands_alone = fields[index] and not fields[index + 1] and not (index and fields[index - 1])
            if cells[index + 1] and (stands_alone or cells[index].endswith(":")):
                label_columns.add(index)
    return len(label_columns) > 1


def form_values(rows: Sequence[Row], sheet: Sheet, lexicon: Lexicon) -> Iterator[Value]:
    caption = ""  # a row of one cell, such as "GM only" or "Equipment", heads the rows below it
    for number, cells in rows:
        if len(cells) - cells.count("") == 1 and _is_a_caption(text := next(filter(None, cells)), lexicon):
            caption = text.removesuffix(":")
            continue
        filled = [(column, cell) for column, cell in enumerate(cells, 1) if cell][::-1]
        is_first = True
        while filled:
            column, cell = filled.pop()
            is_label = cell.endswith(":") or bool(heading_of(cell, lexicon).field)
            if filled and _is_value_of(cell, filled[-1][1], is_label or is_first, lexicon):
                value = Value(cell.removesuffix(":"), filled[-1][1], number, filled.pop()[0])
            else:
                value = Value(*_label_and_value(cell, lexicon), number, column)
            if caption and heading_of(value.heading, lexicon).field in ("", *LIST_FIELDS):
                value = value._replace(above=(caption,))
            is_hidden = number in sheet.hidden_rows or value.column in sheet.hidden_columns
            if value.heading or not is_label:
                yield value.marked(Mark.HIDDEN) if is_hidden else value
            is_first = False


def _is_a_caption(text: str, lexicon: Lexicon) -> bool:
    heading = heading_of(text, lexicon)
    is_a_list = heading.field in LIST_FIELDS or heading.standing is Standing.NOT_IN_USE
    return heading.is_known and (
        heading.is_secret or is_a_list or words_are(heading.tokens, Tag.SECTION, "field.scores")
    )


def _is_value_of(label: str, text: str, may_be_label: bool, lexicon: Lexicon) -> bool:
    field = heading_of(text, lexicon).field
    if text.endswith(":") or not field:
        return may_be_label and not text.endswith(":")
    is_a_persons = heading_of(label, lexicon).field in ("name", "player")
    return is_a_persons and field not in ("class", "level", "player", "occupation")


def _label_and_value(cell: str, lexicon: Lexicon) -> tuple[str, str]:
    """A cell may hold both: "Ref +1"."""
    cut = next((token for token in lexicon.tokens(cell[:40]) if token.has(":", Tag.NUMBER, Tag.SIGNED)), None)
    label, text = (cell[: cut.start].strip(), cell[cut.start :].lstrip(": ")) if cut else ("", "")
    return (label, text) if text and heading_of(label, lexicon).field else ("", cell)
