"""A record once its values are under their fields, and what the account will say of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from savecards.common.errors import Problem
from savecards.common.text import quote, shortened
from savecards.reading.characters.faults import Answer, Code, Edit, Fault
from savecards.reading.formats.located import Value
from savecards.reading.grammar.matching import BadValueError
from savecards.reading.layouts.records import Record
from savecards.reading.words.fields import IDENTITY_FIELDS, MONSTER_FIELDS, NUMBER_FIELDS, SCORE_FIELDS, TOTAL_FIELDS
from savecards.rules.character import Bonus, Immunity

_TO_SAVE_WITH = {*NUMBER_FIELDS, "class", "level"}


@dataclass(slots=True, eq=False, repr=False)
class Entry:
    record: Record
    fields: dict[str, list[Value]] = field(default_factory=dict)  # cleaned; a field may be given more than once
    spoilt: dict[str, str] = field(default_factory=dict)  # fields that are given but at fault, with their text
    absent: str = ""  # why it is left out: "dead", "hidden"
    score_like: int = 0  # numbers under no known heading that could be scores

    bonuses: list[Bonus] = field(default_factory=list)  # from `bonus` and `secret`
    found: list[Bonus] = field(default_factory=list)  # from anywhere else
    immunities: list[Immunity] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    secret_notes: list[str] = field(default_factory=list)
    cells: list[tuple[str, str]] = field(default_factory=list)  # each list that bears on it, as a row would hold it

    # These are told only if the character is printed.
    faults: list[Fault] = field(default_factory=list)
    questions: list[Fault] = field(default_factory=list)
    remarks: list[Problem] = field(default_factory=list)
    counted_once: list[Bonus] = field(default_factory=list)
    not_counted: list[str] = field(default_factory=list)

    def text(self, field: str) -> str:
        return self.fields[field][0].text if field in self.fields else ""

    @property
    def label(self) -> str:
        """What the account calls it."""
        who = self.text("name") or " ".join(filter(None, [self.text("occupation"), f"at {self.record.place}"]))
        return shortened(who if self.record.place or self.text("name") else "the character", 200)

    @property
    def has_anything_to_save_with(self) -> bool:
        return bool(self.faults) or not _TO_SAVE_WITH.isdisjoint(self.fields)

    @property
    def is_monster(self) -> bool:
        if not SCORE_FIELDS.isdisjoint(self.fields):
            return False
        given = self.fields.keys()
        is_a_dcc_foe = given >= TOTAL_FIELDS and given.isdisjoint(IDENTITY_FIELDS - {"name"})
        is_a_stat_line = self.record.is_typed or "ac" in given or "count" in given
        return not given.isdisjoint(MONSTER_FIELDS) or (is_a_dcc_foe and is_a_stat_line)

    def parse[T](self, field: str, parser: Callable[[str], T]) -> T | None:
        """A field may be given twice if both say the same."""
        result = None
        for value in self.fields.get(field, ()):
            try:
                reading = parser(value.text)
            except BadValueError as error:
                self.wrong(field, str(error), value, instead=error.instead)
                return None
            if result is not None and reading != result:
                self.given_twice(field, value)
            result = reading
        return result

    def given_twice(self, field: str, value: Value) -> None:
        first = self.fields[field][0]
        message = (
            f"{field} is given twice: {quote(value.text)} here, and {quote(first.text)} at {first.place}. "
            "Say which is right, or start the second character with its name."
        )
        self.refuse(message, value, Code.GIVEN_TWICE, field)

    def wrong(
        self,
        field: str,
        message: str,
        value: Value | None = None,
        code: Code = Code.BAD_VALUE,
        instead: tuple[str, ...] = (),
        old: str = "",
    ) -> None:
        """Each of `instead` may take the place of `old` in the value, or of all of it."""
        value = value or self.fields[field][0]
        self.spoilt[field] = value.text
        answers = tuple(Answer(f"Use {new}", (Edit(field, old, new),)) for new in instead)
        example = quote(old or value.text)
        self.faults.append(
            Fault(code, self.record.source, value.place, f"{field} ", example, f" {message}", field, answers)
        )

    def refuse(self, message: str, value: Value | None = None, code: Code = Code.BAD_VALUE, field: str = "") -> None:
        place = value.place if value else self.record.place
        self.faults.append(Fault(code, self.record.source, place, message, field=field))

    def ask(
        self, code: Code, value: Value, heading: str, question: str, answers: tuple[Answer, Answer], advice: str
    ) -> None:
        """The character is built as if the answer were no."""
        self.questions.append(Fault(code, self.record.source, value.place, question, "", "", heading, answers, advice))

    def remark(self, message: str, value: Value | None = None) -> None:
        self.remarks.append(Problem(self.record.locate(value), message))
