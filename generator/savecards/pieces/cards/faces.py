"""A card's faces, each in the richest design that fits."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto

from savecards.pieces.cards.design import CardDesign
from savecards.pieces.cards.save_blocks import BARE_SUMS
from savecards.pieces.cards.subject import Subject
from savecards.pieces.cards.values import CardValues
from savecards.press.page import Page
from savecards.press.press import DoesNotFitError
from savecards.press.proof import Proof
from savecards.rules.character import Character
from savecards.rules.targets import Target


class Outlook(Enum):
    """What a back can tell of the levels to come."""

    LEVELS = auto()
    CLASSES = auto()  # a peasant's first level in each
    NOTHING = auto()


class CardFace:
    """A template, laid out with one design's values."""

    def __init__(self, template: str, values: CardValues, bleed: float, **more: object) -> None:
        self.values, self.design = values, values.design
        self.page = values.order.press.ready(Page(template, values.all() | more, values.design.frame), bleed)

    def proof(self, subject: Subject, about: str, bookmark: str) -> Proof:
        return self.page.proofs(subject, about, bookmark)[0]

    def left_out(self) -> list[str]:
        return self.values.omissions.on(self.page)


class Back(CardFace):
    def __init__(self, values: CardValues, bleed: float, outlook: Outlook, has_scores: bool) -> None:
        first_levels = values.save_blocks.first_levels(values.saves) if outlook is Outlook.CLASSES else []
        more = {"first_levels": first_levels, "has_levels": outlook is Outlook.LEVELS, "has_scores": has_scores}
        super().__init__("card-back.html", values, bleed, **more)
        self._sum_forms: dict[Target, int] = {}

    def proof(self, subject: Subject, about: str, bookmark: str) -> Proof:
        """All its sums take the same wording: the fullest in which each fits."""
        targets = [target for save in self.values.saves if (target := save.target(subject.character))]
        subject.sum_form = max(map(self._sum_form, targets), default=0)
        return super().proof(subject, about, bookmark)

    def left_out(self) -> list[str]:
        has_lost_words = BARE_SUMS in self._sum_forms.values() and not self.design.is_mini
        return super().left_out() + (["the words in the sums"] if has_lost_words else [])

    def _sum_form(self, target: Target) -> int:
        if target not in self._sum_forms:
            working, worded = self.values.blocks[0].working, self.values.save_blocks.sums(target)[:BARE_SUMS]
            fitting = (form for form, text in enumerate(worded) if self.page.fits(working, text, whole_words=True))
            self._sum_forms[target] = next(fitting, BARE_SUMS)
        return self._sum_forms[target]


def outlook_of(character: Character, values: CardValues) -> Outlook:
    if values.is_blank or values.save_blocks.knows_other_levels(character, values.saves[0]):
        return Outlook.LEVELS
    is_a_peasant = character.level == 0 and not character.class_name and not character.stat_line
    return Outlook.CLASSES if is_a_peasant and values.rules.progressions else Outlook.NOTHING


def richest[Face](designs: Sequence[CardDesign], face: Callable[[CardDesign], Face]) -> Face:
    for design in designs[:-1]:
        with suppress(DoesNotFitError):
            return face(design)
    return face(designs[-1])
