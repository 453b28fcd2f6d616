"""A character's birth augur, and its size where a target needs one."""

from savecards.common.errors import closest, did_you_mean
from savecards.party.entry import Entry
from savecards.party.records import Origin
from savecards.party.values import BadValueError, augurs, numbers, within
from savecards.party.vocabulary import Vocabulary
from savecards.rules.character import Augur
from savecards.rules.variant import Variant


def augur_of(
    entry: Entry,
    rules: Variant,
    words: Vocabulary,
    level: int | None,
    totals: dict[str, int],
    luck: numbers.Score | None,
) -> Augur | None:
    augur = _typed_augur(entry, words) if rules.takes_augur else None
    if augur is None:
        return None
    known = rules.augurs
    worked_out = rules.saves.keys() - totals.keys()
    effect = known.get(augur.name)
    if effect is None:
        # Given totals hold any augur, so a home-made one is harmless unless it is a slip for one they don't hold.
        outside = [name for name in known if known[name].hazard]
        named = any(known[name].hazard.casefold() in augur.name.casefold() for name in outside)
        if (worked_out and not augurs.changes_no_save(augur.name)) or named or closest(augur.name, outside, 0.55):
            hint = did_you_mean(augur.name, known) or " Expected its name, then its size in brackets."
            entry.wrong("augur", f"is not a birth augur.{hint}")
        return augur
    if augur.size is not None or not any(effect):
        return augur
    if luck and (level == 0 or entry.record.origin is Origin.GENERATOR):
        return augur._replace(size=rules.modifier(luck.full))
    if effect.hazard or worked_out & set(effect.saves):
        message = f'needs its size after it, as in "{augur.name} (+N)": the Luck modifier at creation, not today\'s.'
        entry.wrong("augur", message)
    return augur


def _typed_augur(entry: Entry, words: Vocabulary) -> Augur | None:
    """A sheet may give its name, its effect and its size in three columns."""
    name = ""
    size = entry.parse("augur size", lambda text: within(numbers.total(text).amount, augurs.SIZES))
    for value in entry.fields.get("augur", ()):
        try:
            typed = augurs.augur(value.text, words) or Augur("", None)
        except BadValueError as error:
            entry.wrong("augur", str(error), value)
            return None
        names_differ = name and typed.name not in ("", name) and not augurs.changes_no_save(typed.name)
        if names_differ or (None not in (size, typed.size) and size != typed.size):
            entry.given_twice("augur", value)
        name = name or typed.name
        size = typed.size if size is None else size
    if size and not name and "augur" in entry.fields:
        entry.wrong("augur", "gives only a size: expected the augur's name too.")
    return Augur(name, size) if name else None
