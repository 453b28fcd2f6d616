"""The words that the rules in force give a meaning to: classes, saves, hazards and augurs."""

import re
from functools import cached_property

from savecards.common.text import fold
from savecards.rules.ruleset import Ruleset
from savecards.rules.targets import ALL_SAVES
from savecards.rules.variant import AugurEffect

_CLASS_NICKNAMES = {"mu": "magic-user", "ftr": "fighter", "clr": "cleric", "thf": "thief", "wiz": "wizard"}
_OTHER_HAZARD_NAMES = {
    "Petrifaction": ("petrification", "petrify", "turn to stone", "turn stone"),
    "Breath Weapon": ("dragon breath", "breath attack", "breath attacks"),
    "Gaze Weapon": ("gaze attack", "gaze attacks"),
    "Paralysis": ("paralyzation", "paralysation"),
    "Energy Drain": ("drain", "level drain"),
    "Falling": ("fall", "falls"),
}


class Vocabulary:
    """Of all variants together. It belongs to one run."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        variants = ruleset.values()
        self.classes = {fold(name): name for rules in variants for name in rules.class_names}
        for nickname, name in _CLASS_NICKNAMES.items():
            if fold(name) in self.classes:
                self.classes.setdefault(nickname, name)
        self.hazards = {name for rules in variants for name in rules.hazards}
        self.abilities = {key for rules in variants for key in rules.abilities}
        self.total_saves = {key for rules in variants if rules.takes_totals for key in rules.saves}
        self.augurs: dict[str, AugurEffect] = {
            name: effect for rules in variants for name, effect in rules.augurs.items()
        }
        self.rolled_augurs = [name for rules in variants for name in rules.rolled_augurs]

    @cached_property
    def scope_names(self) -> dict[str, str]:
        """Each way to name what a bonus applies to. Later ones win."""
        hazards = sorted(self.hazards)
        first_words = [name.split()[0] for name in hazards]
        names = {word: name for word, name in zip(first_words, hazards, strict=True) if first_words.count(word) == 1}
        names |= {f"{name}s": name for name in hazards}
        names |= {other: name for name in hazards for other in _OTHER_HAZARD_NAMES.get(name, ())}
        names |= {name: name for name in hazards}
        for rules in self.ruleset.values():
            names |= {printed: name for name, printed in rules.printed_names.items() if name in rules.hazards}
            names |= {word: key for key, title in rules.saves.items() for word in (key, title)}
        return names | {ALL_SAVES: ALL_SAVES}

    @cached_property
    def scopes(self) -> dict[str, str]:
        """`scope_names`, by folded name."""
        return {fold(word): scope for word, scope in self.scope_names.items()}

    @cached_property
    def augur_keys(self) -> dict[str, str]:
        return {fold(name).removeprefix("the"): name for name in self.augurs}


def any_of(phrases: str | list[str]) -> str:
    """A pattern for any of some phrases, longest first, however they are spaced or wrapped."""
    if isinstance(phrases, str):
        phrases = phrases.split(", ")
    patterns = (
        r"[\s/_-]{0,3}".join(map(re.escape, phrase.split())) for phrase in sorted(phrases, key=len, reverse=True)
    )
    return f"(?:{'|'.join(patterns)})"
