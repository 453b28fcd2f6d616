"""Finding an entry's bonuses. Whatever may bear on a save is counted if it is beyond doubt, and is an error if not."""

import re
from collections.abc import Iterable
from functools import cache, partial

from savecards.common.patterns import pattern
from savecards.common.text import fold, quote
from savecards.party.doubts import Doubts, Mention, holds_a_character, holds_scores, may_matter, says_bonus
from savecards.party.entry import Entry
from savecards.party.fields import FIELDS, TARGET_LIKE, TOTAL_FIELDS, Kind, field_for
from savecards.party.records import Setting, Value
from savecards.party.sorting import Sorter
from savecards.party.values import BadValueError, augurs, bonus_words, bonuses, is_blank, numbers, plain_signs
from savecards.party.values.bonus_words import ARMS, NOT_OWNED, SAVE_WORD, SITUATION, USED_UP
from savecards.party.vocabulary import Vocabulary
from savecards.rules.character import Bonus
from savecards.rules.targets import ALL_SAVES

_SIGNED = pattern(r"[+-] ?\d")
_NUMBER = pattern(r"([+-]? ?\d{1,2})(?:\.0)?")
_NOTHING = ("", "0", "00", "no", "none", "false", "n", "na")
_AUGUR_HEADING = pattern(r"sign|luck|birth|augur|omen|star", re.I)
# What a creature does to others speaks of their saves, not its own.
_ABOUT_OTHERS = pattern(r"attack|\batk|\batt\b|damage|\bsp\b|spells|weapon", re.I)
_MAY_BE_ANY_ITEM = pattern(r"\b(?:ring|cloak|cape|prot|item|gift|relic|token|charm)", re.I)
_MOST_ENTRIES = 1000
_LONGEST_SOURCE_WORDS = 6
# B/X sheets list each score's modifier, and Wisdom's as a save against magic. A target has the score itself.
_MODIFIER_BANDS = (4, 6, 9, 13, 16, 18)


