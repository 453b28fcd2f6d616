"""The class and level that someone saves as: a character's own, or what a monster's line says."""

from functools import partial
from typing import NamedTuple

from savecards.common.text import listing, quote
from savecards.reading.characters.entry import Entry
from savecards.reading.grammar import callings, numbers
from savecards.reading.grammar.callings import Calling
from savecards.reading.grammar.matching import BadValueError, first
from savecards.reading.words.fields import MAX_LEVEL, MONSTER_FIELDS, STAT_FIELDS, TOTAL_FIELDS
from savecards.reading.words.tokens import Tag, as_typed
from savecards.rules.character import StatLine
from savecards.rules.variant import Variant
lazy from savecards.rules.book import in_any_book


class SavingClass(NamedTuple):
    name: str = ""
    level: int | None = None
    kind: str = ""  # of creature, where that is another thing: an ogre may save as a fighter
    is_by_hit_dice: bool = False


def saving_class(entry: Entry, rules: Variant, has_totals: bool, usual_level: int | None) -> SavingClass:
    fields, lexicon = entry.fields, entry.record.lexicon
    has_scores = not STAT_FIELDS.isdisjoint(fields)
    own = _own_class(entry, rules)
    stated = None
    if "saves as" in fields and not has_totals:
        stated = entry.parse("saves as", partial(lexicon.remember, callings.saves_as))
    is_classless = own.level is None or own.name not in rules.class_names
    if stated is None and "saves as" not in entry.spoilt and "hd" in fields and not has_scores and is_classless:
        stated = entry.parse("hd", partial(lexicon.remember, callings.hit_dice))
    if entry.spoilt.keys() & {"saves as", "hd"}:
        return SavingClass("", 0)
    if stated is None:
        if own.level is not None or "level" in fields:
            return own
        if own.name:
            return own._replace(level=usual_level)
        return SavingClass("", 0 if "occupation" in fields or usual_level == 0 else None if has_totals else usual_level)
    name, level = _one_class(entry, "saves as", stated, rules), min(stated.level or 0, rules.top_level)
    if has_scores and own.level is not None and (name, level) != own[:2]:
        entry.wrong("saves as", "differs from the class and level of a character with scores. Say which is right.")
    if stated.remark:
        entry.remark(
            f"{quote(stated.remark)} is in no target. If it should be, put it under `bonus`.", fields["saves as"][0]
        )
    return SavingClass(
        name, level, "" if own.name == name else own.name, stated.is_hit_dice and "saves as" not in fields
    )


def stat_line(entry: Entry, is_by_hit_dice: bool) -> StatLine:
    count = entry.text("count")
    attacks = ", ".join(filter(None, [entry.text("attacks"), entry.text("damage")]))
    number = int(count) if count.isdecimal() and len(count) < 4 else 0
    return StatLine(_book_saves(entry), _dice_alone(entry), is_by_hit_dice, number, entry.text("morale"), attacks)


def _dice_alone(entry: Entry) -> str:
    text = entry.text("hd")
    tokens = entry.record.lexicon.tokens(text)
    hit_points = first("hit_points", tokens)
    return as_typed(text, tokens[: hit_points.start]) if hit_points else text


def hit_points_in_the_dice(entry: Entry) -> str:
    """The 19 of "HD 4+1 (19hp)"."""
    match = first("hit_points", entry.record.lexicon.tokens(entry.text("hd")))
    return ", ".join(token.text for token in match.part("hp") if token.has(Tag.NUMBER)) if match else ""


def _book_saves(entry: Entry) -> tuple[int, ...]:
    def saves(text: str) -> tuple[int, ...]:
        five = numbers.five_saves(text, entry.record.lexicon)
        return five.saves if five else ()

    return entry.parse("book saves", saves) or ()


def _own_class(entry: Entry, rules: Variant) -> SavingClass:
    lexicon = entry.record.lexicon
    top = MAX_LEVEL if rules.takes_totals else rules.top_level
    level = entry.parse("level", lambda text: numbers.within(lexicon.remember(numbers.level, text), range(top + 1)))
    name = ""
    # With a primary or totals, any word is a class of the user's own, and not another language's.
    is_free = not entry.fields.keys().isdisjoint(("primary", *TOTAL_FIELDS, *MONSTER_FIELDS))
    for value in entry.fields.get("class", ()):
        try:
            typed = lexicon.remember(callings.calling if is_free else callings.calling_in_any_language, value.text)
        except BadValueError as error:
            entry.wrong("class", str(error), value, instead=error.instead)
            return SavingClass("", 0)
        own = _one_class(entry, "class", typed, rules) or typed.unknown
        if typed.level is not None and level not in (None, typed.level):
            entry.wrong("class", f"says level {typed.level}, but the level field says {level}.", value)
        elif typed.level is not None and typed.level > top:
            entry.wrong("class", f"has a level out of range: expected 0 to {rules.top_level}.", value)
        if name and own and own != name:
            entry.given_twice("class", value)
        name, level = name or own, typed.level if level is None else level
    return SavingClass(name, level)


def _one_class(entry: Entry, field: str, calling: Calling, rules: Variant) -> str:
    """A letter may stand for two classes. The five saves beside it tell which."""
    names = [name for name in calling.classes if name in rules.class_names] or list(calling.classes[:1])
    if len(names) > 1 and calling.is_a_letter:
        names = [name for name in names if _book_saves(entry) in in_any_book(name, calling.level or 0)] or names
        if len(names) > 1:
            instead = tuple(f"{name} {calling.level}" for name in sorted(names))
            entry.wrong(field, f"may be {listing(sorted(names), 'or')}: write the class in full.", instead=instead)
    return names[0] if names else ""
