"""Characters and their targets as JSON, and as a CSV that reads back to the same targets."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import Any

from savecards.party.fields import FIELDS, TARGET_LIKE, TOTALS
from savecards.party.readers.delimited import FORMULA_START
from savecards.rules.character import Bonus, Character
from savecards.rules.dcc import Dcc
from savecards.rules.ruleset import Ruleset
from savecards.rules.targets import targets_of
from savecards.rules.variant import Variant
from savecards.text import clean

_ALWAYS = ("name", "class", "level", "bonus", "player")


def to_json(characters: Sequence[Character], ruleset: Ruleset, explain: bool = False) -> str:
    entries = (json.dumps(_entry(one, ruleset[one.variant], explain), ensure_ascii=False) for one in characters)
    return '{"characters": [\n  ' + ",\n  ".join(entries) + "\n]}\n"


def _entry(character: Character, rules: Variant, explain: bool) -> dict[str, Any]:
    targets = targets_of(character, rules)
    entry: dict[str, Any] = {
        "name": character.name,
        "variant": character.variant,
        "class": character.class_name or None,
        "level": character.level,
        "targets": {save: targets.saves[save].value if save in targets.saves else None for save in rules.saves},
        "hazards": {
            name: {save: targets.against(name, save).value for save in hazard.saves}
            for name, hazard in rules.hazards.items()
        },
    }
    if not character.name:
        entry |= {"number": character.number, "occupation": character.occupation}
    entry |= {field: text for field, text in (("party", character.party), ("player", character.player)) if text}
    if explain:
        entry["working"] = {label: target.terms for label, target in targets.labelled().items()}
    return entry


def to_csv(characters: Sequence[Character], ruleset: Ruleset) -> str:
    rows = [_row(one, ruleset[one.variant]) for one in characters]
    used = dict.fromkeys(heading for row in rows for heading, value in row.items() if value not in ("", None))
    headings = [field for field in FIELDS if field in used or field in _ALWAYS]
    headings += [heading for heading in used if heading not in FIELDS]
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(headings)
    writer.writerows([_defused(row.get(heading)) for heading in headings] for row in rows)
    return output.getvalue()


def _defused(value: str | int | None) -> str | int | None:
    """A leading apostrophe keeps a spreadsheet from running text as a formula. The CSV reader takes it off."""
    return f"'{value}" if isinstance(value, str) and FORMULA_START.match(value) else value


def _row(character: Character, rules: Variant) -> dict[str, Any]:
    targets = targets_of(character, rules)
    if isinstance(rules, Dcc):
        character = _without_totals(character, rules)
    augur = character.augur
    return {
        **character._asdict(),
        **{key.lower(): number for key, number in (*character.scores.items(), *character.totals.items())},
        **dict.fromkeys(("class_name", "scores", "totals", "bonuses")),
        "number": character.number or None,
        "class": character.class_name,
        "primary": "" if character.primary is None else "+".join(character.primary) or "none",
        "augur": augur and augur.name + ("" if augur.size is None else f" ({augur.size:+d})"),
        "bonus": "; ".join(
            f"{clean(re.sub(r'[;,|()+-]', ' ', bonus.to.lower()))} {bonus.amount:+d}"
            + (f" ({bonus.source})" if bonus.source else "")
            for bonus in character.bonuses
        ),
        **{f"{save} target": target.value for save, target in targets.saves.items()},
    }


def _without_totals(character: Character, rules: Dcc) -> Character:
    """Swap totals for what the tables give plus a bonus, so that editing the level moves the saves."""
    home_made_augur = character.augur is not None and character.augur.name not in rules.augurs
    totals, bonuses = {}, list(character.bonuses)
    for save, total in character.totals.items():
        stated = None if home_made_augur else rules.table_total(character, save)
        if stated is None:
            # Higher totals would be refused as targets on the way back in.
            stated = totals[save] = max(TOTALS[0], min(total, TARGET_LIKE - 1))
        if total != stated:
            bonuses.append(Bonus(save, total - stated))
    return character._replace(totals=totals, bonuses=tuple(bonuses))
