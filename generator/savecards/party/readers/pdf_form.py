"""Fillable PDF character sheets: a form's field names are headings."""

import io
import re
from collections.abc import Iterator

import pikepdf
from pikepdf import Array, Dictionary, Name, String

from savecards.common.errors import Problem, refusal
from savecards.common.patterns import pattern
from savecards.common.text import fold
from savecards.party.fields import FIELDS, NUMBER_FIELDS, Kind, field_for
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.readers.grid import MAX_HEADINGS
from savecards.party.records import NoPartyError, Record, Setting, Value

MAX_FIELDS = 100_000
# Editions and sheets for several characters number their fields: "STR 2", "Name_3", "Luck#1".
_NUMBERED = pattern(r"(.*?[^\W\d_])[ _#.-]*(\d{1,5})")
_NUMBER_FIRST = pattern(r"(?:[A-Za-z]{0,9}[ _]?)(\d{1,5})[ _.-]+(.*)")
_PRINTED_TEXT_ADVICE = "If its text can be selected, copy it into a .txt file; if it is a scan, type the scores in."


def read_pdf_form(data: bytes, source: str, interpreter: Interpreter) -> Iterator[Record]:
    try:
        with pikepdf.open(io.BytesIO(data)) as pdf:
            filled = list(_filled_fields(pdf, source))
    except pikepdf.PasswordError:
        raise refusal(source, "is encrypted. Open it with its password, and save a copy without one.") from None
    except (pikepdf.PikepdfError, RuntimeError, ValueError, TypeError, AttributeError):
        raise refusal(source, "is not a PDF that can be read: it is damaged or cut short.") from None
    if not filled:
        raise NoPartyError(Problem(source, f"is a PDF with no filled-in form fields. {_PRINTED_TEXT_ADVICE}"))
    sheets: dict[str, list[Value]] = {}
    named = [(*_heading_and_number(name), text) for name, text in filled]
    labels = list(dict.fromkeys(label for label, _, _ in named))[:MAX_HEADINGS]
    english_for = dict(zip(labels, interpreter.headings(labels), strict=True))
    for label, number, text in named:
        heading = english_for.get(label, label)
        # A sheet's boxes of free text hold a class's rules as often as anything of the character's.
        is_free_text = field_for(heading) == "notes" or re.search(r"abilit|skill|descr|spell", heading, re.I)
        setting = Setting.REMARK if is_free_text and len(text) > 6 else Setting.PLAIN
        sheets.setdefault(number, []).append(Value(heading, text, setting=setting))
    scored = [
        number
        for number, values in sheets.items()
        if sum(field_for(one.heading) in NUMBER_FIELDS for one in values) > 2
    ]
    if len(scored) < 2:
        # Beside "Level", a "Level 2" is something else, such as a number of spells.
        own = scored[0] if scored else ""
        headings = {value.heading for value in sheets.get(own, ())}
        values = [
            value._replace(heading=f"{value.heading} {number}".strip())
            if number != own and value.heading in headings and not _is_a_list(value)
            else value
            for number, values in sheets.items()
            for value in values
        ]
        yield Record(source, "", values)
        return
    for number, values in sheets.items():
        place = f"sheet {number}" if number else "the first sheet"
        yield Record(source, place, values, aside="" if number in scored else f"the fields of {place}")


def _is_a_list(value: Value) -> bool:
    field = field_for(value.heading)
    return field is not None and FIELDS[field].kind is Kind.LIST


def _heading_and_number(name: str) -> tuple[str, str]:
    name = re.sub(r"\[\d+\]", "", name).strip()
    if field_for(name):
        return name, ""
    if (match := _NUMBER_FIRST.fullmatch(name)) and fold(match[2]):
        return match[2], match[1]
    if match := _NUMBERED.fullmatch(name):
        return match[1], match[2]
    last_part = name.rpartition(".")[2]
    return (last_part if field_for(last_part) else name), ""


def _filled_fields(pdf: pikepdf.Pdf, source: str) -> Iterator[tuple[str, str]]:
    """Merging PDFs can lose the form's list of fields, so those on the pages are looked at too."""
    form = pdf.Root.get("/AcroForm")
    listed = form.get("/Fields") if isinstance(form, Dictionary) else None
    waiting = [(field, "") for field in reversed(list(listed))] if isinstance(listed, Array) else []
    if not waiting:
        widgets = [one for page in pdf.pages for one in page.obj.get("/Annots", Array()) if isinstance(one, Dictionary)]
        waiting = [(widget if "/T" in widget else widget.get("/Parent", widget), "") for widget in reversed(widgets)]
    seen = set()
    for _ in range(MAX_FIELDS):
        if not waiting:
            return
        field, above = waiting.pop()
        if not isinstance(field, Dictionary) or (field.is_indirect and field.objgen in seen):
            continue
        seen.add(field.objgen)
        name = ".".join(filter(None, [above, str(field.get("/T", ""))]))[-200:]
        if "/T" in field and (text := _text(field.get("/V"))):
            yield name, text
        waiting += [(kid, name) for kid in reversed(list(field.get("/Kids", Array())))]
    raise refusal(source, f"is over the limit of {MAX_FIELDS:,} form fields.")


def _text(value: object) -> str:
    if isinstance(value, Name):
        return "" if value == Name.Off else str(value)[1:]
    if isinstance(value, Array):
        return "; ".join(str(item) for item in value if isinstance(item, String))
    return str(value).replace("\r", "\n").strip() if isinstance(value, String | int) else ""
