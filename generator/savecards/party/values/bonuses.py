"""Bonuses: counted where they name all saves, a save or a hazard, and situational where they name anything else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from savecards.common.errors import closest
from savecards.common.patterns import pattern
from savecards.common.text import fold, quote
from savecards.party.fields import TARGET_LIKE
from savecards.party.values import BadValueError, bonus_words, plain_signs, within
from savecards.party.values.bonus_words import ARMS, LIMIT, NOT_OWNED, OTHER_ROLL, SAVE_WORD, SITUATION, SOURCE
from savecards.party.vocabulary import Vocabulary
from savecards.rules.character import Bonus
from savecards.rules.targets import ALL_SAVES

AMOUNTS = range(-40, 41)
MAX_ENTRY_LETTERS = 500
WHEN = "when: "  # marks a condition in any words
_PARTS = pattern(r"((?:\([^()]{0,200}\)|(?<=\bvs)\.|(?<=\bprot)\.|\.(?! )|(?! / )[^;,|\n.])++)([;,|\n.]?)", re.I)
_NUMBER = pattern(r"(?<![\d.])(?:[+-] ?)?\d{1,9}(?![\d.]\d)")
_AND_ANOTHER = pattern(r"([+-]\d) (?:and|&)(?= [^,;\n\d]{1,40}[+-]\d)")
_KIND_OF_THREAT = pattern(r"\b(?:creatures?|monsters?|attacks?|effects?|damage|spells|based)$", re.I)
_BRACKETS = pattern(r"\(([^()]*)\)")
_FILLER = pattern(rf"{SAVE_WORD}|\b(?:to|on|a|an|the|bonus|penalty|of|effects?)\b|[:=]", re.I)
_LIST_WORD = pattern(r"[,/&]|\b(?:and|or)\b", re.I)
_ITEM = pattern(
    rf"(?:an? |one |magic |cursed )*(?:(?P<first>[+-]\d) )?(?P<item>{bonus_words.PROTECTION})"
    r"(?:[ :]*(?:(?P<last>[+-] ?\d)"
    r"|\((?P<inside>[+-]\d)(?:(?: to)?(?: AC| and| &|,|/| all| saves?| saving throws?)+)?\)))?"
    r"(?: ?\((?:worn|equipped|\w+ hand|[\d,]+ ?gp|\d+\W* (?:radius|r\.?))\))?",
    re.I,
)


class NotABonusError(BadValueError):
    """The entry is about something other than saves."""


def entries(text: str, words: Vocabulary) -> Iterator[str]:
    """A list's entries. A part that only goes on from the one before stays with it: "+4 vs poison, spells"."""
    entry, separator = "", ""
    for match in _PARTS.finditer(_AND_ANOTHER.sub(r"\1;", plain_signs(text))):
        part = match[1].strip().removeprefix("/ ")
        if entry and len(entry) < MAX_ENTRY_LETTERS and _goes_on(entry, separator, part, words):
            entry = f"{entry}, {part}"
        elif part:
            if entry:
                yield entry
            entry = part
        separator = match[2]
    if entry:
        yield entry


def _goes_on(entry: str, separator: str, part: str, words: Vocabulary) -> bool:
    if not _NUMBER.search(entry):
        return False
    against = re.match(rf"[+-]\d {bonus_words.AGAINST}", part, re.I)
    if against and separator == "," and ARMS.search(entry):
        return True  # "Sword +1, +3 vs undead"
    if LIMIT.match(part) and not re.search(r"[+-]\d", part):
        return True
    if separator != "," or _NUMBER.search(part) or not LIMIT.search(entry):
        return False
    first = next(filter(None, map(str.strip, _LIST_WORD.split(part))), "")
    return fold(first) in words.scopes or SITUATION.fullmatch(first) is not None


def protective_item(entry: str) -> list[Bonus] | None:
    """Reads "Ring of protection +1"."""
    match = _ITEM.fullmatch(entry)
    amounts = [amount for amount in match.group("first", "last", "inside") if amount] if match else []
    if match is None or len(amounts) != 1:
        return None
    return [Bonus(ALL_SAVES, int(amounts[0].replace(" ", "")), match["item"])]


