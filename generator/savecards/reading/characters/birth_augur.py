"""A character's birth augur, and its size where a target needs one."""

from collections.abc import Callable
from functools import cache

from savecards.common.errors import closest
from savecards.common.text import quote
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.faults import NOT_COUNTED, Answer, Code, Edit
from savecards.reading.characters.placed import Placed
from savecards.reading.grammar import augurs, numbers
from savecards.reading.grammar.headings import Standing
from savecards.reading.grammar.matching import BadValueError, whole
from savecards.reading.layouts.records import Origin
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any
from savecards.rules.character import Augur
from savecards.rules.variant import Variant

_LONGEST = 100


def find_an_unheaded_augur(placed: Placed) -> None:
    """One that changes a save may stand under another heading, or beside the Luck score."""
    entry, lexicon = placed.entry, placed.entry.record.lexicon
    for listing in list(placed.lists):
        value = listing.value
        if len(value.text) > _LONGEST or listing.field in ("bonus", "secret") or value.text.endswith(NOT_COUNTED):
            continue
        if not lexicon.languages and not lexicon.may_have(value.text, Tag.AUGUR):
            continue
        tokens = lexicon.tokens(value.text)
        names = [name for token in tokens for name in token.meanings(Tag.AUGUR)]
        named = [rules.augurs[name] for name in names for rules in lexicon.ruleset.values() if name in rules.augurs]
        # Books word the augurs differently, so in another language one may be known only by its size.
        is_sized = bool(
            lexicon.languages and value.heading and not listing.heading.is_known and whole("words_and_a_size", tokens)
        )
        if not any(effect.saves or effect.hazard for effect in named) and not is_sized:
            continue
        is_whole = tokens[0].has(Tag.AUGUR) and has_any(tokens, Tag.SIGNED)
        is_understood = (
            listing.heading.standing is Standing.UNDERSTOOD and not listing.heading.fields
        ) or listing.field
        if "augur" in entry.fields or (is_whole and is_understood):
            entry.fields.setdefault("augur", [value])
        elif listing.field == "notes" or not value.context:
            entry.remark(f"{quote(value.text)} is in no target. If it is the birth augur, put it under `augur`.", value)
            continue
        elif listing.heading.field == "luck":
            entry.wrong("luck", "seems to hold the birth augur too. Put that under `augur`.", value)
        else:
            yes = Answer("Yes", (Edit("augur", "", value.text), Edit(value.context, "", "")))
            no = Answer("No", (Edit(value.context, "", f"{value.text} {NOT_COUNTED}"),))
            question = f"{quote(value.text)} under {quote(value.context)} may be the birth augur. Is it?"
            entry.cells.append((value.context, value.text))
            entry.ask(
                Code.IS_IT_THE_FIELD,
                value,
                value.context,
                question,
                (yes, no),
                f'If so, head it `augur`. If not, write "{NOT_COUNTED}" after it.',
            )
        if listing.field != "notes":
            placed.lists.remove(listing)


def augur_of(
    entry: Entry, rules: Variant, level: int | None, totals: dict[str, int], luck: numbers.Score | None
) -> Augur | None:
    augur = _typed_augur(entry, rules)
    if augur is None:
        return None
    worked_out = rules.saves.keys() - totals.keys()
    effect = rules.augurs.get(augur.name)
    if effect is None:
        _check_a_home_made_one(entry, rules, augur.name, bool(worked_out))
        return augur
    if augur.size is not None or not any(effect):
        return augur
    if luck and (level == 0 or entry.record.origin is Origin.GENERATOR):
        return augur._replace(size=rules.modifier(luck.full))
    if effect.hazard or worked_out & set(effect.saves):
        entry.wrong(
            "augur", f'needs its size after it, as in "{augur.name} (+N)": the Luck modifier at creation, not today\'s.'
        )
    return augur


def _check_a_home_made_one(entry: Entry, rules: Variant, name: str, is_worked_out: bool) -> None:
    """Given totals hold any augur, so such a one is harmless unless it is a slip for one that they don't hold."""
    lexicon = entry.record.lexicon
    tokens = lexicon.tokens(name)
    outside = {one: effect.hazard for one, effect in rules.augurs.items() if effect.hazard}
    spellings = lexicon.spellings(Tag.AUGUR)
    named = [
        one
        for one, hazard in outside.items()
        for token in tokens
        if hazard in token.meanings(Tag.HAZARD) or one in token.meanings(Tag.AUGUR)
    ]
    near_one_outside = closest(name, [key for key, one in spellings.items() if one in outside], 0.55)
    if named or near_one_outside or (is_worked_out and not augurs.changes_no_save(name, lexicon)):
        meant = spellings.get(closest(name, spellings) or near_one_outside or "") or next(iter(named), "")
        hint = f' Did you mean "{meant}"?' if meant else " Expected its name, then its size in brackets."
        entry.wrong("augur", f"is not a birth augur.{hint}", instead=(meant,) if meant else (), old=name)


@cache
def _augur_reader(variant: str) -> Callable[[str, Lexicon], Augur]:
    def read(text: str, lexicon: Lexicon) -> Augur:
        return augurs.augur(numbers.as_whole_number(text), lexicon, lexicon.ruleset[variant]) or Augur("", None)

    return read


def _typed_augur(entry: Entry, rules: Variant) -> Augur | None:
    """A sheet may give its name, its effect and its size in three columns."""
    lexicon, name = entry.record.lexicon, ""
    size = entry.parse("augur size", lambda text: numbers.within(numbers.total(text, lexicon).amount, augurs.SIZES))
    for value in entry.fields.get("augur", ()):
        try:
            typed = lexicon.remember(_augur_reader(rules.name), value.text)
        except BadValueError as error:
            entry.wrong("augur", str(error), value)
            return None
        names_differ = name and typed.name not in ("", name) and not augurs.changes_no_save(typed.name, lexicon)
        if names_differ or (None not in (size, typed.size) and size != typed.size):
            entry.given_twice("augur", value)
        name = name or typed.name
        size = typed.size if size is None else size
    if size and not name and "augur" in entry.fields:
        entry.wrong("augur", "gives only a size: expected the augur's name too.")
    return Augur(name, size) if name else None
