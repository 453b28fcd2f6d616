"""Whom a card is for, and how a template's values are read from them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from savecards.common.text import figure
from savecards.pieces import describing
from savecards.press.values import FormField, Value, Varying
from savecards.rules.character import Character


@dataclass(slots=True)
class Subject:
    character: Character
    remarks: Value = ""
    sum_form: int = 0  # which of its wordings every sum on the card takes
    # A card reads these many times.
    figures: dict[str, str] = field(init=False)  # each save's target
    primaries: tuple[str, ...] = field(init=False)
    exceptional: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.figures = {save: figure(target.value) for save, target in self.character.working.saves.items()}
        self.primaries = self.character.rules.primaries(self.character)
        self.exceptional = describing.names_of_exceptions(self.character)


def of_character(read: Callable[[Character], object], can_be_marked: bool = False) -> Varying:
    return Varying(lambda subject: read(subject.character), can_be_marked)


def room_to_write(label: str) -> Varying:
    return Varying(lambda _: FormField(label))
