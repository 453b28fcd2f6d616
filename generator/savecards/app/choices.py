"""What the page offers: its options, pieces and columns. The page itself lists none of them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from savecards.common.errors import UserError, refusal
from savecards.common.files import MAX_FILE_BYTES
from savecards.common.languages import ENGLISH, OWN_NAME, SETTING, as_language, catalogue, locales
from savecards.common.text import quote, shortened
from savecards.printing import options
from savecards.printing.options import CHECKS, MAX_OFFSET_MM, Piece
from savecards.reading.words.fields import FIELDS, LIST_FIELDS, STAT_FIELDS
from savecards.rules.ruleset import builtin_rules

_LETTER_COUNTRIES = ("us", "ca", "mx", "ph")


class Option(NamedTuple):
    name: str  # as the library spells it
    label: str
    default: str = ""
    choices: Mapping[str, str] = {}  # value -> label. With none, the value is typed
    more: Mapping[str, str] = {}  # rarer choices, beside a size of one's own
    is_folded: bool = False
    hint: str = ""
    parts: Sequence[str] = ()  # a box for each, since "1,5" may be one number or two


def size_label(name: str) -> str:
    labels = {"card": "A page for each card", "index-large": "Large index", "half-letter": "Half Letter"}
    return labels.get(name, name.capitalize())


def _sized(name: str, label: str, default: str, usual: dict[str, str], every: Iterable[str]) -> Option:
    return Option(name, label, default, usual, {size: size_label(size) for size in every if size not in usual})


PRINTING_OPTIONS = [
    _sized("paper", "Paper", "letter", {"letter": "Letter", "a4": "A4"}, options.PAPER_CHOICES),
    _sized(
        "size", "Size", "", {"": "Standard", "tarot": "Tarot", "index": "Index", "mini": "Mini"}, options.CARD_CHOICES
    ),
    Option(
        "backs",
        "Backs",
        "none",
        {"none": "None", "fold": "Fold over", "long-edge": "Two-sided", "short-edge": "Two-sided, short edge"},
    ),
    Option("theme", "Look", "classic", {"classic": "Classic", "ink-saver": "Ink saver", "large-print": "Large print"}),
    Option("lang", "Language", ENGLISH, {code: catalogue(code).pgettext(SETTING, OWN_NAME) for code in locales()}),
    _sized(
        "panel", "Screen", "landscape", {"landscape": "Landscape", "portrait": "Portrait"}, options.PANEL_CHOICES
    )._replace(is_folded=True),
    Option("variant", "Game", "", {"": "The party’s", "granular": "B/X and Cyclopedia", "dcc": "DCC"}, is_folded=True),
    Option("format", "Save as", "pdf", {"pdf": "PDF", "png": "Pictures", "html": "Pages for players"}, is_folded=True),
    Option("split", "Kit", "false", {"false": "One for all", "true": "A folder for each party"}, is_folded=True),
    Option("copies", "Copies", "1", is_folded=True, hint="of each card or tent"),
    Option("blank", "Blank cards", "0", is_folded=True, hint="to fill in by pencil"),
    Option("bleed", "Bleed", "0", is_folded=True, hint="millimetres, for a print shop"),
    Option(
        "back_offset",
        "Move backs",
        "0",
        is_folded=True,
        hint="millimetres: see the Printer test",
        parts=("right", "down"),
    ),
]
OPTIONS = {option.name: option for option in PRINTING_OPTIONS}
# These are about the next file to come, and are no part of a party.
IMPORT_OPTIONS = [
    Option("each", "New files", "", {"": "Share a party sheet", "yes": "A sheet each"}, is_folded=True),
    Option("level", "Level", is_folded=True, hint="for characters in new files that give none"),
    Option("encoding", "Encoding", is_folded=True, hint="if a new file’s letters look wrong: windows-1251"),
]

PIECES = {
    Piece.CARDS: "Cards",
    Piece.PARTY: "Party sheet",
    Piece.REFERENCE: "Reference",
    Piece.SCREEN: "Screen",
    Piece.ODDS: "Odds",
    Piece.TENTS: "Tents",
    Piece.CALIBRATE: "Printer test",
}
GAMES = {"granular": "B/X", "dcc": "DCC"}
ALWAYS_SHOWN = ("name", "class", "level", "bonus")
# Reading or a control fills these in, and few people need to see them.
SHOWN_ON_REQUEST = ("variant", "number", "status")
_COLUMN_LABELS = {"hp": "hp", "ac": "AC", "hd": "Hit Dice"}


def likely_options(browser_languages: Sequence[str]) -> dict[str, str]:
    """For a new party. The browser's languages, such as "en-GB", tell the likely paper and language."""
    tags = [tag.lower() for tag in browser_languages] or [ENGLISH]
    spoken = [code for tag in tags for code in (tag, tag.partition("-")[0]) if code in locales()]
    return {
        "paper": "letter" if tags[0].partition("-")[2] in _LETTER_COUNTRIES or tags[0] == ENGLISH else "a4",
        "lang": next(iter(spoken), ENGLISH),
    }


