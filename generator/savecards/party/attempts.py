"""Reading a record's fields as a character of one variant."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from savecards.errors import Problem, closest, did_you_mean
from savecards.party import values
from savecards.party.fields import MAX_LEVEL, TARGET_LIKE, TEXT_FIELDS
from savecards.party.records import Record
from savecards.party.values import BadValueError
from savecards.rules.character import Augur, Bonus, Character
from savecards.rules.dcc import SAVE_ABILITY, Dcc
from savecards.rules.granular import Granular
from savecards.rules.variant import Variant
from savecards.text import listing, quote, signed

T = TypeVar("T")


class Attempt(ABC):
    """Reads a record as one variant."""

    top_level: int

    def __init__(self, record: Record, texts: dict[str, str], rules: Variant, shared: bool) -> None:
        self.record, self.texts, self.rules, self.shared = record, texts, rules, shared
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        self.unread_bonuses: dict[str, str] = {}
        self.missing: list[str] = []
        self.unknown_class = False
        class_name, level = self._class_and_level()
        given: dict[str, Any] = {field: text for field, text in texts.items() if field in TEXT_FIELDS}
        number = given.pop("number", "").removeprefix("#")
        if number.isdecimal() and len(number) < 6 and "name" not in texts:
            given["number"] = int(number)
        scores = self.numbers(rules.abilities, lambda text: values.score(text, rules.score_range))
        if len(scores) >= 3 and max(scores.values()) <= 3:
            self.problems.append(Problem(record.locate(), "every score is 3 or less: expected scores, not modifiers."))
        self.character = self.finish(
            Character(rules.name, class_name=class_name, level=level, scores=scores, bonuses=self._bonuses(), **given)
        )

    @abstractmethod
    def finish(self, character: Character) -> Character:
        """Add and check what only this variant has."""

    def class_names(self) -> list[str]:
        return list(self.rules.classes)

    def wrong(self, field: str, message: str) -> None:
        self.problems.append(Problem(self.record.locate(field), f"{field} {quote(self.texts[field])} {message}"))

    def require(self, field: str, expected: str) -> None:
        if field not in self.texts:
            self.missing.append(field)
            who = f" for {quote(self.texts['name'])}" if "name" in self.texts else ""
            self.problems.append(Problem(self.record.locate(field), f"{field} is missing{who}: expected {expected}."))

    def require_score(self, ability: str, otherwise: str = "") -> None:
        if ability.lower() not in self.texts:
            allowed = self.rules.score_range
            name = self.rules.abilities[ability]
            self.require(ability.lower(), f"the {name} score, {allowed[0]} to {allowed[-1]}{otherwise}")

    def require_class_and_level(self, character: Character, otherwise: str, any_class: bool = False) -> None:
        if character.level is None:
            self.require("level", f"a whole number from 0 to {self.rules.top_level}")
        if character.level == 0 or any_class or character.class_name in self.class_names():
            return
        if character.class_name:
            hint = values.class_suggestion(character.class_name, self.class_names())
            hint = hint or f" Known: {', '.join(sorted(self.class_names()))}."
            self.wrong("class", f"is not a {self.rules.name} class.{hint} For your own class, {otherwise}.")
            self.unknown_class = True
        elif "class" in self.texts:
            self.wrong("class", "gives only a level: expected a class too.")
        elif character.level:
            self.require("class", f"a class for any level above 0; or {otherwise}")

    def parse(self, field: str, parser: Callable[[str], T]) -> T | None:
        if field in self.texts:
            try:
                return parser(self.texts[field])
            except BadValueError as error:
                self.wrong(field, str(error))
        return None

    def numbers(self, keys: Iterable[str], parser: Callable[[str], int]) -> dict[str, int]:
        return {key: number for key in keys if (number := self.parse(key.lower(), parser)) is not None}

    def _class_and_level(self) -> tuple[str, int | None]:
        level = self.parse(
            "level", lambda text: values.level(text, self.rules.top_level, self.top_level > self.rules.top_level)
        )
        typed, classes = self.texts.get("class", ""), self.class_names()
        if known := values.known_class(typed, classes):
            return known, level
        name, inline_level = self.parse("class", values.class_and_level) or (typed, None)
        if inline_level is not None:
            if level not in (None, inline_level):
                self.wrong("class", f"says level {inline_level}, but the level field says {level}.")
            elif inline_level > self.top_level:
                self.wrong("class", f"has a level out of range: expected 0 to {self.rules.top_level}.")
            level = inline_level
        return values.known_class(name, classes) or name, level

    def _bonuses(self) -> tuple[Bonus, ...]:
        bonuses = []
        for entry in self.parse("bonus", values.bonus_entries) or ():
            try:
                bonuses.append(values.bonus(entry, self.rules))
            except BadValueError as error:
                self.unread_bonuses[entry] = str(error)
                if not self.shared:
                    self.wrong("bonus", str(error))
        return tuple(bonuses)


class GranularAttempt(Attempt):
    rules: Granular
    top_level = Granular.top_level

    def class_names(self) -> list[str]:
        return [*self.rules.classes, *self.rules.classes_by_game]

    def finish(self, character: Character) -> Character:
        for ability in self.rules.abilities:
            if ability not in self.rules.unused_abilities:
                self.require_score(ability)
        self.require_class_and_level(character, "give `primary`", any_class="primary" in self.texts)
        primary = self.parse("primary", lambda text: values.primary(text, self.rules))
        games = self.rules.classes_by_game.get(character.class_name)
        if games and "primary" not in self.texts:
            if self.record.game in games:
                primary = self.rules.counted_primaries(games[self.record.game])
            elif character.level != 0:
                choices = listing((f"{'+'.join(saves)} for {game}" for game, saves in games.items()), "or")
                self.wrong("class", f"differs between games, so it needs `primary`: {choices}.")
        return character if primary is None else character._replace(primary=primary)


class DccAttempt(Attempt):
    rules: Dcc
    top_level = MAX_LEVEL

    def finish(self, character: Character) -> Character:
        worked_out = [save for save in self.rules.saves if save.lower() not in self.texts]
        totals = self.numbers(self.rules.saves, values.total)
        character = character._replace(totals=totals, augur=self._augur(worked_out))
        if worked_out:
            for save in worked_out:
                self.require_score(SAVE_ABILITY[save], f", or the `{save.lower()}` total")
            self.require_class_and_level(character, "give `ref`, `fort` and `will`")
            if (character.level or 0) > self.rules.top_level:
                field = "level" if "level" in self.texts else "class"
                self.wrong(
                    field, f"is past the tables: expected level 0 to {self.rules.top_level}, or all three totals."
                )
        if totals and not self.problems:
            self._compare_with_tables(character)
        return character

    def _augur(self, worked_out: list[str]) -> Augur | None:
        augurs = self.rules.augurs
        augur = self.parse("augur", lambda text: values.augur(text, augurs))
        if augur is None:
            return None
        effect = augurs.get(augur.name)
        if effect is None:
            # Given totals hold any augur, so a home-made one is harmless unless it is a slip for one they don't hold.
            outside = [name for name in augurs if augurs[name].hazard]
            named = any(augurs[name].hazard.casefold() in augur.name.casefold() for name in outside)
            if worked_out or named or closest(augur.name, outside, 0.55):
                hint = did_you_mean(augur.name, augurs) or ' Expected its name and size, as in "Lucky sign (+1)".'
                self.wrong("augur", f"is not a birth augur.{hint}")
        elif augur.size is None and (effect.hazard or set(effect.saves) & set(worked_out)):
            self.wrong(
                "augur",
                f'needs its size, as in "{augur.name} (+1)": the Luck modifier at creation, not today\'s.',
            )
        return augur

    def _compare_with_tables(self, character: Character) -> None:
        tables = {save: self.rules.table_total(character, save) for save in character.totals}
        unconfirmed = {save: total for save, total in character.totals.items() if total != tables[save]}
        high = {save.lower(): total for save, total in unconfirmed.items() if total >= TARGET_LIKE}
        if len(high) >= 2 and not self.record.game:
            field, total = next(iter(high.items()))
            message = (
                f"{listing(f'{field} {total}' for field, total in high.items())} look like targets: expected modifiers "
                f"({total - self.rules.base:+d} for a target of {total}). If they are modifiers, move the part "
                f"above +{TARGET_LIKE - 1} to `bonus`."
            )
            self.problems.append(Problem(self.record.locate(field), message))
        elif differences := [
            f"{save.lower()} {signed(total)} (tables: {signed(expected)})"
            for save, total in unconfirmed.items()
            if (expected := tables[save]) is not None
        ]:
            whose = f"{character.name}'s" if character.name else "the given"
            self.notes.append(Problem(self.record.locate(), f"using {whose} {listing(differences)}."))


ATTEMPTS: dict[str, type[Attempt]] = {"granular": GranularAttempt, "dcc": DccAttempt}
