"""Lists of bonuses and items, and notes: what each entry says."""

from functools import partial
from typing import NamedTuple

from savecards.reading.grammar.bonuses import EntryReader
from savecards.reading.grammar.entries import ListEntry, entries
from savecards.reading.grammar.matching import Matcher, first, whole
from savecards.reading.grammar.verdicts import Reading, Setting, Verdict
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, Tokens, as_typed, has_any, is_just, split
from savecards.reading.words.vocabulary import other_lexicons
from savecards.rules.character import Immunity

_LONGEST_ENTRY = 200  # tokens
_A_DOUBT = 10  # is as much trouble as this many unknown words
_BEAR_ON_SAVES = (Tag.SIGNED, Tag.PROTECTIVE, Tag.UNSIZED, Tag.WARD, Tag.IMMUNE)
_TROUBLE = (Verdict.UNSURE, Verdict.SENTENCE, Verdict.WRONG)


class Listed(NamedTuple):
    readings: tuple[Reading, ...] = ()  # of the entries that bear on saves
    immunities: tuple[Immunity, ...] = ()
    unsized: tuple[str, ...] = ()  # items that change a save or a score, by no stated size
    unknown: tuple[str, ...] = ()  # entries with a plus, in words that say nothing to us
    rest: str = ""  # the text without its bonuses and immunities
    trouble: int = 0
    immunity_entries: tuple[str, ...] = ()  # as typed


def read_list(text: str, lexicon: Lexicon, setting: Setting) -> Listed:
    """Where the file's own words leave a bonus in doubt, another language's may explain it."""
    best = _read(text, lexicon, setting)
    doubtful = " ".join([*(one.text for one in best.readings), *best.unknown]) if best.trouble else ""
    for other in other_lexicons(doubtful, lexicon, trusts_lang=best.trouble >= _A_DOUBT) if doubtful else ():
        best = min(best, _read(text, other, setting), key=lambda listed: listed.trouble)
    return best


def immunities_in(text: str, lexicon: Lexicon) -> tuple[Immunity, ...]:
    """Of a list that holds nothing else: "poison, sleep and ghoul paralysis"."""
    tokens = lexicon.tokens(text)
    opening = Matcher(tokens).at("immune_to", 0)
    return _immunities(text, tokens[opening.end if opening else 0 :])


def _read(text: str, lexicon: Lexicon, setting: Setting) -> Listed:
    tokens = lexicon.tokens(text)
    if setting is not Setting.BONUSES and not has_any(tokens, *_BEAR_ON_SAVES):
        return Listed(rest=text)
    readings, immunities, unsized, unknown, rest = [], list[Immunity](), [], [], []
    trouble, immunity_entries = 0, list[str]()
    for entry in entries(tokens):
        typed = as_typed(text, entry.tokens)
        if found := _immunities_of(text, entry):
            immunities += found
            immunity_entries.append(typed)
            continue
        if len(entry.tokens) > _LONGEST_ENTRY:
            reading = Reading(typed, Verdict.SENTENCE if first("plus_by_a_save", entry.tokens) else Verdict.OTHER)
        elif setting is Setting.BONUSES or has_any(entry.tokens, Tag.SIGNED, Tag.PROTECTIVE):
            reading = _reading(text, entry, lexicon, setting)
        else:
            reading = Reading(typed, Verdict.OTHER)
        strange_words = len([token for token in entry.tokens if Tag.UNKNOWN in token.tags])
        if reading.verdict is not Verdict.OTHER:
            readings.append(reading)
            trouble += strange_words + _A_DOUBT * (reading.verdict in _TROUBLE)
        elif has_any(entry.tokens, Tag.UNSIZED) or (has_any(entry.tokens, Tag.ITEM) and first("ward", entry.tokens)):
            unsized += [] if first("not_in_use", [*entry.label, *entry.tokens]) else [typed]
        elif has_any(entry.tokens, Tag.SIGNED) and not has_any(entry.tokens, Tag.ARMS, Tag.OTHER_ROLL, Tag.CONSUMABLE):
            unknown += [typed] if strange_words else []
            trouble += strange_words + _A_DOUBT * bool(strange_words)
        if reading.verdict is not Verdict.UNDERSTOOD:
            rest.append(f"{as_typed(text, entry.label)}: {typed}" if entry.label else typed)
    has_taken_any = immunities or any(reading.verdict is Verdict.UNDERSTOOD for reading in readings)
    remaining = "; ".join(rest) if has_taken_any else text
    return Listed(
        tuple(readings), tuple(immunities), tuple(unsized), tuple(unknown), remaining, trouble, tuple(immunity_entries)
    )


def _reading(text: str, entry: ListEntry, lexicon: Lexicon, setting: Setting) -> Reading:
    """The same few entries recur all through a file. One with no context is read once."""
    if entry.label or entry.afterthoughts or (entry.before and setting is Setting.NOTE):
        return EntryReader(text, entry, lexicon, setting).reading()
    return lexicon.remember(_READ_ALONE[setting], as_typed(text, entry.tokens))


def _read_alone(setting: Setting, text: str, lexicon: Lexicon) -> Reading:
    return EntryReader(text, ListEntry(lexicon.tokens(text)), lexicon, setting).reading()


_READ_ALONE = {setting: partial(_read_alone, setting) for setting in Setting}


def _immunities_of(text: str, entry: ListEntry) -> tuple[Immunity, ...]:
    """Only a whole entry gives any: "Immune to poison, says his mother" is a sentence."""
    if len(entry.label) == 1 and entry.label[0].has(Tag.IMMUNE):
        return _immunities(text, entry.tokens)
    may_be_one = entry.tokens[0].has(Tag.IMMUNE) and not entry.label and not entry.afterthoughts
    match = whole("immunity", entry.tokens) if may_be_one else None
    return _immunities(text, match.part("threats")) if match else ()


def _immunities(text: str, tokens: Tokens) -> tuple[Immunity, ...]:
    found = []
    for part in split(tokens, ",", ";", "/", ".", Tag.AND):
        words = [one for one in part if one.has(Tag.HAZARD) or not one.has(Tag.FILLER, Tag.ARTICLE, Tag.ALL)]
        hazards = [word.meanings(Tag.HAZARD)[0] for word in words if word.has(Tag.HAZARD)]
        if words and not (is_just(words, Tag.NO)):
            is_all_of_it = len(words) == len(hazards) == 1
            found.append(Immunity(hazards[0] if hazards else "", "" if is_all_of_it else as_typed(text, part)))
    return tuple(found)
