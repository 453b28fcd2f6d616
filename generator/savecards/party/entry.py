"""A record once it is sorted: its values by field, and what the account will say of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from savecards.common.errors import Problem
from savecards.common.text import quote, shortened
from savecards.party.account import Fault
from savecards.party.records import Record, Value
from savecards.party.values import BadValueError
from savecards.rules.character import Bonus

T = TypeVar("T")


@dataclass
class Entry:
    record: Record
    fields: dict[str, list[Value]] = field(default_factory=dict)  # cleaned; a field may be given more than once
    unclaimed: list[Value] = field(default_factory=list)
    spoilt: set[str] = field(default_factory=set)  # fields that are given, but at fault
    absent: str = ""  # why it is left out: "dead", "hidden"
    bonuses: list[Bonus] = field(default_factory=list)  # from `bonus` and `secret`
    found: list[Bonus] = field(default_factory=list)  # from anywhere else
    counted_once: list[Bonus] = field(default_factory=list)
    notes: str = ""
    secret_notes: str = ""
    # These are told only if the character is printed.
    faults: list[Fault] = field(default_factory=list)
    remarks: list[Problem] = field(default_factory=list)
    struck: list[Value] = field(default_factory=list)
    strangers: list[Value] = field(default_factory=list)  # values that seem to hold another character

    def text(self, field: str) -> str:
        return self.fields[field][0].text if field in self.fields else ""

    @property
    def label(self) -> str:
        """What the account calls it."""
        who = self.text("name") or " ".join(filter(None, [self.text("occupation"), f"at {self.record.place}"]))
        return shortened(who if self.record.place or self.text("name") else "the character", 200)

    def parse(self, field: str, parser: Callable[[str], T]) -> T | None:
        """A field may be given twice if both say the same."""
        result = None
        for index, value in enumerate(self.fields.get(field, ())):
            try:
                reading = parser(value.text)
            except BadValueError as error:
                self.wrong(field, str(error), value)
                return None
            if index and reading != result:
                self.given_twice(field, value)
            result = reading
        return result

    def given_twice(self, field: str, value: Value) -> None:
        first = self.fields[field][0]
        self.refuse(
            f"{field} is given twice: {quote(value.text)} here, and {quote(first.text)} at {first.place}. "
            "Keep only the right one, or start the second character with its name.",
            value,
        )

    def wrong(self, field: str, message: str, value: Value | None = None) -> None:
        value = value or self.fields[field][0]
        self.spoilt.add(field)
        self.faults.append(Fault(self.record.source, value.place, f"{field} ", quote(value.text), f" {message}"))

    def refuse(self, message: str, value: Value | None = None) -> None:
        self.faults.append(Fault(self.record.source, value.place if value else self.record.place, message))

    def remark(self, message: str, value: Value | None = None) -> None:
        self.remarks.append(Problem(self.record.locate(value), message))
