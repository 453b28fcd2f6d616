"""Finding bonuses. One is counted if its whole context is understood, named if plainly not in use, or asked of."""

import re
from collections.abc import Sequence
from functools import partial

from savecards.common.text import clean, quote, shortened
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.faults import COUNTED, NOT_COUNTED, Answer, Code, Edit
from savecards.reading.characters.modifiers import is_wisdoms_modifier, modifier_of
from savecards.reading.characters.placed import Listing
from savecards.reading.characters.private_notes import with_secrets_apart
from savecards.reading.characters.same_bonus import Sameness, sameness
from savecards.reading.formats.located import Mark
from savecards.reading.grammar import numbers
from savecards.reading.grammar.headings import Standing, heading_of
from savecards.reading.grammar.lists import Listed, immunities_in, read_list
from savecards.reading.grammar.numbers import may_matter
from savecards.reading.grammar.verdicts import Reading, Setting, Verdict
from savecards.reading.words.fields import SCORE_FIELDS, TARGET_LIKE, TOTAL_FIELDS
from savecards.reading.words.tokens import SAVES_WORD, Tag, has_any
from savecards.rules.character import Bonus

_READERS = {setting: partial(read_list, setting=setting) for setting in Setting}
_SETTINGS = {"bonus": Setting.BONUSES, "secret": Setting.BONUSES, "items": Setting.ITEMS, "traits": Setting.ITEMS}
_BARE_NUMBER = re.compile(r"[+−-]? ?\d\d?(?:\.0)?(?: \((?:not )?counted\))?")
_NO_STATED_SIZE = (
    "is in no target. If it helps a save, put its bonus under `bonus`; if it sets a score, give that score."
)
_MOST_READINGS = 500


def search(entry: Entry, listings: Sequence[Listing]) -> None:
    """What the user calls a bonus comes first, and then what is sure, so that the rest can be compared with them."""
    listings = list(with_secrets_apart(entry, listings))
    listings.sort(key=lambda one: (one.field != "bonus", not one.field, Mark.HIDDEN in one.value.marks))
    for listing in listings:
        if listing.field or _may_hold_a_bonus(clean(listing.value.text)):
            _Search(entry, listing).run()


def _may_hold_a_bonus(text: str) -> bool:
    return may_matter(text) or bool(_BARE_NUMBER.fullmatch(text)) or numbers.is_formula_error(text)


def _on_one_line(note: str) -> str:
    """A label that starts a line stays apart from the words before it, or it would not be understood again."""
    return re.sub(r"(?<![.,;:!?])\n(?=[^a-z][^\n]*:)", "; ", note).replace("\n", " ") if "\n" in note else note


