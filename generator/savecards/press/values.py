"""What a slot can hold."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

lazy from markupsafe import escape

lazy from savecards.press.figures import Label
lazy from savecards.press.output.drawing import Drawing
lazy from savecards.press.plates.plate import Slot


class Span(NamedTuple):
    text: str
    strong: bool = False
    icon: str = ""  # stands before the text, and stays with its first word


class Rich(tuple[Span, ...]):
    """Text with bold stretches and icons. A newline starts a line where there is room for it."""

    __slots__ = ()

    def __str__(self) -> str:
        return "".join([span.text for span in self])

    def __html__(self) -> str:
        """For a template that prints it outside a slot."""
        return "".join(f"<b>{escape(text)}</b>" if strong else escape(text) for text, strong, _ in self)


Text = str | Rich


class FirstThatFits(tuple[Text, ...]):
    """Wordings of one thing, the fullest first. Only the last may be cut short."""

    __slots__ = ()

    def __str__(self) -> str:
        return str(self[0])


@dataclass(frozen=True)
class Icon:
    name: str


@dataclass(frozen=True, eq=False)
class Picture:
    """One object is one picture, and is embedded once."""

    name: str  # for messages
    data: bytes = field(repr=False)
    is_cropped: bool  # to fill its slot; otherwise all of it shows
    may_be_svg: bool = False


class Figure(ABC):
    """Something that draws itself, such as a chart. They are in `figures.py` and `pips.py`."""

    @abstractmethod
    def draw(self, slot: Slot, drawing: Drawing) -> Sequence[Label]:
        """Gives the text that is to be set on it."""


@dataclass(frozen=True)
class FormField:
    """Room to write in, by pencil or on a screen."""

    name: str


@dataclass(frozen=True)
class Room:
    """Leaves its slot empty, for other proofs to be set in."""


@dataclass(frozen=True)
class Marked:
    """A value to set in the style of its slot's `x-mark`."""

    value: Value

    def __str__(self) -> str:
        return str(self.value)


type Value = Text | FirstThatFits | Icon | Picture | Figure | FormField | Room | Marked


class NeedsItsSubjectError(Exception):
    """A template did something with a `Varying` other than put it in a slot."""


class Varying:
    """Stands in a page's values for one that differs from card to card, and reads it from each card's subject.

    While a template only puts these in slots, one run of it serves every subject.
    """

    __slots__ = ("_can_be_marked", "_read")

    def __init__(self, read: Callable[[Any], Any], can_be_marked: bool = False) -> None:
        self._read, self._can_be_marked = read, can_be_marked

    def __repr__(self) -> str:
        return "Varying(marked)" if self._can_be_marked else "Varying()"

    def _refuse(self, *_: object) -> NoReturn:
        raise NeedsItsSubjectError

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        raise NeedsItsSubjectError

    __str__ = __bool__ = __len__ = __iter__ = __getitem__ = __contains__ = __format__ = __int__ = __float__ = _refuse
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __add__ = __radd__ = __mul__ = __sub__ = _refuse
    __hash__ = object.__hash__


def reader_of(varying: Varying) -> Callable[[Any], Any]:
    return varying._read


def can_be_marked(varying: Varying) -> bool:
    return varying._can_be_marked


def marked_if(condition: bool, value: Value) -> Value:
    return Marked(value) if condition else value
