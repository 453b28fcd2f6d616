"""A sorted entry as a character of one variant."""

import re
from functools import partial
from pathlib import Path

from savecards.common.patterns import pattern
from savecards.common.text import listing, quote
from savecards.party.account import Fault
from savecards.party.augur_field import augur_of
from savecards.party.doubts import score_like_count
from savecards.party.entry import Entry
from savecards.party.fields import MAX_LEVEL, MONSTER_FIELDS, STAT_FIELDS, TOTAL_FIELDS
from savecards.party.foreign.callings import class_in_english, names_a_class_and_level
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.given_totals import compared_with_tables
from savecards.party.records import Origin, Setting
from savecards.party.values import BadValueError, classes, numbers, within
from savecards.party.values.classes import Calling
from savecards.rules.character import Bonus, Character, Portrait
from savecards.rules.targets import ALL_SAVES
from savecards.rules.variant import Variant

_SAYS_A_CLASS = pattern(
    r"\b(?:[CEFHMT]|MU)\W?\d|\b(?:as|level|human|man|N[HM])\b|fighter|cleric|thief|user|elf|dwarf|halfling", re.I
)
_USUAL_SCORES = range(3, 19)


class Builder:
    """Its faults are its own, since an entry may be tried as several variants."""

    def __init__(
        self, entry: Entry, rules: Variant, interpreter: Interpreter, level: int | None, folder: Path | None
    ) -> None:
        self.entry = Entry(entry.record, entry.fields, entry.unclaimed, set(entry.spoilt))
        self.rules, self.words, self.interpreter = rules, interpreter.words, interpreter
        self.missing: list[str] = []
        self.unknown_class = False
        self._signed_totals: set[str] = set()

        scores = self._scores()
        totals = self._totals()
        average = STAT_FIELDS.isdisjoint(entry.fields)
        calling, kind = self._calling(average, bool(totals), level)
        number = self._text("number").removeprefix("#")
        name = self._text("name")
        portrait = entry.fields.get("portrait")
        character = Character(
            rules,
            name=name,
            class_name=calling.class_name,
            level=calling.level,
            scores=self._average_scores() if average else {key: score.today for key, score in scores.items()},
            average=average,
            primary=self._primary(calling),
            totals=totals,
            augur=augur_of(self.entry, rules, self.words, calling.level, totals, scores.get("LUCK")),
            bonuses=tuple(self._of_this_variant(bonus) for bonus in (*entry.bonuses, *entry.found)),
            party=self._text("party"),
            player=self._text("player"),
            occupation=self._text("occupation") or kind,
            hp=self._joined("hp", "max hp"),
            ac=self._joined("ac"),
            notes=entry.notes,
            secret_notes=entry.secret_notes,
            portrait=Portrait(portrait[0].text, folder, entry.record.locate(portrait[0])) if portrait else None,
            number=int(number) if number.isdecimal() and len(number) < 6 and not name else 0,
        )
        self._require_what_the_tables_need(character)
        self._check_short_row(character)
        if totals and not self.entry.faults:
            character = compared_with_tables(self.entry, character, entry.found, self._signed_totals)
        self.character = character

    def _text(self, field: str) -> str:
        return (self.entry.parse(field, str) or "") if field in self.entry.fields else ""

    def _joined(self, *fields: str) -> str:
        """Sheets often have two such columns, as in "hp (now)" and "hp (max)"."""
        texts = [value.text for field in fields for value in self.entry.fields.get(field, ())]
        return " / ".join(dict.fromkeys(texts))

    def _require(self, field: str, expected: str) -> None:
        if field in self.entry.fields or field in self.entry.spoilt:
            return
        self.missing.append(field)
        record, name = self.entry.record, self.entry.text("name")
        before = f"{field} is missing for " if name else f"{field} is missing"
        self.entry.faults.append(
            Fault(record.source, record.place, before, name and quote(name), f": expected {expected}.")
        )

    def _scores(self) -> dict[str, numbers.Score]:
        allowed = self.rules.score_range
        scores = {}
        parser = partial(numbers.score, allowed=allowed)
        for key in self.rules.abilities:
            if score := self.entry.parse(key.lower(), parser):
                scores[key] = score
        used = [scores[key].today for key in map(self.rules.ability_of, self.rules.saves) if key in scores]
        if len(used) >= 3 and max(used) <= 3:
            self.entry.refuse("every score that a save uses is 3 or less: expected scores, not modifiers.")
        return scores

    def _average_scores(self) -> dict[str, int]:
        # A monster's description may be full of numbers.
        is_monster = not self.entry.fields.keys().isdisjoint(MONSTER_FIELDS) and "class" not in self.entry.fields
        texts = [value[:2] for value in self.entry.unclaimed if not (is_monster and value.setting is Setting.REMARK)]
        if score_like_count(texts) >= 4:
            self.entry.refuse(
                "has numbers that may be scores, but under no known heading. Head them str, int, wis, dex, con and "
                "cha, or agi, sta and per."
            )
        return {self.rules.ability_of(save): self.rules.average_score for save in self.rules.saves}

    def _totals(self) -> dict[str, int]:
        def amount(save: str, text: str) -> int:
            total = numbers.total(text)
            if total.is_signed:
                self._signed_totals.add(save)
            return total.amount

        totals = {}
        for save in self.rules.saves if self.rules.takes_totals else ():
            total = self.entry.parse(save.lower(), partial(amount, save))
            if total is not None:
                totals[save] = total
        return totals

    def _calling(self, average: bool, has_totals: bool, usual_level: int | None) -> tuple[Calling, str]:
        """The class and level to save as, and the kind of creature where that is another thing."""
        fields = self.entry.fields
        own = self._own_calling()
        stated = None
        if "saves as" in fields and not has_totals:
            stated = self.entry.parse("saves as", self._saves_as) or Calling("", 0)
        elif "hd" in fields and average and (own.level is None or own.class_name not in self.rules.class_names):
            stated = self.entry.parse("hd", classes.hit_dice) or Calling("", 0)
        if stated and not average and own.level is not None and stated != own:
            self.entry.wrong(
                "saves as", "differs from the class and level of a character with scores. Keep only the right one."
            )
        if stated and "saves as" not in fields:
            self._refuse_an_unread_save()
        if stated:
            level = min(stated.level or 0, self.rules.top_level)
            return Calling(stated.class_name, level), "" if own.class_name == stated.class_name else own.class_name
        if own.level is not None or "level" in fields:
            return own, ""
        if not own.class_name:
            if "occupation" in fields or usual_level == 0:
                return Calling("", 0), ""
            return Calling("", None if has_totals else usual_level), ""
        return Calling(own.class_name, usual_level), ""

    def _saves_as(self, text: str) -> Calling:
        return classes.saves_as(class_in_english(text, self.rules, self.interpreter), self.words)

    def _refuse_an_unread_save(self) -> None:
        """Hit Dice stand in only where nothing says what the monster saves as."""
        for value in self.entry.unclaimed:
            is_in_english = re.match(r"(?i)sav|sv$", value.heading) and _SAYS_A_CLASS.search(value.text[:100])
            if is_in_english or names_a_class_and_level(value.text[:200], self.interpreter):
                self.entry.wrong("saves as", "can't be read: expected such as F4, Elf 1 or NH.", value)

    def _own_calling(self) -> Calling:
        top = MAX_LEVEL if self.rules.takes_totals else self.rules.top_level
        level = self.entry.parse("level", lambda text: within(numbers.level(text), range(top + 1)))
        class_name = ""
        needs_a_known_class = self.entry.fields.keys().isdisjoint(("primary", *TOTAL_FIELDS, *MONSTER_FIELDS))
        for value in self.entry.fields.get("class", ()):
            try:
                english = class_in_english(value.text, self.rules, self.interpreter, needs_a_known_class)
            except BadValueError as error:
                self.entry.wrong("class", str(error), value)
                return Calling("", 0)
            typed = classes.calling(english, self.words)
            if typed.level is not None and level not in (None, typed.level):
                self.entry.wrong("class", f"says level {typed.level}, but the level field says {level}.", value)
            elif typed.level is not None and typed.level > top:
                self.entry.wrong("class", f"has a level out of range: expected 0 to {self.rules.top_level}.", value)
            if class_name and typed.class_name and typed.class_name != class_name:
                self.entry.given_twice("class", value)
            class_name = class_name or typed.class_name
            level = typed.level if level is None else level
        return Calling(class_name, level)

    def _primary(self, calling: Calling) -> tuple[str, ...] | None:
        if not self.rules.takes_primary:
            return None
        if "primary" in self.entry.fields:
            return self.entry.parse("primary", lambda text: classes.primary(text, self.rules))
        games = self.rules.classes_by_game.get(calling.class_name, {})
        game = self.entry.record.origin.value
        if games and game not in games and calling.level != 0:
            choices = listing((f"{'+'.join(saves)} for {name}" for name, saves in games.items()), "or")
            self.entry.wrong(self._class_field(), f"differs between games, so it needs `primary`: {choices}.")
        return games.get(game)

    def _class_field(self) -> str:
        return next(field for field in ("saves as", "class", "hd", "level") if field in self.entry.fields)

    def _of_this_variant(self, bonus: Bonus) -> Bonus:
        """A hazard that only another variant has is a situation here."""
        if bonus.to in self.words.hazards and bonus.to not in self.rules.hazards:
            situation = ", ".join(filter(None, [f"vs {bonus.to.lower()}", bonus.situation]))
            return bonus._replace(to=ALL_SAVES, situation=situation)
        return bonus

    def _require_what_the_tables_need(self, character: Character) -> None:
        rules = self.rules
        worked_out = [save for save in rules.saves if save not in character.totals]
        if not worked_out:
            return
        if self.entry.record.origin is Origin.GENERATOR:
            self.entry.refuse(f"this character has no {listing(map(str.lower, worked_out))}. Is the file cut short?")
            return
        if character.totals and not character.scores and not self.entry.spoilt:
            for save in worked_out:
                self._require(save.lower(), "its modifier. For a save that it never has to make, such as N/A, give +0")
            return
        for save in [] if character.average else worked_out:
            ability = rules.ability_of(save)
            if ability in character.scores or save in rules.unused_saves:
                continue
            if rules.takes_totals and save.lower() in self.entry.fields:
                continue
            expected = f"the {rules.abilities[ability]} score, {rules.score_range[0]} to {rules.score_range[-1]}"
            if rules.takes_totals:
                expected += f", or the `{save.lower()}` total"
            self._require(ability.lower(), expected)
        self._require_class_and_level(character)

    def _require_class_and_level(self, character: Character) -> None:
        rules = self.rules
        if character.level is None:
            self._require("level", f"a whole number from 0 to {rules.top_level}, or --level for all who give none")
        elif character.level > rules.top_level:
            field = "level" if "level" in self.entry.fields else "class"
            past = f"is past the tables: expected level 0 to {rules.top_level}, or all the totals."
            if rules.takes_totals and field in self.entry.fields:
                self.entry.wrong(field, past)
            elif field not in self.entry.fields or "level" not in self.entry.fields:
                self.entry.refuse(f"level {character.level} {past}")
        has_primary = rules.takes_primary and "primary" in self.entry.fields
        if character.level == 0 or has_primary or character.class_name in rules.class_names:
            return
        otherwise = self._own_class_advice(character)
        if character.class_name:
            hint = classes.class_suggestion(character.class_name, rules.class_names)
            known = f" Known: {', '.join(sorted(rules.class_names)) or 'none'}."
            self.entry.wrong(
                self._class_field(), f"is not a {rules.name} class.{hint or known} For another, {otherwise}."
            )
            self.unknown_class = True
        elif "class" in self.entry.fields:
            self.entry.wrong("class", "gives only a level: expected a class too.")
        elif character.level and (rules.class_names or rules.takes_primary or rules.takes_totals):
            self._require("class", f"a class for any level above 0; or {otherwise}")

    def _own_class_advice(self, character: Character) -> str:
        if self.rules.takes_totals:
            return f"give {listing(f'`{save.lower()}`' for save in self.rules.saves)}"
        if character.average:
            return "give `saves as`, such as F4"
        return "give `primary`" if self.rules.takes_primary else "add it in house rules"

    def _check_short_row(self, character: Character) -> None:
        """A cell left out of a typed row moves each later number one column to the left."""
        record = self.entry.record
        if not record.stops_before or character.average:
            return
        lacks_a_score = record.stops_before.upper() in self.rules.abilities and len(character.scores) >= 5
        has_odd_score = any(score not in _USUAL_SCORES for score in character.scores.values())
        if lacks_a_score or has_odd_score or record.others_go_on:
            self.entry.refuse(
                f"has too few cells, and stops before {quote(record.stops_before)}. If one is missing earlier, each "
                "number after it is in the wrong column. Check the row, and keep a delimiter for each empty cell."
            )
