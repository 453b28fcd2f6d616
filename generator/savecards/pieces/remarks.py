"""A character's bonuses, immunities and notes, and sharing them among slots so that no bonus is ever cut."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from savecards.common.text import signed
from savecards.pieces import describing
from savecards.pieces.phrases import Phrase
from savecards.pieces.words import NO_BREAK, Words, plain, rich_joined, spans_joined, unbroken
from savecards.press.values import Rich, Span
from savecards.rules.character import Bonus, Character, Immunity

Fits = Callable[[Rich], bool]

_IMMUNITY_LABELS = {False: Phrase.IMMUNE_TO, True: Phrase.SECRETLY_IMMUNE_TO}
_LABELS = {
    (False, False): Phrase.COUNTED_IN,
    (False, True): Phrase.ADD_WHEN,
    (True, False): Phrase.SECRET_COUNTED_IN,
    (True, True): Phrase.SECRET_ADD_WHEN,
}


class Remark(NamedTuple):
    """Something with a number in it that changes a save."""

    label: Phrase | None  # those with one label share a line
    span: Span
    brief: str = ""  # its words without the bonus's source, where it has one


def bonus_remarks(character: Character, say: Words, with_counted: bool = True) -> list[Remark]:
    """In the order of their labels. Without `with_counted`, bonuses that are in the numbers are left unsaid."""
    remarks = [_bonus_remark(bonus, character, say) for bonus in character.bonuses]
    remarks += [_immunity_remark(immunity, character, say) for immunity in character.immunities]
    if augur := augur_remark(character, say):
        remarks.append(augur)
    order = [*_IMMUNITY_LABELS.values(), *_LABELS.values()]
    kept = [remark for remark in remarks if with_counted or remark.label is not Phrase.COUNTED_IN]
    return sorted(kept, key=lambda remark: order.index(remark.label) if remark.label else 0)


def with_exceptions(character: Character, say: Words) -> list[Remark]:
    """For a card that names no hazards: each one's own target, in place of the bonus that makes it."""
    told = character.working.exceptions
    others = tuple(one for one in character.bonuses if one.to not in told or one.situation or one.secret)
    own_targets = [Remark(None, span) for span in describing.exceptions(character, say, briefly=True)]
    return [*own_targets, *bonus_remarks(replace(character, bonuses=others), say)]


def notes_of(character: Character, say: Words) -> list[Rich]:
    secret = say(Phrase.SECRET_NOTE, note=character.secret_notes) if character.secret_notes else Rich()
    return [note for note in (secret, plain(character.notes)) if note]


def as_text(remarks: Sequence[Remark], say: Words, *notes: Rich) -> Rich:
    lines = []
    for label, group in groupby(remarks, lambda remark: remark.label):
        spans = [remark.span for remark in group]
        if label:
            lines.append(say(label, bonuses=", ".join(span.text for span in spans)))
        else:
            lines.append(spans_joined(spans, "  "))
    return rich_joined([*lines, *notes], "\n")


def in_lines(text: Rich, fits: Fits) -> list[Rich]:
    """Broken between words, for slots that each hold one line."""
    if fits(text):
        return [text]
    words = [
        Span(word, span.strong, "" if index else span.icon)
        for span in text
        for index, word in enumerate(re.findall(r"[^ ]+ *| +", span.text))
    ]
    lines: list[list[Span]] = [[]]
    for word in words:
        if lines[-1] and not fits(Rich([*lines[-1], word])):
            lines.append([])
        lines[-1].append(word)
    return [Rich(line) for line in lines]


def fitted(remarks: Sequence[Remark], say: Words, fits: Fits, *notes: Rich) -> Sequence[Remark] | None:
    """The remarks in full or without their sources, whichever fits first, or None."""
    # Notes that are cut end in an ellipsis, which must not take the place of a bonus.
    ending = [plain("…")] if notes else []
    if not remarks or fits(as_text(remarks, say, *ending)):
        return remarks
    brief = [remark._replace(span=Span(remark.brief)) if remark.brief else remark for remark in remarks]
    return brief if brief != remarks and fits(as_text(brief, say, *ending)) else None


