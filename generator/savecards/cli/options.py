"""Every option, defined once. Each also comes from a SAVECARDS_* variable."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from savecards import UserError
from savecards.common.files import code_page
from savecards.common.languages import ENGLISH, as_language, locales
from savecards.press.page import Theme
from savecards.printing import options
from savecards.printing.options import Format, SizeWord
from savecards.reading.words.fields import MAX_CHARACTERS, MAX_LEVEL
from savecards.rules.variants import VARIANTS

Decorator = Callable[[Any], Any]
SHOW_FORMATS = ("table", "json", "csv")
_PRINT_FORMATS = [choice.value for choice in Format]


class _Checked(click.ParamType[str]):
    """Text that the library can read. Checking it here makes a slip bad usage, with the command's help at hand."""

    def __init__(self, name: str, check: Callable[[str], object]) -> None:
        self.name, self._check = name, check

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            self._check(value)
        except UserError as error:
            self.fail(error.problems[0].message, param, ctx)
        return str(value)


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


def _sized(flag: str, choices: Mapping[str, Any], help: str, **settings: Any) -> Decorator:
    kind = _Checked("size", lambda text: options.as_size(flag, text, choices))
    listed = f"{help}: {', '.join(choices)}, or WxH in mm or in."
    return _option(flag, type=kind, show_default=True, help=listed, **settings)


def stacked[F: Callable[..., Any]](*decorators: Decorator) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


# Paths are checked where they are read, so that a missing file is bad input, not bad usage.
PATH = click.Path(path_type=Path, readable=False)

# As text, so that "./-" can still name a file.
files = click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
optional_files = click.argument("files", nargs=-1, type=click.Path(readable=False), metavar="[FILE...]")
variant = _option(
    "--variant",
    type=click.Choice(list(VARIANTS), case_sensitive=False),
    help="Only this variant. By default, each character's fields tell which.",
)
rules = _option("--rules", type=PATH, metavar="FILE", help="House rules, in TOML.")
lang = _option(
    "--lang",
    type=_Checked("code", as_language),
    default=ENGLISH,
    show_default=True,
    help=f"The language of the pages: {', '.join(locales())}. Party files are read in any.",
)
party = stacked(
    variant,
    rules,
    lang,
    _option("--only", type=_Name(), multiple=True, help="Only this character, or this player's. Repeatable."),
    _option("--ignore", type=_Name(), multiple=True, metavar="HEADING", help="A column with nothing to do with saves."),
    _option("--level", type=click.IntRange(0, MAX_LEVEL), metavar="N", help="For characters that give none."),
    _option("--encoding", type=_Checked("name", code_page), help="For text that isn't Unicode: windows-1251."),
    _option("--each", is_flag=True, help="Each file is a party of its own."),
    _option("--skip-unsure", is_flag=True, help="Answer no to every question, and leave out anyone with a fault."),
)
output = _option(
    "--output", "-o", type=PATH, metavar="PATH", help="A folder or, for one file, its name.  [default: output]"
)
paper = _sized(
    "--paper",
    {name: size for name, size in options.PAPER_CHOICES.items() if size is not SizeWord.CARD},
    "The paper",
    default="letter",
    foreign=["card"],
)
card_paper = _sized("--paper", options.PAPER_CHOICES, "The paper (card: one a page)", default="letter")
size = _sized("--size", options.CARD_CHOICES, "The card (poker by default; business for tents)")
panel = _sized("--panel", options.PANEL_CHOICES, "The screen's panels", default="landscape")
bleed = _option("--bleed", type=_Checked("mm", options.as_bleed), default="0", help="Bleed, with crop marks.")
back_offset = _option(
    "--back-offset",
    type=_Checked("x,y", options.as_offset),
    default="0,0",
    help="Move the backs right and down, in millimetres. See `calibrate`.",
)
duplex = _choice(
    "--backs", ["long-edge", "short-edge"], "The edge that the printer flips on.", foreign=["none", "fold"]
)
copies = _option("--copies", type=click.IntRange(1, options.MAX_COPIES), default=1, metavar="N", help="N of each card.")
cards = stacked(
    card_paper,
    size,
    _choice("--backs", ["none", "long-edge", "short-edge", "fold"], "Card backs: duplex, or folded over."),
    back_offset,
    bleed,
    _option(
        "--blank", type=click.IntRange(0, MAX_CHARACTERS), default=0, metavar="N", help="N more cards, to fill in."
    ),
    copies,
)
split = _option("--split", " /--no-split", is_flag=True, help="A folder for each party, with its own kit.")
changed = _option("--changed", is_flag=True, help="Only the cards that differ from the last run into this folder.")
theme = _choice("--theme", [theme.value for theme in Theme], "The look.")
open_result = _option("--open", "open_result", is_flag=True, help="Open the result.")
_styling: Decorator = stacked(
    theme,
    _option("--logo", type=PATH, metavar="FILE", help="A PNG, JPEG or SVG for each piece's heading."),
    _option("--templates", type=PATH, metavar="DIR", help="Your own templates, over ours."),
    _option("--css", type=PATH, metavar="FILE", help="Your own stylesheet, over ours."),
)
_afterwards: Decorator = stacked(_option("--watch", is_flag=True, help="Remake on each save of an input."), open_result)
_PNG_HELP = "png is 300 dpi, a file a card or page."
look = stacked(
    _styling, _choice("--format", ["pdf", "png"], _PNG_HELP, foreign=[*SHOW_FORMATS, Format.HTML]), _afterwards
)
card_look = stacked(
    _styling,
    _choice("--format", _PRINT_FORMATS, f"{_PNG_HELP} html is a page to send to each player.", foreign=SHOW_FORMATS),
    _afterwards,
)
show_format = _option(
    "--format",
    "text_format",
    type=click.Choice(SHOW_FORMATS, case_sensitive=False),
    help="csv is a party file too.  [default: table, or as -o ends]",
    foreign=_PRINT_FORMATS,
)
# SAVECARDS_OUTPUT names the folder for printing, so it doesn't reach this.
show_output = click.option("--output", "-o", type=PATH, metavar="FILE", help="Write here, never over an input.")
explain = _option("--explain", is_flag=True, help="Show the sum behind each target.")
folder = _option(
    "--folder", type=PATH, metavar="DIR", help="Where the parties are kept.  [default: savecards, in Documents]"
)
# SAVECARDS_PARTY would make a folder of every new file.
party_folder = click.option(
    "--party", "as_a_folder", is_flag=True, help="Start a party folder, which keeps its options."
)
port = _option("--port", type=click.IntRange(0, 65535), metavar="N", help="Serve on this port. 0 takes any free one.")
host = _option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
no_open = _option("--no-open", is_flag=True, help="Don't open the browser.")