def bonuses(entry: str, words: Vocabulary) -> list[Bonus]:
    """One entry may hold several: "+4 vs poison and spells"."""
    entry = entry.removesuffix(".")
    if item := protective_item(entry):
        return item
    if _ITEM.fullmatch(entry) and not _NUMBER.search(entry):
        raise BadValueError(f'gives no size: write it as in "{entry} +1".')
    core, remarks = _core_and_remarks(entry)
    number = _amount(core, entry)
    amount = within(int(number[0].replace(" ", "")), AMOUNTS)
    if " - " in core:
        raise BadValueError(f"has a dash that may be a minus: write {-abs(amount):+d} or {abs(amount):+d}.")
    if amount >= TARGET_LIKE and "+" not in number[0]:
        raise BadValueError(
            f"has {amount} with no sign, which may be a target. Take a target out, since they are worked out; "
            "give a bonus its sign."
        )
    reading = _Reading(words, amount)
    reading.take_core(core[: number.start()], core[number.end() :], remarks)
    for remark in remarks:
        reading.take_remark(remark)
    return reading.bonuses()


def _core_and_remarks(entry: str) -> tuple[str, list[str]]:
    """The part with the number, and what stands in brackets or before a colon."""
    entry = re.sub(r"\( ?([+-]\d+) ?\)", r"\1", entry)
    remarks = [remark.strip() for remark in _BRACKETS.findall(entry)]
    core = _BRACKETS.sub("", entry).strip()
    if not _NUMBER.search(core) and len(remarks) == 1:
        core, remarks = remarks[0], [core]  # "Amulet (+2 vs poison)"
    label, colon, rest = core.partition(":")
    if colon and re.search(r"[^\W\d]", rest) and not _NUMBER.search(label) and not re.fullmatch(SAVE_WORD, label, re.I):
        core, remarks = rest.strip(), [label.strip(), *remarks]
    return core, [remark for remark in remarks if remark]


def _amount(core: str, entry: str) -> re.Match[str]:
    numbers = list(_NUMBER.finditer(core))
    limit = LIMIT.search(core, numbers[0].end()) if numbers else None
    # Only a condition may hold a second number, as in "for 3 rounds".
    others = [one for one in numbers[1:] if one[0][0] in "+-" or limit is None or one.start() < limit.start()]
    if not numbers or others or re.search(r"[+-]\d", _BRACKETS.sub("", entry).replace(core, "")) or "(" in core:
        raise BadValueError(f'can\'t be read at {quote(entry)}: expected entries such as "all +1; poison +4".')
    return numbers[0]


def _names(text: str) -> list[str]:
    return [name for part in _LIST_WORD.split(text) if (name := _without_filler(part))]


def _without_filler(text: str) -> str:
    return " ".join(_FILLER.sub(" ", text).split()).strip(".- ")


def _as_typed(name: str, text: str) -> str:
    """A name that is printed keeps the small words within it: "breath of the deep"."""
    words = name.split()
    typed = re.search(rf"(?<!\w){re.escape(words[0])}.*{re.escape(words[-1])}", text) if len(words) > 1 else None
    return typed[0] if typed else name


def _thing_named_in(words: str) -> str:
    """The "cloak" of "She wears a cloak that gives"."""
    sentence = re.match(
        r"(?i)(?:.*\b(?:an?|his|her|their|the) )?(.+?)(?: that| which)? (?:gives|grants|confers)\b", words
    )
    return sentence[1] if sentence and SOURCE.search(sentence[1]) and not NOT_OWNED.search(words) else words


def _is_a_situation(name: str) -> bool:
    """A known one, or a kind of one, or a lone plural or activity: "red dragons", "kobolds", "climbing"."""
    last_word = name.split()[-1]
    return bool(
        SITUATION.fullmatch(last_word) or _KIND_OF_THREAT.search(name) or re.fullmatch(r"[a-z-]+(?:[^su]s|ing)", name)
    )