class Searcher:
    def __init__(self, words: Vocabulary, sorter: Sorter) -> None:
        self.words, self.sorter, self.doubts = words, sorter, Doubts(words)
        self._bonuses_in = cache(partial(bonuses.bonuses, words=words))  # a few entries recur all through a file

    def search(self, entry: Entry) -> None:
        for value in entry.fields.get("bonus", ()):
            self._take_bonuses(entry, value)
        for value in entry.fields.get("secret", ()):
            self._take_secrets(entry, value)
        doubtful: list[tuple[str, Value]] = []
        for field, values in list(entry.fields.items()):
            for value in values:
                if field == "traits" and value.setting is Setting.REMARK:
                    doubtful.append((field, value))  # a monster's "poison (+2 save)" is its victim's
                elif field in ("items", "traits", "notes"):
                    doubtful += [(field, rest) for rest in self._take_whole_entries(entry, field, value)]
                elif field in ("name", "class") and not may_matter(value.text):
                    continue  # as most are
                elif len(value.text) > 4 and field not in ("bonus", "secret", "augur", "portrait"):
                    doubtful.append((field, value))
        for value in list(entry.unclaimed):
            if not self.sorter.is_ignored(value.heading):
                doubtful += [("", rest) for rest in self._take_unclaimed(entry, value)]
        for field, value in doubtful:
            self._settle(entry, field, value)
            if field == "items":
                _tell_of_unsized_items(entry, value)

    def _take_bonuses(self, entry: Entry, value: Value) -> None:
        for text in bonuses.entries(value.text, self.words) if fold(value.text) not in _NOTHING else ():
            try:
                entry.bonuses += _found_at(value, self._bonuses_in(text))
            except BadValueError as error:
                entry.wrong("bonus", str(error), value)

    def _take_secrets(self, entry: Entry, value: Value) -> None:
        notes = [entry.secret_notes]
        for text in bonuses.entries(value.text, self.words):
            try:
                found = bonuses.bonuses(text, self.words) if _SIGNED.search(text) else []
            except bonuses.NotABonusError:
                found = []
            except BadValueError as error:
                found = []
                if len(text.split()) <= 3 or any(self.doubts.mentions(text)):
                    entry.wrong("secret", str(error), value)
            entry.bonuses += [bonus._replace(secret=True) for bonus in _found_at(value, found)]
            if not found:
                notes.append(text)
        entry.secret_notes = "; ".join(filter(None, notes))

    def _take_whole_entries(self, entry: Entry, field: str, value: Value) -> list[Value]:
        """Counts each entry of a list that is a bonus or an item of protection, and returns what remains."""
        texts = list(bonuses.entries(value.text, self.words)) if _SIGNED.search(plain_signs(value.text)) else []
        readings = [self._beyond_doubt(texts, index, field) for index in range(min(len(texts), _MOST_ENTRIES))]
        # A list of all three saves is their totals.
        if self.words.total_saves <= {bonus.to for found in readings for bonus in found}:
            readings = []
        readings = [found if self._is_no_modifier(entry, texts, found) else [] for found in readings]
        for found in readings:
            self._count(entry, _found_at(value, found))
        rest = [text for index, text in enumerate(texts) if index >= len(readings) or not readings[index]]
        if field == "notes" and (rest or not texts):
            entry.notes = " / ".join(filter(None, [entry.notes, value.text.replace("\n", " ")]))
        if len(rest) == len(texts):
            return [value]
        return [value._replace(text="; ".join(rest))]

    def _beyond_doubt(self, texts: list[str], index: int, field: str) -> list[Bonus]:
        text = texts[index]
        if not _SIGNED.search(text) or len(text) > bonuses.MAX_ENTRY_LETTERS:
            return []
        neighbours = texts[max(0, index - 1) : index + 2]
        if NOT_OWNED.search(text) or any(NOT_OWNED.match(other) for other in neighbours) or USED_UP.match(text):
            return []
        try:
            found = bonuses.bonuses(text, self.words)
        except BadValueError:
            return []
        for bonus in found:
            if ARMS.search(bonus.source) or USED_UP.search(bonus.source):
                return []
            if len(bonus.source.split()) > _LONGEST_SOURCE_WORDS:
                return []
            # "Belt (STR +2)" raises a score, which the sheet may show already.
            raises_a_score = bonus.to in self.words.abilities and not re.search(SAVE_WORD, text, re.I)
            if raises_a_score and (field != "notes" or bonus.source):
                return []
        return found

    def _is_no_modifier(self, entry: Entry, texts: list[str], found: list[Bonus]) -> bool:
        """ "Str +1, Con +1" in a note are the scores' modifiers. A lone "con +2" that isn't one is a bonus."""
        if all(bonus.to not in self.words.abilities for bonus in found) or re.search(SAVE_WORD, " ".join(texts), re.I):
            return True
        if found[0].amount == _modifier(entry, found[0].to.lower()):
            return False
        if len(texts) > 1:
            bonus = f"{found[0].to} {found[0].amount:+d}"
            entry.remark(f"{bonus} in the notes is in no target. If it should be, put it under `bonus`.")
        return len(texts) == 1

    def _count(self, entry: Entry, found: Iterable[Bonus]) -> None:
        """What `bonus` already has, or what another column lists too, is the same thing."""
        for bonus in found:
            given = any(
                (other.to, other.situation) == (bonus.to, bonus.situation)
                and not _are_two_things(other, bonus)
                and (not other.secret or other.amount == bonus.amount)
                for other in entry.bonuses
            )
            listed = any(_is_listed_twice(bonus, other) for other in entry.found)
            (entry.counted_once if given or listed else entry.found).append(bonus)

    def _take_unclaimed(self, entry: Entry, value: Value) -> list[Value]:
        if value.setting is Setting.AMONG_FIELDS:
            rest = self._take_whole_entries(entry, "items", value)
            if not rest[0].text:
                entry.unclaimed.remove(value)
            return rest
        if is_blank(value.text) or fold(value.text[:10]) in _NOTHING:
            return []
        number = _NUMBER.fullmatch(plain_signs(value.text))
        if self.doubts.is_about_saves(value.heading):
            if number:
                self._take_number(entry, value, int(number[1].replace(" ", "")))
                return []
            if numbers.is_formula_error(value.text) and says_bonus(value.heading):
                entry.wrong(value.heading, "is a formula with no result.", value)
            return [value._replace(text=f"{value.heading}: {value.text}")]
        if number and not value.heading and _SIGNED.match(number[1]) and value.column:
            self._refuse(entry, "", value, Mention(value.text, frozenset()))
        return [] if number else [value]

    def _take_number(self, entry: Entry, value: Value, amount: int) -> None:
        """A number under a heading such as "Poison bonus" or "Ring". Without a sign it may be a classic save."""
        is_signed = _SIGNED.match(plain_signs(value.text)) is not None
        if not is_signed and not (says_bonus(value.heading) and amount < TARGET_LIKE):
            return
        if re.search("magic|spell|wis", value.heading, re.I) and amount == _modifier(entry, "wis"):
            return
        try:
            found = bonuses.bonuses(f"{value.heading} {amount:+d}", self.words)
        except BadValueError:
            found = []
        # "Spell bonus" may be for casting, and "Poison" alone may be a skill.
        is_sure = fold(value.heading) not in self.words.scopes and all(
            bonus.source or bonus.situation or bonus.to in self.words.hazards - {"Spell"} for bonus in found
        )
        clashes = any(one.to == other.to and one.amount != other.amount for one in found for other in entry.bonuses)
        if found and is_sure and not clashes:
            entry.unclaimed.remove(value)
            self._count(entry, _found_at(value, found))
        else:
            self._refuse(entry, "", value, Mention(value.text, frozenset()))

    def _settle(self, entry: Entry, field: str, value: Value) -> None:
        """Text that was not counted. What it mentions must be counted elsewhere, or it is named or refused."""
        has_stray_scores = holds_scores(value.text) and (not field or FIELDS[field].kind is Kind.LIST)
        if has_stray_scores or (holds_a_character(value.text) and field != "notes"):
            entry.strangers.append(value)
        if (
            field == "luck"
            and (self.doubts.augur_in(value.text) or "sav" in value.text)
            and "augur" not in entry.fields
        ):
            entry.wrong(field, "seems to hold the birth augur too. Put that under `augur`.", value)
            return
        is_remark = field == "notes" or value.setting is Setting.REMARK or _ABOUT_OTHERS.search(value.heading[:60])
        if self._settle_augur(entry, field, value, bool(is_remark)):
            return
        covered = {bonus.to for bonus in (*entry.bonuses, *entry.found) if not bonus.situation}
        has_slid = field in ("hp", "ac", "player", "party", "occupation") and self._beyond_doubt(
            [value.text], 0, "notes"
        )
        is_unheaded_bonus = not value.heading and not is_remark and self._beyond_doubt([value.text], 0, "notes")
        if is_unheaded_bonus and value.column:
            self._refuse(entry, field, value, Mention(value.text, frozenset()))
            return
        if has_slid:
            message = 'is a bonus. A comma may have cut it from `bonus`: part bonuses with ";", in one cell.'
            entry.wrong(field, message, value)
            return
        for mention in self.doubts.mentions(value.text):
            if mention.scopes and mention.scopes <= covered:
                continue
            if field == "wis" and mention.scopes <= {"Spell", ALL_SAVES}:
                continue  # the score's own modifier
            is_whole = not field and mention.text == value.text
            is_used_up = any(
                USED_UP.search(one) and mention.text.rstrip(")") in one for one in re.split("[;,\n]", value.text[:5000])
            )
            if is_remark or is_used_up or not (mention.scopes or is_whole):
                entry.remark(f"{quote(mention.text)} is in no target. If it should be, put it under `bonus`.", value)
            else:
                self._refuse(entry, field, value, mention)
            return

    def _settle_augur(self, entry: Entry, field: str, value: Value, is_remark: bool) -> bool:
        """Whether the value is about an augur, and has been dealt with."""
        if field not in ("", "notes", "items", "traits") or not entry.fields.keys() & {"agi", "ref"}:
            return False
        name = self.doubts.augur_in(value.text)
        if name is None:
            return False
        if "augur" in entry.fields:
            return len(value.text) < 80 or is_remark
        try:
            augur = augurs.augur(value.text, self.words) if len(value.text) < 80 else None
        except BadValueError:
            augur = None
        is_whole = augur is not None and fold(augur.name) == fold(name)
        if augur and is_whole and (_AUGUR_HEADING.search(value.heading) or (field and augur.size is not None)):
            entry.fields["augur"] = [value]
            entry.unclaimed = [
                other for other in entry.unclaimed if other[2:4] != value[2:4] or other.heading != value.heading
            ]
            entry.remark(f"{quote(value.text)} is taken as the birth augur.", value)
        elif is_remark:
            entry.remark(f"{quote(name)} is in no target. If it is the birth augur, put it under `augur`.", value)
        else:
            advice = f"If it is this character's, put it under `augur`; if not, {_way_out(field, value)}."
            entry.refuse(f"{quote(name)}{_under(value)} is a birth augur. {advice}", value)
        return True

    def _refuse(self, entry: Entry, field: str, value: Value, mention: Mention) -> None:
        entry.refuse(doubt_message(field, value, mention), value)


