"""Characters and their targets as JSON, and as a CSV that reads back to the same targets."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from savecards.common.languages import ENGLISH
from savecards.common.text import clean
from savecards.reading.formats.sheet import guarded
from savecards.reading.grammar.bonuses import WHEN
from savecards.reading.grammar.lists import read_list
from savecards.reading.grammar.verdicts import Setting, Verdict
from savecards.reading.words.fields import FIELDS, TARGET_LIKE, TOTALS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.vocabulary import lexicon_for
from savecards.rules.character import Bonus, Character, StatLine
from savecards.rules.ruleset import builtin_rules

_ALWAYS = ("name", "class", "level", "bonus", "player")


def to_json(characters: Sequence[Character], explain: bool = False) -> str:
    entries = (json.dumps(_entry(one, explain), ensure_ascii=False) for one in characters)
    return '{"characters": [\n  ' + ",\n  ".join(entries) + "\n]}\n"


def _entry(character: Character, explain: bool) -> dict[str, object]:
    entry: dict[str, object] = {
        "name": character.name,
        "variant": character.variant,
        "class": character.class_name or None,
        "level": character.level,
        "targets": character.targets,
        "hazards": character.hazards,
    }
    if not character.name:
        entry |= {"number": character.number, "occupation": character.occupation}
    situational = [_bonus_entry(bonus) for bonus in character.bonuses if bonus.situation]
    optional = {
        "party": character.party,
        "player": character.player,
        "average": character.average,
        "situational": situational,
    }
    entry |= {key: value for key, value in optional.items() if value}
    if explain:
        entry["working"] = {
            label: [(term.ability or term.kind, term.amount) for term in target.terms]
            for label, target in character.working.labelled().items()
        }
        entry["bonuses"] = [_bonus_entry(bonus) | {"origin": bonus.origin} for bonus in character.bonuses]
    return entry


def _bonus_entry(bonus: Bonus) -> dict[str, object]:
    said = {"source": bonus.source, "situation": bonus.situation, "secret": bonus.secret}
    return {"to": bonus.to, "amount": bonus.amount} | {key: value for key, value in said.items() if value}


def to_csv(characters: Sequence[Character]) -> str:
    lexicon = lexicon_for(builtin_rules() | {one.variant: one.rules for one in characters}, ENGLISH)
    return rows_to_csv([row_of(_with_editable_level(one), lexicon) | _targets_row(one) for one in characters])


def _targets_row(character: Character) -> dict[str, str]:
    return {f"{save} target": str(target) for save, target in character.targets.items() if target is not None}


def rows_to_csv(rows: Sequence[Mapping[str, str]]) -> str:
    used = dict.fromkeys(heading for row in rows for heading, value in row.items() if value)
    headings = [field for field in FIELDS if field in used or field in _ALWAYS]
    headings += [heading for heading in used if heading not in FIELDS]
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(map(guarded, headings))
    writer.writerows([guarded(row.get(heading, "")) for heading in headings] for row in rows)
    return output.getvalue()


def row_of(character: Character, lexicon: Lexicon) -> dict[str, str]:
    """The fields that read back as this character."""
    row: dict[str, str | int | None] = {
        "name": character.name,
        "class": character.class_name,
        "level": character.level,
        "variant": character.variant,
        "party": character.party,
        "player": character.player,
        "number": character.number or None,
        "occupation": character.occupation,
        "hp": character.hp,
        "ac": character.ac,
        "notes": character.notes,
        "portrait": character.portrait.name if character.portrait else "",
        "bonus": "; ".join(bonus_text(bonus, lexicon) for bonus in character.bonuses if not bonus.secret),
    }
    secrets = [bonus_text(bonus, lexicon) for bonus in character.bonuses if bonus.secret]
    secrets += [f"immune to {one.narrowed_to or one.hazard}" for one in character.immunities if one.secret]
    row["secret"] = "; ".join(filter(None, [*secrets, character.secret_notes]))
    row["immunities"] = "; ".join(one.narrowed_to or one.hazard for one in character.immunities if not one.secret)
    if character.stat_line:
        row |= _stat_line_row(character, character.stat_line)
    if not character.average:
        row |= {key.lower(): score for key, score in character.scores.items()}
    for save, total in character.totals.items():
        # A spreadsheet would drop a bare sign, and without one a high total looks like a target.
        row[save.lower()] = total if TOTALS[0] <= total < TARGET_LIKE else f"d20{total:+d}"
    if character.primary is not None:
        row["primary"] = "+".join(character.primary) or "none"
    if character.augur:
        name, size = character.augur
        row["augur"] = name if size is None else f"{name} ({size:+d})"
    return {field: str(value) for field, value in row.items() if value not in ("", None)}


def _stat_line_row(monster: Character, line: StatLine) -> dict[str, str | int | None]:
    row: dict[str, str | int | None] = {
        "hd": line.hit_dice,
        "book saves": " ".join(f"{letter}{save}" for letter, save in zip("DWPBS", line.book_saves, strict=False)),
        "count": line.count or None,
        "morale": line.morale,
        "attacks": line.attacks,
    }
    if monster.average:
        is_stated = monster.level is not None and not line.saves_by_hit_dice
        saves_as = f"{monster.class_name} {monster.level}" if monster.level else "NH"
        row |= {"class": "", "level": None, "saves as": saves_as if is_stated else ""}
    return row


def bonus_text(bonus: Bonus, lexicon: Lexicon) -> str:
    """The plainest words that read back as this bonus."""
    scope = clean(re.sub(r"[;,|()+-]", " ", bonus.to.lower()))
    text = f"{scope} {bonus.amount:+d}"
    if bonus.is_general and _reads_as(usual := f"{bonus.amount:+d} {bonus.situation}", bonus, lexicon):
        return usual  # "+2 vs traps"
    if bonus.situation:
        is_plain = _reads_as(f"{text} ({bonus.situation})", bonus._replace(source=""), lexicon)
        text += f" ({bonus.situation})" if is_plain else f" ({WHEN}{bonus.situation})"
    if bonus.source:
        is_plain = _reads_as(f"{text} ({bonus.source})", bonus, lexicon)
        text += f" ({bonus.source})" if is_plain else f" (from {bonus.source})"
    return text


def _reads_as(text: str, bonus: Bonus, lexicon: Lexicon) -> bool:
    readings = read_list(text, lexicon, Setting.BONUSES).readings
    found = [one[:4] for reading in readings for one in reading.bonuses]
    return found == [bonus[:4]] and readings[0].verdict is Verdict.UNDERSTOOD and not readings[0].is_secret


def without_needless_totals(character: Character) -> Character:
    """Totals that the tables give anyway would only stop the saves from following the level."""
    editable = _with_editable_level(character)
    return editable if editable.bonuses == character.bonuses else character


def _with_editable_level(character: Character) -> Character:
    """Swap totals for what the tables give plus a bonus, so that editing the level moves the saves.

    Where house rules change what the tables give, the totals stay: the difference would be no bonus of the character's.
    """
    rules = character.rules
    if character.augur is not None and character.augur.name not in rules.augurs:
        return character
    totals, bonuses = {}, list(character.bonuses)
    for save, total in character.totals.items():
        by_tables = rules.table_total(character, save)
        if by_tables is None or by_tables != builtin_rules()[rules.name].table_total(character, save):
            totals[save] = total
        elif total != by_tables:
            bonuses.append(Bonus(save, total - by_tables))
    return replace(character, totals=totals, bonuses=tuple(bonuses))
