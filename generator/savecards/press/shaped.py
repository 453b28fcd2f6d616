"""Text that needs fallback fonts, shaping or right-to-left order: WeasyPrint sets it, a small page for each."""

import unicodedata
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from savecards.errors import UserError
from savecards.pieces.page import Span
from savecards.press.boxes import measure
from savecards.press.complaints import MissingGlyphsError, missing_glyph
from savecards.press.engine import Engine
from savecards.press.typeset import ELLIPSIS, RUN_ON, ShapedText, baseline_depth, line_room
from savecards.progress import Track

PAGE_SIDE = 3600  # points: larger than any slot
_BATCH = 250
_PLACE = "text"


class ShapedSetting(NamedTuple):
    drop: float  # from the top of the slot to the top of the text
    shortened: bool


class _Attempt(NamedTuple):
    number: int
    spans: tuple[Span, ...]
    size: float
    shortened: bool = False


def shape(engine: Engine, texts: dict[ShapedText, str], track: Track) -> tuple[bytes, list[ShapedSetting]]:
    """A PDF with a page for each text, set at its top left. `texts` says whom each is about."""
    requests = list(texts)
    done: dict[int, tuple[Any, ShapedSetting]] = {}
    document = None
    for start in track(range(0, len(requests), _BATCH), "Setting other scripts"):
        attempts = [
            _Attempt(number, _run_on(text.spans), text.style.size)
            for number, text in enumerate(requests[start : start + _BATCH], start)
        ]
        while attempts:
            document = _render(engine, attempts, requests)
            retries = []
            for attempt, page in zip(attempts, measure.page_for_each_block(document.pages[0]), strict=True):
                text, lines = requests[attempt.number], measure.lines(page)
                if retry := _smaller(attempt, text, lines):
                    retries.append(retry)
                    continue
                drop = baseline_depth(text.height, text.style, attempt.size, len(lines)) - measure.first_baseline(page)
                done[attempt.number] = page, ShapedSetting(drop, attempt.shortened)
            attempts = retries
    assert document is not None
    pages, settings = zip(*(done[number] for number in range(len(requests))), strict=True)
    try:
        return engine.write(document.copy(pages), _PLACE), list(settings)
    except MissingGlyphsError as error:
        owners = {
            about: glyph
            for text, about in texts.items()
            for glyph in set(error.glyphs).intersection("".join(span.text for span in text.spans))
        }
        problems = [missing_glyph(about, glyph) for about, glyph in owners.items()]
        raise UserError(*(problems or error.problems)) from None


def _run_on(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    return tuple(Span(text.replace("\n", RUN_ON), strong) for text, strong in spans)


def _smaller(attempt: _Attempt, text: ShapedText, lines: list[tuple[str, float]]) -> _Attempt | None:
    """The next thing to try, or None if this attempt fits."""
    least = min(text.least, text.style.size)
    room = line_room(text.height, text.style, attempt.size, least)
    if len(lines) <= room and all(width <= text.width + 0.5 for _, width in lines):
        return None
    if attempt.size > least:
        # Aim for one line if that stays large; otherwise for the size whose lines would fill the slot.
        length = sum(width for _, width in lines) / attempt.size
        filling = (text.width * text.height / (length * text.style.leading)) ** 0.5
        size = min(attempt.size * 0.92, max(0.96 * text.width / length, filling))
        return attempt._replace(size=max(least, round(size, 1)))
    total = sum(len(span.text) for span in attempt.spans) - attempt.shortened
    keep = min(total, sum(len(line) for line, _ in lines[:room]) + room - 1) - 1
    return attempt._replace(spans=_cut(attempt.spans, keep), shortened=True) if keep >= 0 else None


def _cut(spans: tuple[Span, ...], letters: int) -> tuple[Span, ...]:
    kept: list[Span] = []
    for text, strong in spans:
        if len(text) >= letters:
            return (*kept, Span(text[:letters].rstrip(" 0123456789") + ELLIPSIS, strong))
        kept.append(Span(text, strong))
        letters -= len(text)
    return spans


def _render(engine: Engine, attempts: Sequence[_Attempt], requests: Sequence[ShapedText]) -> Any:
    classes: dict[str, int] = {}
    paragraphs = []
    for number, spans, size, _ in attempts:
        text = requests[number]
        style = text.style
        red, green, blue = (f"{part:.1%}" for part in style.colour)
        rule = (
            f"width: {text.width}pt; font: {'italic' * style.italic} {style.weight} {size}pt/{style.leading} "
            f"{style.families}; color: rgb({red}, {green}, {blue}); direction: {_direction(spans)};"
            f"text-align: {('left', 'center', 'right')[int(style.align * 2)]};"
            f"overflow-wrap: {'anywhere' if size <= text.least else 'normal'}"
        )
        content = "".join(f"<b>{escape(part)}</b>" if strong else escape(part) for part, strong in spans)
        paragraphs.append(f'<p class="c{classes.setdefault(rule, len(classes))}">{content}</p>')
    css = f"@page {{ size: {PAGE_SIDE}pt; margin: 0 }} body, p {{ margin: 0 }} p {{ height: 0 }}"
    css += "".join(f".c{number} {{ {rule} }}" for rule, number in classes.items())
    return engine.render(engine.parse("".join(paragraphs)), css, _PLACE, styled=False)


def _direction(spans: tuple[Span, ...]) -> str:
    kinds = (unicodedata.bidirectional(letter) for span in spans for letter in span.text)
    return "ltr" if next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") == "L" else "rtl"
