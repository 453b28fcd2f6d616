"""Running a template, with the `slot` and `icon` filters."""

import traceback
from collections.abc import Iterable, Sequence

import jinja2
from jinja2.runtime import Context
from markupsafe import Markup

from savecards.common.errors import UserError, refusal
from savecards.press.assets import Assets
from savecards.press.page import Page
from savecards.press.skeletons.sandbox import Loader, sandbox
from savecards.press.skeletons.skeleton import Fill, Skeleton
from savecards.press.values import Icon, Marked, NeedsItsSubjectError, Value, Varying, can_be_marked


class Templates:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._loader = Loader(assets)
        self._environment = sandbox(self._loader)
        self._environment.filters |= {"slot": self._slot, "icon": self._icon}
        self._fills: list[Fill] = []
        self._places: dict[int, int] = {}

    def skeleton(self, page: Page, varyings: Sequence[Varying]) -> Skeleton:
        self._fills = []
        self._places = {id(varying): place for place, varying in enumerate(varyings)}
        try:
            html = self._environment.get_template(page.template).render(page.values)
        except UserError, NeedsItsSubjectError:
            raise
        except Exception as error:  # a user's template can raise anything
            if varyings and isinstance(error, TypeError):
                raise NeedsItsSubjectError from None
            raise explained(error, self._assets, page.template, page.values) from None
        return Skeleton(html, self._fills, dict(self._loader.sources))

    # Asking for the context keeps Jinja from running a filter just once, at compile time, on a constant.
    @jinja2.pass_context
    def _slot(self, _context: Context, value: object, marked: bool | None = None, room_for: str = "") -> Markup:
        fill: Fill
        if isinstance(value, Varying):
            if marked is not None:
                raise NeedsItsSubjectError
            fill, has_mark = self._places[id(value)], can_be_marked(value)
        else:
            fill = _as_value(value)
            fill = Marked(fill) if marked and not isinstance(fill, Marked) else fill
            has_mark = marked is not None or isinstance(fill, Marked)
        mark = Markup("<x-mark></x-mark>") if has_mark else ""
        content = Markup("<x-room>{}</x-room>").format(room_for) if room_for else "\u00a0"
        return Markup('<x-slot data-index="{}">{}{}</x-slot>').format(self._add(fill), mark, content)

    @jinja2.pass_context
    def _icon(self, _context: Context, name: str) -> Markup:
        return Markup('<x-slot class="icon" data-index="{}">\u00a0</x-slot>').format(self._add(Icon(str(name))))

    def _add(self, fill: Fill) -> int:
        self._fills.append(fill)
        return len(self._fills) - 1


def explained(error: Exception, assets: Assets, template: str, values: Iterable[str]) -> UserError:
    """A template's slip, with its file and line. `values` are the names that it was given."""
    place = assets.shown(f"templates/{template}")
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename.startswith("templates/"):
            place = f"{assets.shown(frame.filename)}, line {frame.lineno}"
    if isinstance(error, jinja2.TemplateNotFound):
        return refusal(place, f"{error.name} is not a file in the template's folder.")
    if isinstance(error, jinja2.UndefinedError):
        return refusal(place, f"{error.message}. This template gets: {', '.join(sorted(values))}.")
    if isinstance(error, jinja2.TemplateError):
        return refusal(place, str(error.message))
    return refusal(place, f"can't be worked out: {error}.")


def _as_value(value: object) -> Value:
    if isinstance(value, Value.__value__) and not isinstance(value, Markup):
        return value  # type: ignore[no-any-return]
    return "" if value is None else str(value)[:]