def doubt_message(field: str, value: Value, mention: Mention, where: str = "under `bonus`") -> str:
    """Words to copy are offered only where the whole value is plainly that one bonus."""
    amounts = re.findall(r"[+-] ?\d+", plain_signs(value.text[:200]))
    is_plain = len(mention.scopes) == len(amounts) == 1 and mention.text == plain_signs(value.text)
    if (
        is_plain
        and not re.search(rf"\b{bonus_words.CONDITION}", mention.text, re.I)
        and not SITUATION.search(mention.text)
    ):
        (scope,) = mention.scopes
        advice = f'write "{scope.lower()} {amounts[0]}" {where}'
    else:
        advice = f"write its size and what it helps against {where}"
    if len(amounts) == len(TOTAL_FIELDS) and re.match("(?i)sav|sv", value.heading):
        advice = "and these are its three saves, put Ref, Fort or Will before each"
    if re.search(r"(?i)secret|\b[gd]m\b|judge|hidden", value.heading):
        advice = advice.replace("`bonus`", "`secret`")
    found = f"{quote(mention.text)}{_under(value)}"
    return f"{found} may change a save. If it does, {advice}; if not, {_way_out(field, value)}."


def _under(value: Value) -> str:
    return f" under {quote(value.heading)}" if value.heading else ""