def most_that_fit(remarks: Sequence[Remark], say: Words, fits: Fits, *notes: Rich) -> int:
    count = 0
    while count < len(remarks) and fits(as_text(remarks[: count + 1], say, *notes)):
        count += 1
    return count


def in_portions(remarks: Sequence[Remark], notes: Sequence[Rich], say: Words, fits: Fits) -> list[Rich]:
    """The text for as many slots of one kind as the remarks need. The notes follow them."""
    portions: list[Sequence[Remark]] = []
    while remarks:
        count = max(1, most_that_fit(remarks, say, fits))
        if kept := fitted(remarks[:count], say, fits):
            portions.append(kept)
        else:
            portions += _label_apart(remarks[0], say, fits)
        remarks = remarks[count:]
    if notes and not (portions and fits(as_text(portions[-1], say, *notes))):
        portions.append([])
    return [as_text(portion, say, *(notes if portion is portions[-1] else ())) for portion in portions]


def _label_apart(remark: Remark, say: Words, fits: Fits) -> list[Sequence[Remark]]:
    """For one that is too long to share a slot even with its label."""
    alone = [remark._replace(label=None)]
    label = [[Remark(remark.label, Span(""))]] if remark.label else []
    return [*label, fitted(alone, say, fits) or alone]


def _bonus_remark(bonus: Bonus, character: Character, say: Words) -> Remark:
    amount = signed(bonus.amount)
    if not bonus.is_general:
        scope = character.rules.saves.get(bonus.to, bonus.to)
        brief = unbroken(say.text(Phrase.BONUS_TO, scope=say.name(scope), amount=amount))
    else:
        brief = amount if bonus.situation else unbroken(say.text(Phrase.BONUS_TO_ALL, amount=amount))
    if bonus.situation.startswith("vs "):
        brief = f"{brief}{NO_BREAK}{_against(bonus.situation.removeprefix('vs '), character, say)}"
    elif bonus.situation.startswith(("when", "while", "in ", "if ", "to ")):
        brief = f"{brief}{NO_BREAK}{bonus.situation}"
    elif bonus.situation:
        brief = say.text(Phrase.WITH_REMARK, thing=brief, remark=bonus.situation)
    label = _LABELS[bonus.secret, bool(bonus.situation)]
    if not bonus.source:
        return Remark(label, Span(brief))
    return Remark(label, Span(say.text(Phrase.WITH_REMARK, thing=brief, remark=bonus.source)), brief)


def _immunity_remark(immunity: Immunity, character: Character, say: Words) -> Remark:
    text = immunity.narrowed_to or say.name(immunity.hazard)
    if immunity.hazard in character.rules.hazards and not character.is_immune_to(immunity.hazard):
        text += describing.NARROWER_IMMUNITY
    return Remark(_IMMUNITY_LABELS[immunity.secret], Span(text))


def _against(threats: str, character: Character, say: Words) -> str:
    """A hazard among them is our word, and the rest are the user's."""
    renamed = {name.lower(): say.name(name) for name in character.rules.hazards if say.name(name) != name}
    return say.text(Phrase.AGAINST, threats=", ".join(renamed.get(one, one) for one in threats.split(", ")))


def augur_remark(character: Character, say: Words) -> Remark | None:
    effect = character.rules.augur_effect(character)
    if character.augur is None or character.augur.size == 0 or not any(effect):
        return None
    name, size = say.name(character.augur.name), character.augur.size
    if effect.footnote:
        phrase = Phrase.UNSIZED_AUGUR_FOOTNOTE if size is None else Phrase.AUGUR_FOOTNOTE
        text = say.text(phrase, amount=signed(size or 0), situation=say.name(effect.footnote), augur=name)
        brief = "" if size is None else f"{signed(size)} {say.name(effect.footnote)}"
        return Remark(Phrase.ADD_WHEN, Span(text), brief)
    return Remark(
        Phrase.COUNTED_IN, Span(name if size is None else say.text(Phrase.WITH_REMARK, thing=name, remark=signed(size)))
    )
