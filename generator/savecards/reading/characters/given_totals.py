"""A character's given totals beside what the tables give: they may hold its items already, or be targets."""

from dataclasses import replace

from savecards.common.errors import Problem
from savecards.common.text import listing, quote, signed
from savecards.reading.characters.entry import Entry
from savecards.reading.grammar.headings import heading_of
from savecards.reading.layouts.records import Origin
from savecards.reading.words.fields import TARGET_LIKE
from savecards.reading.words.tokens import Tag, has_any
from savecards.rules.character import Bonus, Character
from savecards.rules.targets import ALL_SAVES


def compared_with_tables(entry: Entry, character: Character, found: list[Bonus], signed_totals: set[str]) -> Character:
    """`found` are the bonuses from its items, and `signed_totals` the saves whose totals were typed with a sign."""
    rules = character.rules
    tables = {save: rules.table_total(character, save) for save in character.totals}
    excess = {save: character.totals[save] - total for save, total in tables.items() if total is not None}
    # Totals that pass the tables by just what the character's items give have those items in them already.
    items = {
        save: sum(one.amount for one in found if one.to in (ALL_SAVES, save) and not one.situation) for save in tables
    }
    if any(items.values()) and excess == items:
        return replace(character, totals={save: character.totals[save] - items[save] for save in tables})

    unconfirmed = {save: total for save, total in character.totals.items() if total != tables[save]}
    high = {save.lower(): n for save, n in unconfirmed.items() if n >= TARGET_LIKE and save not in signed_totals}
    differing = [save for save, amount in excess.items() if amount]
    if len(high) >= min(2, len(character.totals)) and entry.record.origin is Origin.UNKNOWN:
        field, total = next(iter(high.items()))
        totals = listing(f"{field} {total}" for field, total in high.items())
        likeness = "look like targets" if len(high) > 1 else "looks like a target or a score"
        entry.refuse(
            f"{totals} {likeness}: expected modifiers. "
            f'If they are modifiers, type each with its sign, or as "d20+{total}" in a spreadsheet.',
            entry.fields[field][0],
            field=field,
        )
    elif doubtful := [save.lower() for save in differing if _may_be_a_bonus(entry, save, character)]:
        value = entry.fields[doubtful[0]][0]
        entry.refuse(
            f"{quote(value.heading)} may be the whole save modifier or only a bonus to it. For the whole, head "
            f'the column "{doubtful[0]}"; for a bonus, move it to `bonus`, after the word "{doubtful[0]}".',
            value,
            field=doubtful[0],
        )
    elif differing:
        told = [
            f"{save.lower()} {signed(character.totals[save])} (tables: {signed(tables[save] or 0)})"
            for save in differing
        ]
        whose = f"{character.name}'s" if character.name else "the given"
        entry.remarks.append(Problem(entry.record.locate(), f"using {whose} {listing(told)}."))
    return character


def _may_be_a_bonus(entry: Entry, save: str, character: Character) -> bool:
    tokens = heading_of(entry.fields[save.lower()][0].context, entry.record.lexicon).tokens
    return has_any(tokens, "field.bonus") or (
        has_any(tokens, Tag.MODIFIER) and len(character.totals) < len(character.rules.saves)
    )
