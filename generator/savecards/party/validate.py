"""The one validator: a record becomes a character of each variant that it fits, or problems."""

from savecards.errors import Problem, did_you_mean
from savecards.party import values
from savecards.party.attempts import ATTEMPTS, Attempt
from savecards.party.fields import FIELDS, TEXT_FIELDS
from savecards.party.records import Record, Report, looks_like_bonus
from savecards.rules.character import Character
from savecards.rules.ruleset import Ruleset
from savecards.text import clean, fold, listing, quote

_SUMMARIES = ("total", "sum", "average", "avg")
_CAPTIONS = (*_SUMMARIES, "retainer", "hireling", "henchmen", "follower", "npc", "pc", "character", "player", "party")
_SPREADSHEET_ERRORS = ("#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!", "Err:5")


def characters_from(record: Record, ruleset: Ruleset, wanted: str | None, report: Report) -> list[Character]:
    """`wanted` settles a record that could be of either variant."""
    texts = _texts(record, report)
    if texts is None:
        return []
    if _is_caption(texts):
        report.note(record.locate(), f"passed over {quote(next(iter(texts.values())))}: it is not a character.")
        return []
    if "notes" in texts and looks_like_bonus(texts["notes"]):
        report.note(record.locate("notes"), f"{quote(texts['notes'])} is in `notes`, so it changes no target.")
    variants = _variants(record, texts, ruleset, wanted, report)
    attempts = [ATTEMPTS[name](record, texts, ruleset[name], shared=len(variants) > 1) for name in variants]
    chosen = attempts if len(attempts) < 2 else _choose(attempts, wanted)
    if len(chosen) > 1:
        report.note(record.source, "a character that fits both variants gets a card of each; `variant` picks one.")
    if len(attempts) > 1:
        _check_shared_bonuses(chosen[0], attempts)
    for problem in dict.fromkeys(problem for attempt in chosen for problem in attempt.problems):
        report.problem(*problem)
    for attempt in chosen:
        for note in attempt.notes:
            report.note(*note)
    return [attempt.character for attempt in chosen if not attempt.problems]


def _is_caption(texts: dict[str, str]) -> bool:
    """A row such as "Total", "Retainers" or "Last updated: 3 May"."""
    first = next(iter(texts.values()), "")
    if len(texts) == 1:
        return fold(first).removesuffix("s") in _CAPTIONS or ":" in first or len(first.split()) > 3
    return "class" not in texts and fold(first).removesuffix("s") in _SUMMARIES


def _texts(record: Record, report: Report) -> dict[str, str] | None:
    texts = {}
    faults = len(report.problems)
    for field, cell in record.cells.items():
        if len(cell.text) < 4 and cell.text.isalnum() and cell.text.isascii():
            texts[field] = cell.text  # most cells are small numbers
            continue
        limit = FIELDS[field].max_letters
        # Cleaning can shorten a value, but is not worth doing to a huge one.
        text = cell.text
        if len(text) <= 4 * limit:
            text = clean(text.strip().replace("\n", "; ") if field == "bonus" else text)
        if len(text) > limit:
            report.problem(record.locate(field), f"{field} {quote(text)} is over the limit of {limit} letters.")
        elif text.startswith(_SPREADSHEET_ERRORS):
            hint = ' Write a bonus as "poison +4", so that it is not taken for a formula.' if field == "bonus" else ""
            report.problem(record.locate(field), f"{field} is a formula with no result ({text}).{hint}")
        elif text and (field in TEXT_FIELDS or not values.is_blank(text)):
            texts[field] = text.removesuffix(".0") if field in ("hp", "ac") else text
    return texts if len(report.problems) == faults else None


def _variants(record: Record, texts: dict[str, str], ruleset: Ruleset, wanted: str | None, report: Report) -> list[str]:
    if "variant" in texts:
        if fold(texts["variant"]) in ruleset:
            return [fold(texts["variant"])]
        expected = listing(ruleset, "or") + "." + did_you_mean(texts["variant"], ruleset)
        report.problem(record.locate("variant"), f"variant {quote(texts['variant'])} is unknown: expected {expected}")
        return []
    hinted = {FIELDS[field].variant for field in texts}
    variants = [name for name in ruleset if name in hinted] or ([wanted] if wanted else [])
    if not variants:
        who = quote(texts["name"]) if "name" in texts else "this character"
        report.problem(
            record.locate(),
            f"{who} has no scores to save with: expected str, wis, dex and con (granular), or agi, sta and per, "
            "or ref, fort and will (dcc). If this is not a character, start its line with # and a space.",
        )
    return variants


def _choose(attempts: list[Attempt], wanted: str | None) -> list[Attempt]:
    """The variants that a record with fields of both is meant for."""
    complete = [attempt for attempt in attempts if not attempt.missing]
    if not complete:
        return [min(attempts, key=lambda attempt: len(attempt.problems))]
    chosen = [attempt for attempt in complete if attempt.rules.name == wanted]
    # A class that only one variant has settles it. One that neither has stays an error.
    if not chosen and any(attempt.character.class_name in attempt.class_names() for attempt in complete):
        chosen = [attempt for attempt in complete if not attempt.unknown_class]
    for attempt in attempts:
        if len(attempt.missing) == 1 and not wanted:
            message = f"gets no {attempt.rules.name} card, since {attempt.missing[0]} is missing."
            complete[0].notes.append(Problem(attempt.record.locate(), message))
    return chosen or complete


def _check_shared_bonuses(chosen: Attempt, attempts: list[Attempt]) -> None:
    """A bonus of a two-variant character may suit just one of its variants, but must suit one."""
    for entry, message in chosen.unread_bonuses.items():
        if all(attempt.missing or entry in attempt.unread_bonuses for attempt in attempts):
            chosen.wrong("bonus", message)