class _Search:
    """Of one value."""

    def __init__(self, entry: Entry, listing: Listing) -> None:
        self.entry, self.lexicon = entry, entry.record.lexicon
        self.value, self.field, self.heading, self.is_secret, self.strange_label = listing
        if listing.is_secret or not self.field:  # a field's own value has been cleaned
            self.value = self.value._replace(text="\n".join(map(clean, self.value.text.splitlines())))
        self.standing = self._standing()
        self.column = self._column()

    def _column(self) -> str:
        """The heading under which a row would hold it, and raise the same questions."""
        if self.standing is Standing.UNDERSTOOD and (self.is_secret or self.field):
            return "secret" if self.is_secret else self.field
        if self.strange_label:
            return "notes"
        if self.heading.field and not self.field:
            column = self.heading.field
        elif not self.heading.fields and self.heading.standing is self.standing and self.value.context:
            column = shortened(self.value.context, 60)
        else:
            column = "found nearby"
        return f"{column} (secret)" if self.is_secret and not self.heading.is_secret else column

    def _standing(self) -> Standing:
        marks = self.value.marks
        if Mark.UNTICKED in marks or self.heading.standing is Standing.NOT_IN_USE:
            return Standing.NOT_IN_USE
        if self.strange_label:
            return Standing.UNKNOWN
        # A line among a character's own needs no label, but a cell needs a heading.
        is_placed = self.field or (not self.heading.fields and (self.value.context or self.entry.record.is_typed))
        return self.heading.standing if is_placed and Mark.STRAY not in marks else Standing.UNKNOWN

    def run(self) -> None:
        entry, text = self.entry, self.value.text
        if self.field == "immunities":
            self._take_immunities(Listed(immunities=immunities_in(text, self.lexicon)))
            return
        listed = self._read()
        is_its_prose = entry.is_monster and self.field not in ("bonus", "secret", "items")
        if self.field or not entry.is_monster:
            self._take_immunities(listed)
        if not is_its_prose and (listed.readings or listed.unsized or listed.unknown):
            self._take_readings(listed)
        rest = text if self.strange_label or (is_its_prose and not listed.immunities) else listed.rest
        if rest and (self.field == "secret" or (self.field == "notes" and self.is_secret)):
            entry.secret_notes.append(rest.replace("\n", " "))
        elif rest and self.field == "notes" and Mark.STRAY not in self.value.marks:
            is_whole = not any(one.is_secret for one in listed.readings)
            entry.notes.append(_on_one_line(text if is_whole else rest))
        may_count = bool(listed.readings) and not is_its_prose and self.standing is not Standing.NOT_IN_USE
        if may_count or self.field in ("bonus", "secret", "notes"):
            entry.cells.append((self.column or "items", text))

    def _read(self) -> Listed:
        text, tokens = self.value.text, self.heading.tokens
        setting = _SETTINGS.get(self.field, Setting.NOTE)
        if self.field == "bonus" and self._says_none(text):
            return Listed()
        if _BARE_NUMBER.fullmatch(text) and self.field != "notes":
            return self._read_number(setting)
        if not self.field and numbers.is_formula_error(text) and has_any(tokens, "field.bonus", Tag.ITEM):
            self.entry.wrong(self.value.heading, "is a formula with no result.", self.value)
        if self.field not in ("bonus", "items") and not may_matter(text):
            return Listed(rest=text)
        if not self.field and self._is_named_by_its_heading(text):
            self._stand_under_the_rest()
            text, setting = f"{self.value.heading}: {text}", Setting.NOTE
        return self.lexicon.remember(_READERS[setting], text)

    def _says_none(self, text: str) -> bool:
        is_worded = not may_matter(text[:20])
        return text in ("0", "00") or (is_worded and all(one.has(Tag.NO) for one in self.lexicon.tokens(text[:20])))

    def _is_named_by_its_heading(self, text: str) -> bool:
        """As in "Resilience: +4 vs poison"."""
        own = heading_of(self.value.heading, self.lexicon)
        is_a_source = own.is_known and not own.fields and has_any(own.tokens, Tag.PROTECTIVE, Tag.SOURCE, Tag.ITEM)
        return is_a_source and not has_any(self.lexicon.tokens(text[:200]), Tag.ITEM, Tag.PROTECTIVE)

    def _read_number(self, setting: Setting) -> Listed:
        """Under a heading such as "Poison bonus" or "Ring". Without a sign it may be one of the book's saves."""
        value, own = self.value, heading_of(self.value.heading, self.lexicon)
        digits, _, answer = value.text.replace(".0", "").replace("−", "-").partition(" (")
        amount = int(digits.replace(" ", ""))
        says_bonus = has_any(own.tokens, "field.bonus", Tag.MODIFIER, Tag.ITEM, Tag.PROTECTIVE)
        if self.field in ("bonus", "secret"):
            label = "" if own.field == self.field and not has_any(own.tokens, SAVES_WORD) else value.heading
            return self.lexicon.remember(_READERS[setting], f"{label} {value.text}".strip())
        is_a_bonus = digits[0] in "+-" or (says_bonus and amount < TARGET_LIKE)
        is_a_stat = has_any(own.tokens, Tag.SCORE, Tag.TOTAL) or own.field in ("hp", "ac", "level")
        if not is_a_bonus or is_a_stat or not (value.heading or value.column):
            return Listed()
        # "Poison" alone may be a skill, and "Spell bonus" may be for casting.
        is_in_use = self.standing is not Standing.NOT_IN_USE and not has_any(own.tokens, Tag.ELSEWHERE)
        if own.is_known and says_bonus and is_in_use:
            self._stand_under_the_rest()
        text = f"{value.heading or 'all'} {amount:+d}" + (f" ({answer}" if answer else "")
        listed = self.lexicon.remember(_READERS[Setting.ITEMS], text)
        kept = [one for one in listed.readings if says_bonus or one.verdict is not Verdict.SENTENCE]
        return Listed(tuple(one._replace(text=value.text) for one in kept))

    def _stand_under_the_rest(self) -> None:
        """The heading is read with the value, so only what is above it is left to understand."""
        if not self.value.marks & {Mark.STRAY, Mark.UNTICKED}:
            self.standing = heading_of(" / ".join(self.value.above), self.lexicon).standing

    def _take_immunities(self, listed: Listed) -> None:
        doubtful = [text for text in listed.immunity_entries if self.strange_label and not text.endswith(COUNTED)]
        for text in doubtful:
            self._ask_whether_it_counts(Reading(text, Verdict.UNSURE, why=self.strange_label))
        if listed.immunities and (self.standing is Standing.UNDERSTOOD or (self.strange_label and not doubtful)):
            self.entry.immunities += [one._replace(secret=self.is_secret) for one in listed.immunities]

    def _take_readings(self, listed: Listed) -> None:
        for reading in listed.readings[:_MOST_READINGS]:
            if not self._is_the_sheets_own(reading, listed):
                self._take(reading)
        if listed.unsized and self.standing is Standing.UNDERSTOOD:
            sources = [bonus.source.lower() for bonus in (*self.entry.bonuses, *self.entry.found) if bonus.source]
            for item in listed.unsized:
                if not any(source in item.lower() or item.lower() in source for source in sources):
                    self.entry.remark(f"{quote(item)} {_NO_STATED_SIZE}", self.value)
        for item in listed.unknown if self.field == "items" else ():
            self._tell(item)

    def _is_the_sheets_own(self, reading: Reading, listed: Listed) -> bool:
        """Its arithmetic: "Str +1, Con +1", "Magic saves -1", or all three totals."""
        if (self.field in ("bonus", "secret") and not _BARE_NUMBER.fullmatch(self.value.text)) or not reading.bonuses:
            return False
        bonus = reading.bonuses[0]
        if {one.to.lower() for other in listed.readings for one in other.bonuses} >= TOTAL_FIELDS:
            return bonus.to.lower() in TOTAL_FIELDS
        if bonus.to.lower() in SCORE_FIELDS and not reading.says_saves:
            is_a_modifier = bonus.amount == modifier_of(self.entry, bonus.to.lower())
            if not is_a_modifier and (self.field != "notes" or bonus.source or len(listed.readings) > 1):
                self._tell(reading.text)
                return True
            return is_a_modifier
        said = f"{self.value.heading} {reading.text}"
        return self.field in ("", "bonus") and is_wisdoms_modifier(self.entry, said, bonus.amount)

    def _take(self, reading: Reading) -> None:
        verdict = reading.verdict
        is_confirmed = reading.text.endswith(COUNTED) and verdict is Verdict.UNDERSTOOD
        if verdict is Verdict.NOT_IN_USE or (self.standing is Standing.NOT_IN_USE and not is_confirmed):
            says_why = self.standing is Standing.NOT_IN_USE and self.value.context
            why = f" ({shortened(self.value.context)})" if says_why else ""
            self.entry.not_counted.append(quote(reading.text) + why)
        elif verdict is Verdict.UNDERSTOOD and (self.standing is Standing.UNDERSTOOD or is_confirmed):
            self._count(reading, is_confirmed)
        elif verdict is Verdict.WRONG:
            self._take_a_wrong_one(reading)
        elif verdict is Verdict.NO_SIZE:
            self._take_one_of_no_size(reading)
        elif self._is_only_worth_a_note(reading):
            self._tell(reading.text)
        elif not all(self._compared(bonus) is Sameness.SAME for bonus in reading.bonuses):
            self._ask_whether_it_counts(reading)

    def _is_meant_as_an_entry(self, reading: Reading) -> bool:
        """A secret may be a bonus or a note."""
        return self.field in ("bonus", "items") or (self.field == "secret" and len(reading.text.split()) <= 3)

    def _take_a_wrong_one(self, reading: Reading) -> None:
        if self.field == "secret" and not may_matter(reading.text):
            return
        if self.standing is Standing.UNDERSTOOD and (reading.instead or self._is_meant_as_an_entry(reading)):
            self.entry.wrong(self.column, reading.why, self.value, instead=reading.instead, old=reading.text)
        else:
            self._tell(reading.text)

    def _take_one_of_no_size(self, reading: Reading) -> None:
        """A "ring of protection" may have its size under `bonus`."""
        sizes = {bonus.amount for bonus in (*self.entry.bonuses, *self.entry.found)}
        sized = [bonus._replace(amount=size) for bonus in reading.bonuses for size in sizes]
        if Sameness.SAME in map(self._compared, sized):
            return
        if self._is_meant_as_an_entry(reading):
            self._ask(Code.DOES_IT_COUNT, reading, "gives no size. Is it +1?", yes=f"+1 {COUNTED}")
        else:
            self._tell(reading.text)

    def _is_only_worth_a_note(self, reading: Reading) -> bool:
        """A sentence is, and so is what would change no number."""
        is_a_cell_of_its_own = reading.text == self.value.text and _BARE_NUMBER.fullmatch(reading.text)
        if reading.verdict is Verdict.SENTENCE and not (is_a_cell_of_its_own or self._is_meant_as_an_entry(reading)):
            return True
        is_situational = reading.verdict is not Verdict.UNSURE and all(bonus.situation for bonus in reading.bonuses)
        return Mark.PROSE in self.value.marks or (is_situational and self.field != "bonus")

    def _compared(self, bonus: Bonus) -> Sameness:
        return sameness(bonus._replace(origin=self.value.origin), self.entry, self.lexicon)

    def _count(self, reading: Reading, is_confirmed: bool) -> None:
        entry, origin = self.entry, self.value.origin
        is_secret = self.is_secret or reading.is_secret
        bonuses = [Bonus(one.to, one.amount, one.source, one.situation, is_secret, origin) for one in reading.bonuses]
        if reading.why and any(bonus.situation for bonus in bonuses):
            entry.remark(f"{quote(reading.text)} is printed to add when it applies, and is in no target.", self.value)
        twins = (one for one in entry.bonuses for bonus in bonuses if one.to == bonus.to and not one.secret)
        if Mark.HIDDEN in self.value.marks and any(twins) and not is_confirmed:
            doubt = "is in a hidden column, and may be an old copy of the bonus beside it."
            self._ask(Code.IS_IT_THE_SAME, reading, f"{doubt} Does it count as well?")
            return
        is_its_own = is_secret or is_confirmed
        if self.field in ("bonus", "secret") and (is_its_own or all(one.origin == origin for one in entry.bonuses)):
            entry.bonuses += bonuses
            return
        compared = [Sameness.DIFFERENT if is_its_own else self._compared(bonus) for bonus in bonuses]
        if Sameness.UNSURE in compared:
            doubt = f"{self._under()}is to the same saves as another bonus, of another size."
            self._ask(Code.IS_IT_THE_SAME, reading, f"{doubt} Does it count as well?")
            return
        counted = entry.bonuses if self.field == "bonus" else entry.found
        for bonus, one in zip(bonuses, compared, strict=True):
            (entry.counted_once if one is Sameness.SAME else counted).append(bonus)

    def _ask_whether_it_counts(self, reading: Reading) -> None:
        sentences = [f"{self._under()}may change a save."]
        if reading.why and reading.why not in self.value.heading:
            sentences.append(f"savecards doesn't understand {quote(reading.why)}.")
        own = heading_of(self.value.heading, self.lexicon)
        if own.near == "bonus" and not own.is_known:
            sentences.append('Did you mean "bonus"?')
        whose = f" for {self.entry.label}" if Mark.STRAY in self.value.marks else ""
        self._ask(Code.DOES_IT_COUNT, reading, " ".join([*sentences, f"Does it count{whose}?"]))

    def _ask(self, code: Code, reading: Reading, question: str, yes: str = COUNTED) -> None:
        def answer(label: str, words: str) -> Answer:
            return Answer(label, (Edit(self.column, reading.text, f"{reading.text} {words}"),))

        advice = f'If so, write "{yes}" after it. If not, write "{NOT_COUNTED}"'
        is_a_field = self.field or heading_of(self.value.heading, self.lexicon).fields
        can_be_ignored = self.value.heading and not is_a_field and Mark.STRAY not in self.value.marks
        advice += f", or add --ignore {quote(self.value.heading)}." if can_be_ignored else "."
        answers = answer("Yes", yes), answer("No", NOT_COUNTED)
        self.entry.ask(code, self.value, self.column, f"{quote(reading.text)} {question}", answers, advice)

    def _under(self) -> str:
        return f"under {quote(self.value.context)} " if self.value.context else ""

    def _tell(self, text: str) -> None:
        where = "`secret`" if self.is_secret else "`bonus`"
        self.entry.remark(f"{quote(text)} is in no target. If it should be, put it under {where}.", self.value)
