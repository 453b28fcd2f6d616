"""What the page offers: its options, pieces and columns. The page itself lists none of them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from savecards.common.files import MAX_FILE_BYTES
from savecards.common.languages import ENGLISH, OWN_NAME, SETTING, catalogue, locales
from savecards.printing import options
from savecards.printing.options import Piece
from savecards.reading.words.fields import FIELDS, MAX_CHARACTERS, MAX_LEVEL, Kind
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
    Option("format", "Save as", "pdf", {"pdf": "PDF", "png": "Pictures"}, is_folded=True),
    Option("blank", "Blank cards", "0", is_folded=True, hint="to fill in by pencil"),
    Option("bleed", "Bleed", "0", is_folded=True, hint="millimetres, for a print shop"),
    Option("back_offset", "Move backs", "0,0", is_folded=True, hint="millimetres right, down: see the Printer test"),
]
READING_OPTIONS = [
    Option("each", "New files", "", {"": "Join one party", "yes": "A party each"}, is_folded=True),
    Option("level", "Level", is_folded=True, hint="for characters in new files that give none"),
    Option("encoding", "Encoding", is_folded=True, hint="if a new file’s letters look wrong: windows-1251"),
]
WHOLE_NUMBERS = {"blank": MAX_CHARACTERS, "level": MAX_LEVEL}  # and the most that each may be

PIECES = {
    Piece.CARDS: "Cards",
    Piece.PARTY: "Party sheet",
    Piece.REFERENCE: "Reference",
    Piece.SCREEN: "Screen",
    Piece.ODDS: "Odds",
    Piece.TENTS: "Tents",
    Piece.CALIBRATE: "Printer test",
}
SAMPLES = {"granular": "B/X", "dcc": "DCC"}
_ALWAYS_SHOWN = ("name", "class", "level", "bonus")
# Reading fills these in, and few people need to see them.
_SHOWN_ON_REQUEST = ("variant", "number")
_COLUMN_LABELS = {"hp": "hp", "ac": "AC", "hd": "Hit Dice"}


def for_the_page(browser_languages: Sequence[str]) -> dict[str, object]:
    """The browser's languages, such as "en-GB", the first best. They tell the likely paper and language."""
    tags = [tag.lower() for tag in browser_languages] or [ENGLISH]
    spoken = [code for tag in tags for code in (tag, tag.partition("-")[0]) if code in locales()]
    defaults = {
        "paper": "letter" if tags[0].partition("-")[2] in _LETTER_COUNTRIES or tags[0] == ENGLISH else "a4",
        "lang": next(iter(spoken), ENGLISH),
    }
    offered = [one._replace(default=defaults.get(one.name, one.default)) for one in PRINTING_OPTIONS]
    ruleset = builtin_rules()
    return {
        # Pairs, since an object would not keep its order.
        "options": [
            one._asdict() | {"choices": list(one.choices.items()), "more": list(one.more.items())}
            for one in offered + READING_OPTIONS
        ],
        "largestUpload": MAX_FILE_BYTES,
        "pieces": list(PIECES.items()),
        "samples": list(SAMPLES.items()),
        "columns": [_column(name) for name, field in FIELDS.items() if field.meaning and name != "dead"],
        "gameColumns": {
            name: [rules.ability_of(save).lower() for save in rules.saves] for name, rules in ruleset.items()
        },
        "classes": sorted({name for rules in ruleset.values() for name in rules.class_names}),
    }


def _column(name: str) -> dict[str, object]:
    field = FIELDS[name]
    is_a_stat = field.kind in (Kind.SCORE, Kind.TOTAL)
    return {
        "name": name,
        "label": name.upper() if is_a_stat else _COLUMN_LABELS.get(name, name.capitalize()),
        "hint": field.meaning,
        "isNumber": is_a_stat or name in ("level", "hp", "ac", "hd", "number"),
        "isAlwaysShown": name in _ALWAYS_SHOWN,
        "isShownOnRequest": name in _SHOWN_ON_REQUEST,
    }