def kept_value(option: Option, texts: Sequence[str]) -> Any:
    """What savecards.toml keeps of what was typed or chosen. None for nothing."""
    typed = [text.strip() for text in texts]
    value: Any = typed[0]
    if not any(typed):
        return None
    if option.name in ("blank", "copies"):
        value = whole_number(option.name, value)
    elif option.name == "bleed":
        value = value.replace(",", ".")
    elif option.parts:
        value = ",".join(text.replace(",", ".") or "0" for text in typed)
        try:
            CHECKS[option.name](value)
        except UserError:
            raise refusal(option.name, f"expected millimetres from −{MAX_OFFSET_MM} to {MAX_OFFSET_MM}.") from None
    if option.name in CHECKS:
        CHECKS[option.name](value)
    elif value not in option.choices:
        raise refusal(option.name, f"has no such choice as {quote(value)}.")
    return value == "true" if option.name == "split" else value


def shown_texts(option: Option, kept: Mapping[str, Any]) -> list[str]:
    if option.parts:
        return [f"{number:g}" for number in options.as_offset(kept.get(option.name, (0, 0)))]
    value = str(kept.get(option.name, option.default))
    return [as_language(value) if option.name == "lang" else value.lower()]


def whole_number(name: str, text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 9:
        raise refusal(name, f"expected a whole number, not {quote(text)}.")
    return int(text)


def score_columns(game: str) -> list[str]:
    rules = builtin_rules()[game]
    return [rules.ability_of(save).lower() for save in rules.saves]


def game_of(columns: Collection[str]) -> str | None:
    """For a party that has no one yet, so that its blank cards and references are of its own game."""
    games = [game for game in GAMES if all(name in columns for name in score_columns(game))]
    return games[0] if len(games) == 1 else None


def for_the_page() -> dict[str, object]:
    def described(option: Option) -> dict[str, object]:
        # Pairs, since an object would not keep its order.
        return option._asdict() | {"choices": list(option.choices.items()), "more": list(option.more.items())}

    return {
        "options": [described(option) for option in PRINTING_OPTIONS],
        "importOptions": [described(option) for option in IMPORT_OPTIONS],
        "largestUpload": MAX_FILE_BYTES,
        "pieces": list(PIECES.items()),
        "games": list(GAMES.items()),
        "columns": [column(name) for name, field in FIELDS.items() if field.meaning and name != "dead"],
    }


def column_label(heading: str) -> str:
    if heading not in FIELDS:
        return shortened(heading)
    return heading.upper() if heading in STAT_FIELDS else _COLUMN_LABELS.get(heading, heading.capitalize())


def column(heading: str) -> dict[str, object]:
    """Its `shape` tells the page how much room it needs."""
    if heading in STAT_FIELDS:
        shape = "score"
    elif heading in ("level", "hp", "ac", "hd", "number", "count", "morale"):
        shape = "number"
    elif heading in LIST_FIELDS or heading not in FIELDS:
        shape = "list"
    else:
        shape = "name" if heading in ("name", "augur", "portrait", "attacks", "book saves") else "word"
    return {
        "name": heading,
        "label": column_label(heading),
        "hint": FIELDS[heading].meaning if heading in FIELDS else "",
        "shape": shape,
        "order": [*FIELDS, heading].index(heading),
        "canBeRemoved": heading not in ALWAYS_SHOWN,
    }