def _way_out(field: str, value: Value) -> str:
    # Ignoring a field would also drop what other characters have there.
    if not value.heading or field or field_for(value.heading):
        return "take it out"
    return f"add --ignore {quote(value.heading)}"


def _found_at(value: Value, found: Iterable[Bonus]) -> list[Bonus]:
    origin = value.origin
    return [bonus._replace(origin=origin) for bonus in found]


def _tell_of_unsized_items(entry: Entry, value: Value) -> None:
    """Books differ on what a displacer cloak gives, so it is the user's to say."""
    sources = [fold(bonus.source) for bonus in (*entry.bonuses, *entry.found) if bonus.source]
    for item in bonus_words.HELPS_A_SAVE.findall(value.text):
        if not any(source in fold(item) or fold(item) in source for source in sources):
            entry.remark(f"{quote(item)} is in no target. If it helps a save, put its bonus under `bonus`.", value)


def _are_two_things(given: Bonus, found: Bonus) -> bool:
    """A bonus from a blessing is not a ring's, though both are to every save."""
    if not found.source or not bonus_words.SOURCE.search(given.source) or _MAY_BE_ANY_ITEM.search(given.source):
        return False
    return {word[:4] for word in given.source.lower().split()}.isdisjoint(
        word[:4] for word in found.source.lower().split()
    )


def _is_listed_twice(one: Bonus, other: Bonus) -> bool:
    """A ring under both `items` and `notes` is one ring. A ring and a cloak are two things."""
    if one.origin == other.origin or one[:2] != other[:2] or one.situation != other.situation:
        return False
    return not one.source or not other.source or fold(one.source)[:4] == fold(other.source)[:4]


def _modifier(entry: Entry, ability: str) -> int | None:
    score = re.match(r"\d\d?", entry.text(ability))
    return sum(int(score[0]) >= low for low in _MODIFIER_BANDS) - 3 if score else None