def may_grant_or_limit(remark: str) -> BadValueError:
    return BadValueError(
        f'has {quote(remark)}, which may grant the bonus or limit it: write "(from {remark})" or "(vs {remark})".'
    )


@dataclass
class _Reading:
    """Gathers what one entry's words say."""

    words: Vocabulary
    amount: int
    saves: list[str] = field(default_factory=list)
    hazards: list[str] = field(default_factory=list)
    threats: list[str] = field(default_factory=list)  # what it is against, where that is no hazard
    conditions: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)

    def take_core(self, before: str, after: str, remarks: list[str]) -> None:
        says_save = re.search(SAVE_WORD, before + after, re.I) is not None
        if not fold(before + after):
            if len(remarks) != 1 or self._scope(remarks[0]) not in self.words.hazards or SOURCE.search(remarks[0]):
                raise BadValueError(
                    f'is a bare number: say what it applies to, as in "all {self.amount:+d}" for every save, '
                    f'or "poison {self.amount:+d}".'
                )
            return
        if fold(after) and SOURCE.search(before) and not self._scope(before):
            remarks.append(_thing_named_in(before.strip()))  # "Amulet +2 vs poison"
            before = ""
        text = f"{before} {after}"
        if self._scope(text):  # a house rule's hazard may have any words in its name
            self._take_subject(text.strip(" :="), says_save)
            return
        limit = LIMIT.search(text)
        subjects = _names(text[: limit.start()] if limit else text)
        other_rolls = [subject for subject in subjects if OTHER_ROLL.search(subject) and not self._scope(subject)]
        if other_rolls and not says_save:
            raise NotABonusError(f"names {quote(other_rolls[0])}, which is not a save. Move it to `notes`.")
        for subject in subjects:
            if subject not in other_rolls:
                self._take_subject(subject, says_save)
        if limit:
            self._take_limit(text[limit.start() :].strip())

    def take_remark(self, remark: str) -> None:
        names = _names(remark)
        limit = LIMIT.search(remark)
        if re.match(r"from\b", remark, re.I):
            self.sources.append(remark[len("from") :].strip())
        elif remark.startswith(WHEN):
            self.conditions.append(remark.removeprefix(WHEN))
        elif limit and (self.hazards or self.threats) and not self._repeats_the_scope(remark):
            self.conditions.append(remark)  # it narrows what is already named: "+2 vs spells (fire only)"
        elif limit:
            self._take_limited_remark(remark, limit)
        elif names and all(self._scope(name) in (*self.saves, *self.hazards) for name in names):
            self.sources.append(remark)
        elif names and all(self._scope(name) in self.words.hazards for name in names):
            if SOURCE.fullmatch(remark):
                raise may_grant_or_limit(remark)
            if self.hazards or self.threats:
                self.conditions.append(remark)
            else:
                self._take_threats(remark)
        elif SITUATION.search(remark) and bonus_words.WARDS_OFF.search(remark):
            self.conditions.append(remark)
        elif ARMS.search(remark) or SOURCE.search(remark):
            self.sources.append(remark)
        elif fold(remark) not in ("magic", "magical") and all(map(_is_a_situation, names)):
            self.conditions.append(remark)
        elif SITUATION.search(remark):
            raise may_grant_or_limit(remark)
        else:
            self._refuse_a_slip(remark)
            self.sources.append(remark)

    def bonuses(self) -> list[Bonus]:
        source, condition = ", ".join(self.sources), ", ".join(self.conditions)
        saves = self.saves or [ALL_SAVES]
        if not self.hazards and not self.threats:
            return [Bonus(save, self.amount, source, condition) for save in saves]
        found = []
        threats = list(self.threats)
        for hazard in dict.fromkeys(self.hazards):
            if self._is_always_under(hazard, saves):
                found.append(Bonus(hazard, self.amount, source, condition))
            else:
                threats.append(hazard.lower())
        if threats:
            situation = ", ".join(filter(None, [f"vs {', '.join(threats)}", condition]))
            found += [Bonus(save, self.amount, source, situation) for save in saves]
        return found

    def _repeats_the_scope(self, remark: str) -> bool:
        """As in "poison +4 (periapt of proof against poison)"."""
        return self._scope(LIMIT.split(remark)[-1]) in self.hazards

    def _is_always_under(self, hazard: str, saves: list[str]) -> bool:
        """ "Will +2 vs fear" is all of Fear, but "Will +2 vs spells" is not all of Spell."""
        rulesets = [rules for rules in self.words.ruleset.values() if hazard in rules.hazards]
        return ALL_SAVES in saves or any(set(rules.hazards[hazard].saves) <= set(saves) for rules in rulesets)

    def _scope(self, name: str) -> str | None:
        return self.words.scopes.get(fold(name))

    def _take_subject(self, name: str, says_save: bool) -> None:
        scope = self._scope(name) or self._scope(re.sub(r"^all ", "", name, flags=re.I))
        if scope and scope in self.words.hazards:
            self.hazards.append(scope)
        elif scope:
            self.saves.append(scope)
        elif ARMS.search(name) and not SITUATION.fullmatch(name):
            raise NotABonusError(f"names {quote(name)}, whose plus is no save bonus. Move it to `items`.")
        elif SITUATION.fullmatch(name):
            self.threats.append(name)
        elif SOURCE.search(name) and says_save:
            self.sources.append(name)
        else:
            self._refuse_a_slip(name)
            raise BadValueError(
                f"names {quote(name)}, which is not a save or a hazard. If the bonus is only against that, write "
                f'"{self.amount:+d} vs {name}". If it is an item that helps every save, write '
                f'"{self.amount:+d} to all saves (from {name})".'
            )

    def _take_limited_remark(self, remark: str, limit: re.Match[str]) -> None:
        before = remark[: limit.start()].strip(" ,;")
        if re.fullmatch(r"only\W*", remark[limit.start() :], re.I) and before:
            self._take_threats(before)  # "poison only"
        elif SOURCE.search(before):
            self.sources.append(before)
            self._take_limit(remark[limit.start() :])
        elif before:
            self.conditions.append(remark)
        else:
            self._take_limit(remark)

    def _take_limit(self, text: str) -> None:
        """`text` starts with "vs" or with a condition."""
        text = re.sub(rf"^only (?={bonus_words.AGAINST})| only$", "", text, flags=re.I)
        limit = LIMIT.match(text)
        if limit is None or not limit["against"]:
            self.conditions.append(text)
            return
        threats = text[limit.end() :]
        if not self._scope(threats) and (condition := LIMIT.search(threats)):
            self.conditions.append(threats[condition.start() :].strip())
            threats = threats[: condition.start()]
        if not fold(threats):
            raise BadValueError('ends at "vs": say what the bonus is against.')
        self._take_threats(threats)

    def _take_threats(self, text: str) -> None:
        for part in [text] if self._scope(text) else _LIST_WORD.split(text):
            name = part if self._scope(part) else _without_filler(part)
            scope = self._scope(name) or self._scope(re.sub(r"^all ", "", name, flags=re.I))
            if scope and scope in self.words.hazards:
                self.hazards.append(scope)
            elif scope:
                self.saves.append(scope)
            elif name:
                self._refuse_a_slip(name)
                self.threats.append(_as_typed(name, part))

    def _refuse_a_slip(self, name: str) -> None:
        if SITUATION.fullmatch(name) or (SITUATION.search(name) and any(map(self._scope, name.split()))):
            return
        key = fold(name)
        alike = [word for word in self.words.scopes if word[:1] == key[:1] and abs(len(word) - len(key)) <= 2]
        if near := closest(key, alike, 0.75):
            raise BadValueError(f'names {quote(name)}. Did you mean "{self.words.scopes[near]}"?')
