"""What a card leaves out for want of room, so that the run can say so."""

from collections.abc import Callable, Iterator

from savecards.pieces.cards.design import CardDesign, Detail
from savecards.press.press import ReadyPage
from savecards.press.values import Text, Value, Varying
from savecards.rules.character import Character
from savecards.rules.variant import Variant

Risks = dict[Text, str]  # a value's last wording to hold something -> that thing, as a warning names it

_WITH_ODDS = (Detail.ROOMY, Detail.DESCRIBED)


class Omissions:
    """Watches the values whose shortest wordings say less than their fullest."""

    def __init__(self) -> None:
        self._watched: list[tuple[Varying, Risks]] = []

    def watched(self, read: Callable[[Character, Risks], Value]) -> Varying:
        risks: Risks = {}
        varying = Varying(lambda subject: read(subject.character, risks))
        self._watched.append((varying, risks))
        return varying

    def on(self, page: ReadyPage) -> list[str]:
        """Of the cards made so far."""
        lost = []
        for varying, risks in self._watched:
            for wording, thing in risks.items():
                if thing not in lost and not page.fits(varying, wording, whole_words=True):
                    lost.append(thing)
        return lost


def left_off_the_front(wanted: CardDesign, used: CardDesign, rules: Variant, is_blank: bool) -> Iterator[str]:
    """`wanted` is the design that the size has when all fits."""
    if used.is_short:
        if used.is_wide and not used.names_hazards:
            yield "the hazards' names"
    elif is_blank:
        if used.detail is Detail.DENSE:
            yield "a blank's notes"
    else:
        has_covers = any(hazard.covers for hazard in rules.hazards.values())
        if has_covers and wanted.detail is Detail.DESCRIBED and used.detail is not Detail.DESCRIBED:
            yield "what each hazard covers"
        if rules.takes_totals and wanted.detail in _WITH_ODDS and used.detail not in _WITH_ODDS:
            yield "the odds on the front"


def left_off_the_back(wanted: CardDesign, used: CardDesign, rules: Variant, has_scores: bool) -> Iterator[str]:
    is_dense = used.detail is Detail.DENSE
    if is_dense and rules.takes_totals:
        yield "the odds on the back"
    if has_scores and not wanted.is_short and (is_dense or used.is_short):
        yield "the scores on the back"
