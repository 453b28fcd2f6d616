"""`printed.json`: what each card said when it was last printed, so that only those which differ are printed again."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from savecards.common.errors import UserError, refusal
from savecards.common.files import File, Source, read
from savecards.common.text import first_few, name_key, shortened
from savecards.folders.folder import inside
from savecards.loading import Party
from savecards.printing.options import USUAL, Format, format_in
from savecards.rules.character import Character
from savecards.rules.ruleset import builtin_rules
from savecards.rules.variant import Variant

VERSION = 1
NOT_PRINTED = "new"
_MOST_REASONS = 4
# These are kept as digests, so that a reason can only say that they changed.
_DIGESTS = ("portrait", "house rules", "logo", "templates", "stat line")
_FOLLOWING = ("targets", "hazard targets")  # from the rest, so that they are a reason only when nothing else is

Facts = dict[str, str]
Record = dict[str, Facts]  # by card


def record_in(content: bytes, place: object) -> Record:
    try:
        kept = json.loads(content)
        cards = kept["cards"]
        if kept["version"] == VERSION and all(type(text) is str for one in cards.values() for text in one.values()):
            return dict(cards)
    except ValueError, LookupError, TypeError, AttributeError, RecursionError:
        pass
    raise refusal(place, "is not a record of printed cards that this savecards can read. Move it away to start anew.")


def as_bytes(record: Record) -> bytes:
    return json.dumps({"version": VERSION, "cards": record}, ensure_ascii=False, indent=1).encode() + b"\n"


def cards_of(party: Party, given: Mapping[str, Any]) -> Record:
    """An entry for each character, in order. `given` are the options of `render`. No secret is in it."""
    options = {**USUAL, **party.defaults, **given}
    look = _look(party, options)
    # Sending a page prints no card, nor the other way round, so each has its own entry.
    medium = "/html" if format_in(options) == Format.HTML else ""
    if medium:
        del look["size"], look["back"]
    pictures = {portrait.name: portrait for portrait in options.get("portraits") or ()}
    rules_digest = cache(_rules_digest)
    seen: Counter[str] = Counter()
    record = {}
    for character in party.characters:
        key = "/".join(
            [character.variant, name_key(character.party), name_key(character.name) or f"#{character.number}"]
        )
        seen[key] += 1
        facts = _facts(character.without_secrets()) | look
        facts["party"] = party.titles.get(character.party) or character.party
        facts["portrait"] = _portrait_digest(character, pictures)
        facts["house rules"] = rules_digest(character.rules)
        record[f"{key}/{seen[key]}{medium}"] = {name: text for name, text in facts.items() if text}
    return record


def why_changed(before: Facts | None, now: Facts) -> str:
    """Empty for a card that is as it was."""
    if before is None:
        return NOT_PRINTED
    names = [name for name in now | before if before.get(name) != now.get(name)]
    causes = [name for name in names if name not in _FOLLOWING] or names[:1]
    return first_few([_reason(name, before.get(name), now.get(name)) for name in causes], _MOST_REASONS)


def _reason(name: str, before: str | None, now: str | None) -> str:
    if name in _DIGESTS or name == "hazard targets":
        return f"{name} changed"
    return f"{name} {shortened(before or 'none', 60)} → {shortened(now or 'none', 60)}"


def _facts(one: Character) -> Facts:
    return {
        "name": one.name,
        "class": one.class_name,
        "level": "" if one.level is None else str(one.level),
        **{ability: str(score) for ability, score in one.scores.items()},
        "primary": "+".join(one.rules.primaries(one)),
        "augur": " ".join(str(part) for part in one.augur or () if part is not None),
        "bonus": "; ".join(bonus.in_words() for bonus in one.bonuses),
        "immunities": "; ".join(immunity.narrowed_to or immunity.hazard for immunity in one.immunities),
        **{field: getattr(one, field) for field in ("player", "occupation", "hp", "ac", "notes")},
        "stat line": _digest([repr(tuple(one.stat_line)).encode()]) if one.stat_line else "",
        "targets": " ".join(str(target) for target in one.targets.values() if target is not None),
        "hazard targets": _digest([repr(one.hazards).encode()]),
    }


def _look(party: Party, options: Mapping[str, Any]) -> Facts:
    """The paper, the bleed and the way to print two sides change no card."""
    own_files = [Path(options["css"])] if options.get("css") else []
    if options.get("templates"):
        own_files += sorted(path for path in Path(options["templates"]).rglob("*") if path.is_file())
    return {
        "language": party.lang,
        "size": str(options.get("size") or "").lower(),
        "look": str(options["theme"]).lower(),
        "back": "" if str(options.get("backs") or "none").lower() == "none" else "printed",
        "logo": _files_digest([options["logo"]] if options.get("logo") else []),
        "templates": _files_digest(own_files),
    }


def _rules_digest(rules: Variant) -> str:
    usual = vars(builtin_rules()[rules.name])
    changed = {name: value for name, value in vars(rules).items() if value != usual[name]}
    return _digest([repr(changed).encode()]) if changed else ""


def _portrait_digest(character: Character, in_memory: Mapping[str, Source]) -> str:
    portrait = character.portrait
    if portrait and portrait.name in in_memory:
        return _files_digest([in_memory[portrait.name]])
    if portrait and portrait.folder is not None:
        with suppress(UserError):  # printing says what is wrong with it
            return _files_digest([inside(portrait.folder, portrait.name, portrait.place)])
    return "missing" if portrait else ""


def _files_digest(files: Sequence[File]) -> str:
    return _digest(read(file).data for file in files) if files else ""


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]
