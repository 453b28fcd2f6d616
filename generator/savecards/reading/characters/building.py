"""An entry as a character of one variant."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from savecards.common.text import listing, quote
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.faults import Answer, Code, Edit, Fault
from savecards.reading.characters.saving_class import SavingClass, hit_points_in_the_dice, saving_class, stat_line
from savecards.reading.grammar import callings, numbers
from savecards.reading.layouts.records import Origin
from savecards.reading.words.fields import STAT_FIELDS, TOTAL_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.rules.character import Bonus, Character, Portrait
from savecards.rules.targets import ALL_SAVES
from savecards.rules.variant import Variant
lazy from savecards.reading.characters.birth_augur import augur_of
lazy from savecards.reading.characters.given_totals import compared_with_tables

_USUAL_SCORES = range(3, 19)
_ENOUGH_TO_BE_SCORES = 4


@cache
def _score_reader(allowed: range) -> Callable[[str, Lexicon], numbers.Score]:
    return partial(numbers.score, allowed=allowed)


class Builder:
    """Its faults are its own, since an entry may be tried as several variants."""

    def __init__(self, entry: Entry, rules: Variant, level: int | None, folder: Path | None) -> None:
        self.entry = Entry(entry.record, entry.fields, dict(entry.spoilt), score_like=entry.score_like)
        self.rules, self.lexicon = rules, entry.record.lexicon
        self._signed_totals: set[str] = set()

        scores = self._scores()
        totals = self._totals()
        average = STAT_FIELDS.isdisjoint(entry.fields)
        saving = saving_class(self.entry, rules, bool(totals), level)
        number = self._text("number").removeprefix("#")
        name = self._text("name")
        portrait = entry.fields.get("portrait")
        is_monster = entry.is_monster
        has_augur = rules.takes_augur and ("augur" in entry.fields or "augur size" in entry.fields)
        character = Character(
            rules,
            name=name,
            class_name=saving.name,
            level=saving.level,
            scores={key: score.today for key, score in scores.items()},
            average=average,
            primary=self._primary(saving, is_needed=not average or rules.uses_average_scores),
            totals=totals,
            augur=augur_of(self.entry, rules, saving.level, totals, scores.get("LUCK")) if has_augur else None,
            bonuses=tuple(map(self._of_this_variant, entry.bonuses + entry.found)),
            immunities=tuple(dict.fromkeys(entry.immunities)),
            stat_line=stat_line(self.entry, saving.is_by_hit_dice) if is_monster else None,
            party=self._text("party"),
            player=self._text("player"),
            occupation=self._text("occupation") or saving.kind,
            hp=self._joined("hp", "max hp") or (hit_points_in_the_dice(entry) if is_monster else ""),
            ac=self._joined("ac"),
            notes=" / ".join(entry.notes),
            secret_notes="; ".join(entry.secret_notes),
            portrait=Portrait(portrait[0].text, folder, entry.record.locate(portrait[0])) if portrait else None,
            number=int(number) if number.isdecimal() and len(number) < 6 and not name else 0,
        )
        if average:
            self._refuse_unheaded_scores()
            character = replace(character, scores=dict(rules.scores_of(character)))
        self._require_what_the_tables_need(character)
        self._check_short_row(character)
        if totals and not self.entry.faults:
            character = compared_with_tables(self.entry, character, entry.found, self._signed_totals)
        self.character = character

    def fields_with(self, code: Code) -> list[str]:
        return [fault.field for fault in self.entry.faults if fault.code is code]

    def _text(self, field: str) -> str:
        return (self.entry.parse(field, str) or "") if field in self.entry.fields else ""

    def _joined(self, *fields: str) -> str:
        """Sheets often have two such columns, as in "hp (now)" and "hp (max)"."""
        return " / ".join({value.text: None for field in fields for value in self.entry.fields.get(field, ())})

    def _require(self, field: str, expected: str, advice: str = "") -> None:
        if field in self.entry.fields or field in self.entry.spoilt:
            return
        record, name = self.entry.record, self.entry.text("name")
        before = f"{field} is missing for " if name else f"{field} is missing"
        after = f": expected {expected}."
        self.entry.faults.append(
            Fault(Code.MISSING, record.source, record.place, before, name and quote(name), after, field, (), advice)
        )

    def _scores(self) -> dict[str, numbers.Score]:
        scores = {}
        parser = self.lexicon.memo(_score_reader(self.rules.score_range)).__getitem__
        for key in self.rules.abilities:
            if score := self.entry.parse(key.lower(), parser):
                scores[key] = score
        if scores and min(scores.values()).today <= numbers.HIGHEST_MODIFIER:
            used = [scores[key].today for key in map(self.rules.ability_of, self.rules.saves) if key in scores]
            if len(used) >= 3 and max(used) <= numbers.HIGHEST_MODIFIER:
                self.entry.refuse("every score that a save uses is 3 or less: expected scores, not modifiers.")
        return scores

    def _refuse_unheaded_scores(self) -> None:
        if self.entry.score_like >= _ENOUGH_TO_BE_SCORES:
            self.entry.refuse(
                "has numbers that may be scores, but under no known heading. Head them str, int, wis, dex, con and "
                "cha, or agi, sta and per."
            )

    def _totals(self) -> dict[str, int]:
        if TOTAL_FIELDS.isdisjoint(self.entry.fields):
            return {}

        def amount(save: str, text: str) -> int:
            total = self.lexicon.remember(numbers.total, text)
            if total.is_signed:
                self._signed_totals.add(save)
            return total.amount

        totals = {}
        for save in self.rules.saves if self.rules.takes_totals else ():
            total = self.entry.parse(save.lower(), partial(amount, save))
            if total is not None:
                totals[save] = total
        return totals

    def _primary(self, calling: SavingClass, is_needed: bool) -> tuple[str, ...] | None:
        if not self.rules.takes_primary:
            return None
        if "primary" in self.entry.fields:
            return self.entry.parse("primary", lambda text: callings.primary(text, self.lexicon, self.rules))
        games = self.rules.classes_by_game.get(calling.name, {})
        game = self.entry.record.origin.value
        if is_needed and games and game not in games and calling.level != 0:
            choices = listing((f"{'+'.join(saves)} for {name}" for name, saves in games.items()), "or")
            value = self.entry.fields[self._class_field()][0]
            answers = tuple(Answer(name, (Edit("primary", "", "+".join(saves)),)) for name, saves in games.items())
            message = (
                f"{self._class_field()} {quote(value.text)} differs between games, so it needs `primary`: {choices}."
            )
            self.entry.faults.append(
                Fault(
                    Code.NEEDS_PRIMARY, self.entry.record.source, value.place, message, field="primary", answers=answers
                )
            )
        return games.get(game)

    def _class_field(self) -> str:
        return next(field for field in ("saves as", "class", "hd", "level") if field in self.entry.fields)

    def _of_this_variant(self, bonus: Bonus) -> Bonus:
        """A hazard that only another variant has is a situation here."""
        is_its_own = bonus.to == ALL_SAVES or bonus.to in self.rules.hazards
        if not is_its_own and any(bonus.to in one.hazards for one in self.lexicon.ruleset.values()):
            situation = ", ".join(filter(None, [f"vs {bonus.to.lower()}", bonus.situation]))
            return bonus._replace(to=ALL_SAVES, situation=situation)
        return bonus

    def _require_what_the_tables_need(self, character: Character) -> None:
        rules = self.rules
        worked_out = [save for save in rules.saves if save not in character.totals]
        if not worked_out or (character.saves_by_the_book and character.stat_line and character.stat_line.book_saves):
            return
        if self.entry.record.origin is Origin.GENERATOR:
            self.entry.refuse(f"this character has no {listing(map(str.lower, worked_out))}. Is the file cut short?")
            return
        if character.totals and not character.scores and not self.entry.spoilt:
            for save in worked_out:
                self._require(save.lower(), "its modifier. For a save that it never has to make, such as N/A, give +0")
            return
        for save in [] if character.average or len(character.scores) == len(rules.abilities) else worked_out:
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
            self._require(
                "level", f"a whole number from 0 to {rules.top_level}", "Or give --level, for all who have none."
            )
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
            likely = callings.likely_class(character.class_name, rules.class_names)
            hint = (
                f'Did you mean "{likely}"?' if likely else f"Known: {', '.join(sorted(rules.class_names)) or 'none'}."
            )
            field, message = self._class_field(), f"is not one of this game's classes. {hint} For another, {otherwise}."
            slip = character.class_name if character.class_name in self.entry.text(field) else ""
            self.entry.wrong(field, message, None, Code.UNKNOWN_CLASS, (likely,) if likely else (), slip)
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
                "number after it is in the wrong column. Check the row, and keep a delimiter for each empty cell.",
                code=Code.BAD_LAYOUT,
            )
