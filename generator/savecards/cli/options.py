"""Every option, defined once. Each also comes from a SAVECARDS_* variable."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from savecards.errors import did_you_mean
from savecards.party.fields import MAX_CHARACTERS
from savecards.pieces.page import THEMES
from savecards.pieces.sizes import CARDS, PANELS, PAPERS, Size, custom_size
from savecards.rules.ruleset import VARIANTS

F = TypeVar("F", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]
MAX_OFFSET_MM = 20
MAX_BLEED_MM = 10
_PRINT_FORMATS = ("pdf", "png")
_SHOW_FORMATS = ("table", "json", "csv")


class _SizeType(click.ParamType[Size | str]):
    """A named size, WxH, or one of some words that the command works out."""

    name = "size"

    def __init__(self, named: Mapping[str, Size], words: Sequence[str] = ()) -> None:
        self.choices: dict[str, Size | str] = {**{word: word for word in words}, **named}

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Size | str:
        text = str(value).strip().lower()
        size = self.choices.get(text) or custom_size(text)
        if size is None:
            expected = f"{', '.join(self.choices)}, or WxH such as 63x88mm or 3x5in, from 25 to 1200 mm a side"
            self.fail(f"{value!r}: expected {expected}.{did_you_mean(text, self.choices)}", param, ctx)
        return size

    def listed(self) -> str:
        return f"{', '.join(self.choices)}, or WxH in mm or in"


class _Millimetres(click.ParamType[Any]):
    def __init__(self, name: str, low: float, high: float) -> None:
        self.name, self.low, self.high = name, low, high

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            numbers = tuple(float(part.strip().removesuffix("mm")) for part in value.replace("−", "-").split(","))
        except ValueError:
            numbers = (math.nan,)
        if len(numbers) != len(self.name.split(",")) or not all(self.low <= one <= self.high for one in numbers):
            self.fail(
                f"{value!r}: expected {self.name.upper()} in millimetres, from {self.low} to {self.high}.", param, ctx
            )
        return numbers if len(numbers) > 1 else numbers[0]


class _Name(click.ParamType[str]):
    name = "name"
    envvar_list_splitter = ";"  # names hold spaces


class _Option(click.Option):
    """One variable serves several commands, so a command passes over a value that only the others take."""

    def __init__(self, *names: Any, foreign: Sequence[str] = (), **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.foreign = foreign

    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        value = super().resolve_envvar_value(ctx)
        return None if value and value.lower() in self.foreign else value


def _option(flag: str, *names: str, **settings: Any) -> Decorator:
    variable = "SAVECARDS_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, cls=_Option, envvar=variable, **settings)


def _choice(flag: str, choices: Sequence[str], help: str, *names: str, **settings: Any) -> Decorator:
    kind = click.Choice(choices, case_sensitive=False)
    return _option(flag, *names, type=kind, default=choices[0], show_default=True, help=help, **settings)


def _sized(flag: str, kind: _SizeType, help: str, **settings: Any) -> Decorator:
    return _option(flag, type=kind, show_default=True, help=f"{help}: {kind.listed()}.", **settings)


def stacked(*decorators: Decorator) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


# Paths are checked where they are read, so that a missing file is bad input, not bad usage.
_PATH = click.Path(path_type=Path, readable=False)

files = click.argument("files", nargs=-1, required=True, type=_PATH, metavar="FILE...")
optional_files = click.argument("files", nargs=-1, type=_PATH, metavar="[FILE...]")
variant = _option(
    "--variant",
    type=click.Choice(list(VARIANTS), case_sensitive=False),
    help="Only this variant. By default, each character's fields tell which.",
)
rules = _option("--rules", type=_PATH, metavar="FILE", help="House rules, in TOML.")
party = stacked(
    variant,
    rules,
    _option("--only", type=_Name(), multiple=True, help="Only this character. Repeatable."),
    _option("--each", is_flag=True, help="Each file is a party of its own."),
)
output = _option(
    "--output", "-o", type=_PATH, metavar="PATH", help="A folder or, for one PDF, its name.  [default: output]"
)
paper = _sized("--paper", _SizeType(PAPERS), "The paper", default="letter", foreign=["card"])
card_paper = _sized("--paper", _SizeType(PAPERS, ["card"]), "The paper (card: one a page)", default="letter")
size = _sized("--size", _SizeType(CARDS), "The card (poker by default; business for tents)")
panel = _sized("--panel", _SizeType(PANELS, ["landscape", "portrait"]), "The screen's panels", default="landscape")
bleed = _option("--bleed", type=_Millimetres("mm", 0, MAX_BLEED_MM), default="0", help="Bleed, with crop marks.")
back_offset = _option(
    "--back-offset",
    type=_Millimetres("x,y", -MAX_OFFSET_MM, MAX_OFFSET_MM),
    default="0,0",
    help="Move the backs right and down, in millimetres. See `calibrate`.",
)
duplex = _choice(
    "--backs", ["long-edge", "short-edge"], "The edge that the printer flips on.", foreign=["none", "fold"]
)
cards = stacked(
    card_paper,
    size,
    _choice("--backs", ["none", "long-edge", "short-edge", "fold"], "Card backs: duplex, or folded over."),
    back_offset,
    bleed,
    _option(
        "--blank", type=click.IntRange(0, MAX_CHARACTERS), default=0, metavar="N", help="N more cards, to fill in."
    ),
)
theme = _choice("--theme", list(THEMES), "The look.")
open_result = _option("--open", "open_result", is_flag=True, help="Open the result.")
look = stacked(
    theme,
    _option("--logo", type=_PATH, metavar="FILE", help="A PNG, JPEG or SVG for each piece's heading."),
    _option("--templates", type=_PATH, metavar="DIR", help="Your own templates, over ours."),
    _option("--css", type=_PATH, metavar="FILE", help="Your own stylesheet, over ours."),
    _choice("--format", _PRINT_FORMATS, "png is 300 dpi, a file a card or page.", "file_format", foreign=_SHOW_FORMATS),
    _option("--watch", is_flag=True, help="Remake on each save of an input."),
    open_result,
)
show_format = _choice("--format", _SHOW_FORMATS, "csv is a party file too.", "text_format", foreign=_PRINT_FORMATS)
explain = _option("--explain", is_flag=True, help="Show the sum behind each target.")
