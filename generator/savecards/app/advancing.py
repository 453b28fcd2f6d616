"""A level gained, or a peasant's first class."""

from dataclasses import replace

from savecards import Character
from savecards.app.document import Document
from savecards.common.errors import refusal
from savecards.common.text import listing
from savecards.drafting import Draft, total_cells


def levelled_up(document: Document, draft: Draft, row_id: str, class_name: str = "") -> tuple[Document, str]:
    """With what to say of it. Totals would hold the saves where they are, so each gains what the class gives."""
    who, row = document.who(row_id), document.rows[row_id]
    characters = draft.rows[list(document.rows).index(row_id)].characters
    if not characters:
        raise refusal("", f"{who} can gain a level once the row is no longer left out.")
    before = characters[0]
    if before.stat_line or (before.level is None and not class_name):
        raise refusal("", f"{who} has no level to raise. Type one in the row.")
    if not before.level and not class_name:
        raise refusal("", f"{who} needs a class to reach level 1. Choose Promote.")
    level = (before.level or 0) + 1
    after = replace(before, class_name=class_name or before.class_name, level=level)
    cells = {"level": str(level)}
    if class_name or "level" not in row:  # the class's cell may have held the level too
        cells["class"] = after.class_name
    said = f"Promoted {who} to {class_name} {level}" if class_name else f"Raised {who} to level {level}"
    gains = {save: _gain(before, after, save) for save in before.totals}
    if None in gains.values():
        said += ". The tables don’t cover that, so type the new totals"
    elif raised := {save: gain for save, gain in gains.items() if gain}:
        cells |= total_cells(
            replace(after, totals={save: one + (gains[save] or 0) for save, one in before.totals.items()})
        )
        said += f", with {listing(f'{save} {gain:+d}' for save, gain in raised.items())}"
    return document.with_cells({row_id: cells}), said


def _gain(before: Character, after: Character, save: str) -> int | None:
    then = before.rules.level_bonus(before, save, before.level) if before.level else 0
    now = after.rules.level_bonus(after, save, after.level or 0)
    return None if then is None or now is None else now - then
