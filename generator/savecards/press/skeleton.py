"""Running a template: what varies comes out as slot values, and what remains is the skeleton."""

import traceback
from functools import cache
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from savecards.errors import UserError, refusal
from savecards.pieces.page import Page, Rich
from savecards.press.assets import Assets
from savecards.press.cache import Cache
from savecards.press.sandbox import sandbox

Text = str | Rich


class Marked(NamedTuple):
    """A value to set in its slot's marked style."""

    text: Text


Value = Text | Marked


class Filling(NamedTuple):
    skeleton: str
    values: list[Value]
    subjects: dict[int, str]  # by slot, where a value is about someone other than the page


class Templates:
    def __init__(self, assets: Assets, cache: Cache) -> None:
        self._assets = assets
        self._values: list[Value] = []
        self._subjects: dict[int, str] = {}
        self._environment = sandbox(assets, cache)
        self._environment.filters["slot"] = self._slot
        self._environment.globals["logo"] = f"../{assets.logo}" if assets.logo else ""

    def fill(self, page: Page) -> Filling:
        self._values, self._subjects = [], {}
        try:
            skeleton = self._environment.get_template(page.template).render(page.values)
        except UserError:
            raise
        except Exception as error:  # a user's template can raise anything
            raise self._explained(error, page) from None
        return Filling(skeleton, self._values, self._subjects)

    # Asking for the context keeps Jinja from running the filter just once, at compile time, on a constant.
    @jinja2.pass_context
    def _slot(self, _context: Any, value: Any, marked: Any = None, room_for: str = "", about: str = "") -> Markup:
        if type(value) is not str and type(value) is not Rich:
            value = "" if value is None else str(value)
        index = len(self._values)
        self._values.append(Marked(value) if marked else value)
        if about:
            self._subjects[index] = str(about)
        return _slot_markup(index, marked is not None, room_for)

    def _explained(self, error: Exception, page: Page) -> UserError:
        place = self._assets.shown(f"templates/{page.template}")
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename.startswith("templates/"):
                place = f"{self._assets.shown(frame.filename)}, line {frame.lineno}"
        if isinstance(error, jinja2.TemplateNotFound):
            return refusal(place, f"{error.name} is not a file in the template's folder.")
        message = error.message if isinstance(error, jinja2.TemplateError) else f"{type(error).__name__}: {error}"
        if isinstance(error, jinja2.UndefinedError):
            message = f"{message}. This template gets: {', '.join(sorted(page.values))}."
        return refusal(place, str(message))


@cache
def _slot_markup(index: int, markable: bool, room_for: str) -> Markup:
    mark = Markup("<x-mark></x-mark>" if markable else "")
    content = Markup("<x-room>{}</x-room>").format(room_for) if room_for else "\u00a0"
    return Markup('<x-slot data-index="{}">{}{}</x-slot>').format(index, mark, content)
