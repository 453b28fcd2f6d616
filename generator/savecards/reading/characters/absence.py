"""Whether a character is dead or retired."""

from collections.abc import Iterator

from savecards.common.text import quote
from savecards.reading.characters.faults import Answer, Code, Edit
from savecards.reading.characters.placed import Placed
from savecards.reading.formats.located import Mark, Value
from savecards.reading.grammar import status
from savecards.reading.grammar.matching import whole
from savecards.reading.words.fields import STATUS_FIELDS


def settle_absence(placed: Placed) -> None:
    """A status that is understood settles it, whatever a note says."""
    entry, lexicon = placed.entry, placed.entry.record.lexicon
    fields = sorted(STATUS_FIELDS.intersection(entry.fields))
    said = [(_of_a_field(field, value, placed), value) for field in fields for value in entry.fields[field]]
    is_alive = status.ALIVE in [reason for reason, _ in said]
    if not is_alive:
        said += _said_elsewhere(placed)
    reasons = [reason for reason, _ in said if reason in (status.DEAD, status.RETIRED)]
    # A room called "The Graveyard" doesn't kill its monsters.
    is_in_a_room = entry.record.is_typed and entry.is_monster
    for section in () if is_alive or is_in_a_room else filter(None, entry.record.sections):
        reason = "" if section in entry.text("name") else lexicon.remember(status.of_a_section, section)  # "Mort"
        if reason == status.UNSURE:
            entry.remark(f"{entry.label} is printed, since {quote(section)} is not plainly a graveyard.")
        elif reason:
            reasons.append(reason)
    if reasons and not entry.absent:
        entry.absent = min(reasons)
    for reason, value in said:
        if reason == status.UNSURE and not entry.absent:
            answers = (
                Answer("Yes", (Edit("status", "", status.DEAD),)),
                Answer("No", (Edit("status", "", status.ALIVE),)),
            )
            question = f"{quote(value.text)} speaks of a death. Is {entry.label} to be left out?"
            entry.ask(Code.IS_IT_DEAD, value, "status", question, answers, 'Say "dead" or "alive" under `status`.')
            if not any(value.text == text for _, text in entry.cells) and "status" not in entry.fields:
                entry.cells.append(("status", value.text))
            return
        if reason == status.PERHAPS_ANOTHERS:
            entry.remark(f"{entry.label} is printed, since {quote(value.text)} may speak of someone else.", value)
        if not reason and value.heading and value in entry.fields.get("status", ()):
            placed.unused.append(Value(f"status {quote(value.text)}", ""))


def _of_a_field(field: str, value: Value, placed: Placed) -> str:
    lexicon = placed.entry.record.lexicon
    if field == "status":
        return lexicon.remember(status.of_a_status, value.text)
    return status.of_a_tick(field, value.text, lexicon)


def _said_elsewhere(placed: Placed) -> Iterator[tuple[str, Value]]:
    entry, lexicon = placed.entry, placed.entry.record.lexicon
    for index, value in enumerate(entry.fields.get("name", ())):
        reason, name = status.of_a_name(value.text, lexicon)
        if reason:
            entry.fields["name"][index] = value.with_text(name)
            yield reason, value
    if entry.is_monster:
        return
    for value in entry.fields.get("hp", ()):
        if not value.text.replace("/", "").isdecimal():
            yield status.of_a_note(value.text, lexicon), value
    for value, field, heading, _, _ in placed.lists:
        if Mark.STRAY in value.marks:
            continue
        if field == "notes" or (not field and not value.context):
            yield status.of_a_note(value.text, lexicon), value
        elif not field and heading.near in STATUS_FIELDS and len(value.text) < 100:  # "Status (old)"
            reason = _of_a_field(heading.near, value, placed)
            yield status.UNSURE if reason in (status.DEAD, status.RETIRED) else "", value
        elif not field and whole("manner_of_death", heading.tokens):
            yield status.UNSURE, value
