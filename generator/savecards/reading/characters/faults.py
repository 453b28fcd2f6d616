"""What is wrong or in doubt. A front end goes by the code, the field and the answers, and never by the words."""

from enum import Enum, auto
from typing import NamedTuple

# Written after an entry, these answer a question about it.
COUNTED, NOT_COUNTED = "(counted)", "(not counted)"


class Code(Enum):
    MISSING = auto()
    BAD_VALUE = auto()
    GIVEN_TWICE = auto()
    UNKNOWN_CLASS = auto()
    NEEDS_PRIMARY = auto()
    BAD_LAYOUT = auto()  # of the file itself, which no cell can mend
    # Questions. Each can be answered no, and the character is still printed.
    DOES_IT_COUNT = auto()
    IS_IT_THE_SAME = auto()
    IS_IT_DEAD = auto()
    IS_IT_THE_FIELD = auto()


QUESTIONS = (Code.DOES_IT_COUNT, Code.IS_IT_THE_SAME, Code.IS_IT_DEAD, Code.IS_IT_THE_FIELD)


class Edit(NamedTuple):
    heading: str
    old: str  # empty to set the whole cell
    new: str


class Answer(NamedTuple):
    label: str
    edits: tuple[Edit, ...]


class Fault(NamedTuple):
    """Its message is in three parts, so that faults which differ only in their `example` can be told as one."""

    code: Code
    source: str
    place: str
    before: str
    example: str = ""
    after: str = ""
    field: str = ""  # or other heading, of the cell that mends it
    answers: tuple[Answer, ...] = ()
    advice: str = ""  # how to answer in a file or with an option, for someone who has no buttons

    @property
    def message(self) -> str:
        return f"{self.before}{self.example}{self.after}"
