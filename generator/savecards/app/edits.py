"""What the page can ask to have changed. Each edit names its row by id, and says what it found in each cell."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from savecards import UserError
from savecards.app import choices, house_form
from savecards.app.advancing import levelled_up
from savecards.app.document import Document, label_of
from savecards.app.open_party import OpenParty
from savecards.app.saving import free_name
from savecards.app.stored import text_of
from savecards.app.wording import in_plain_words
from savecards.common.errors import refusal
from savecards.common.text import clean, counted, name_key, shortened, without_accents
from savecards.drafting import fields_under
from savecards.folders.folder import usual_settings
from savecards.folders.layout import HOUSE_RULES, SETTINGS
from savecards.reading.export.rows import Row

MAX_CELL_LETTERS = 100_000
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")  # a file could not hold these, or not be read back
_STATUSES = {"dead": "Marked {} as dead", "retired": "Retired {}", "": "Brought {} back"}

Edit = Mapping[str, Any]


@dataclass
class Outcome:
    said: str = ""
    refusals: list[str] = field(default_factory=list)
    clashes: list[dict[str, object]] = field(default_factory=list)  # each with the edit that would overrule it


def apply(party: OpenParty, edits: list[Edit]) -> Outcome:
    """One that is refused holds up no other."""
    outcome = Outcome()
    with party.changing():
        for edit in edits:
            if edit["id"] in party.done:
                continue
            party.done.append(edit["id"])
            try:
                outcome.said = _apply(party, edit, outcome) or outcome.said
            except UserError as error:
                outcome.refusals += map(in_plain_words, error.problems)
            except LookupError, TypeError, AttributeError, ValueError:
                outcome.refusals.append("savecards can’t make sense of that change. Reload the page.")
    return outcome


def _apply(party: OpenParty, edit: Edit, outcome: Outcome) -> str:
    kind = edit["kind"]
    if kind in ("undo", "redo"):
        steps = party.past if kind == "undo" else party.future
        if steps and edit.get("said", steps[-1].said) != steps[-1].said:
            raise refusal("", f"Nothing was changed, since something else has happened meanwhile: {steps[-1].said}.")
        return party.undo() if kind == "undo" else party.redo()
    if kind == "cells":
        document, said = _cells(party, edit, outcome)
    elif kind == "update":
        document, said = _update(party, edit, outcome)
    else:
        if "row" in edit and edit["row"] not in party.document.rows:
            raise refusal("", "That character has been deleted meanwhile.")
        document, said = _KINDS[kind](party, edit)
    is_a_change = not document.is_the_same_as(party.document)
    party.change(document, said, _text(edit.get("typing", "")))
    return said if is_a_change and not edit.get("typing") else ""


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    if len(value) > MAX_CELL_LETTERS:
        raise refusal("", f"A cell holds up to {MAX_CELL_LETTERS:,} letters.")
    return _NOT_TEXT.sub("", value)


def _row(cells: Mapping[str, object]) -> dict[str, str]:
    return {_text(heading): _text(text) for heading, text in cells.items() if heading}


def _cells(party: OpenParty, edit: Edit, outcome: Outcome) -> tuple[Document, str]:
    """`was` is the whole row as the page had it. So a row that is new, or was deleted elsewhere, comes in whole."""
    document, row_id = party.document, _text(edit["row"])
    cells, was = _row(edit["cells"]), _row(edit["was"])
    if row_id not in document.rows:
        row = was | cells
        return document.with_cells({row_id: row}), f"Added {label_of(row) or 'a character'}"
    who = document.who(row_id)
    if "name" in cells and not document.rows[row_id].get("name"):
        document = _numbered(party, but=row_id)
    cells = _without_clashes(document, row_id, cells, was, outcome)
    if len(cells) != 1:
        return document.with_cells({row_id: cells}), f"Filled {counted(len(cells), 'cell')} of {who}"
    ((heading, text),) = cells.items()
    if heading == "name":
        return document.with_cells({row_id: cells}), f"Typed the name “{shortened(text)}”"
    label = choices.column_label(heading)
    said = f"Set {label} of {who} to “{shortened(text)}”" if text else f"Cleared {label} of {who}"
    return document.with_cells({row_id: cells}), said


def _without_clashes(document: Document, row_id: str, cells: Row, was: Row, outcome: Outcome) -> dict[str, str]:
    """A cell that was changed elsewhere is never written over unasked."""
    row = document.rows[row_id]
    clashing = [key for key, text in cells.items() if row.get(key, "") not in (was.get(key, ""), text)]
    for heading in clashing:
        message = (
            f"{choices.column_label(heading)} of {document.who(row_id)} was changed elsewhere to "
            f"“{shortened(row.get(heading, ''))}”, so your “{shortened(cells[heading])}” was not put in."
        )
        outcome.clashes.append({"message": message, "row": row_id, "cells": {heading: cells[heading]}})
    return {heading: text for heading, text in cells.items() if heading not in clashing}


def _update(party: OpenParty, edit: Edit, outcome: Outcome) -> tuple[Document, str]:
    document = party.document
    changes, imported = {}, dict(document.imported)
    for update in edit["rows"]:
        row_id, cells = _text(update["row"]), _row(update["cells"])
        imported[row_id] = _row(update["given"])
        if row_id in document.rows:
            cells = _without_clashes(document, row_id, cells, _row(update["was"]), outcome)
        elif cells:
            cells = {**imported[row_id], **cells}
        if cells:
            changes[row_id] = cells
    added = len(changes.keys() - document.rows.keys())
    counts = {"updated": len(changes) - added, "added": added}
    parts = [f"{verb} {counted(count, 'character')}" for verb, count in counts.items() if count]
    said = f"{' and '.join(parts).capitalize() or 'Changed no one'} from {shortened(_text(edit['source']), 80)}"
    return replace(document.with_cells(changes), imported=imported), said


def _numbered(party: OpenParty, but: str = "") -> Document:
    """With each unnamed character's number written down, so that it lasts when others are named, moved or deleted."""
    document = party.document
    loose = {row_id for row_id, row in document.rows.items() if row and row.keys().isdisjoint(("name", "number"))}
    if not loose - {but}:
        return document
    try:
        reviews = zip(document.rows, party.draft().rows, strict=True)
    except UserError:  # with damaged options no one has a number
        return document
    numbers = {row_id: review.number for row_id, review in reviews if row_id in loose - {but} and review.number}
    return document.with_cells({row_id: {"number": str(number)} for row_id, number in numbers.items()})


def _delete(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    document = _numbered(party)
    rows = {row_id: row for row_id, row in document.rows.items() if row_id != edit["row"]}
    return replace(document, rows=rows), f"Deleted {document.who(edit['row'])}"


def _move(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    document, step = _numbered(party), -1 if edit["isUp"] else 1
    order = list(document.rows)
    place = order.index(edit["row"])
    order.insert(max(place + step, 0), order.pop(place))
    said = f"Moved {document.who(edit['row'])} {'up' if edit['isUp'] else 'down'}"
    return replace(document, rows={row_id: document.rows[row_id] for row_id in order}), said


def _sort(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    """Numbers go by size and empty cells last. Rows that are in order already are turned round."""
    document, heading = _numbered(party), _text(edit["heading"])

    def key(row_id: str) -> list[str]:
        parts = re.split(r"(\d+)", without_accents(document.rows[row_id][heading].strip()))
        return [part.zfill(12) if part.isdecimal() else part for part in parts]

    filled = [row_id for row_id, row in document.rows.items() if heading in row]
    order = sorted(filled, key=key, reverse=sorted(filled, key=key) == filled)
    order += [row_id for row_id, row in document.rows.items() if heading not in row]
    rows = {row_id: document.rows[row_id] for row_id in order}
    return replace(document, rows=rows), f"Sorted by {choices.column_label(heading)}"


def _status(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    document, status = party.document, edit["status"]
    return document.with_cells({edit["row"]: {"status": status}}), _STATUSES[status].format(document.who(edit["row"]))


def _level_up(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    return levelled_up(party.document, party.draft(), edit["row"], _text(edit.get("className", "")))


def _tick(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    document = party.document
    rows = {edit["row"]} if "row" in edit else set(document.rows)
    unticked = document.unticked - rows if edit["isTicked"] else document.unticked | rows
    who = document.who(edit["row"]) if "row" in edit else "everyone"
    return replace(document, unticked=unticked), f"{'Ticked' if edit['isTicked'] else 'Unticked'} {who}"


def _add_column(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    document, typed = party.document, clean(_text(edit["heading"]))[:60]
    if not typed:
        raise refusal("", "A column needs a heading.")
    known = {name_key(heading): heading for heading in document.columns}
    heading = known.get(name_key(typed)) or fields_under([typed])[0]
    document = replace(document.with_columns([heading]), revealed=document.revealed | {heading})
    return document, f"Added the column {choices.column_label(heading)}"


def _remove_column(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    heading = _text(edit["heading"])
    if heading in choices.ALWAYS_SHOWN:
        raise refusal("", f"Every party has the column {choices.column_label(heading)}.")
    filled = {row_id: {heading: ""} for row_id, row in party.document.rows.items() if heading in row}
    document = party.document.with_cells(filled)
    columns = {key: spelt for key, spelt in document.columns.items() if key != heading}
    said = f"Removed the column {choices.column_label(heading)}"
    said += f", with its {counted(len(filled), 'cell')}" if filled else ""
    return replace(document, columns=columns, revealed=document.revealed - {heading}), said


def _option(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    option = choices.OPTIONS[edit["name"]]
    texts = [_text(text) for text in edit["texts"]]
    shown = option.choices.get(texts[0]) or shortened(", ".join(texts)) or "nothing"
    document = party.document.with_options({option.name: choices.kept_value(option, texts)})
    return document, f"Set {option.label} to {shown}"


def _remove_file(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    """The file stays in the folder, where it does no harm and can't be lost."""
    if edit["name"] == "rules":
        return replace(party.document.with_options({"rules": None}), rules=""), "Went back to the built-in rules"
    return party.document.with_options({"logo": None}), "Removed the logo"


def _house_rule(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    document = party.document
    name = document.options().get("rules") or free_name(party.folder, HOUSE_RULES)
    rules, said = house_form.with_setting(document.rules, name, tuple(edit["path"]), _text(edit["text"]))
    return replace(document.with_options({"rules": name}), rules=rules), said


def _reset_options(party: OpenParty, edit: Edit) -> tuple[Document, str]:
    """For a damaged savecards.toml. The rules and the logo are found again by their usual names."""
    kept_as = free_name(party.folder, SETTINGS.replace(".", " (damaged)."))
    party.added[kept_as] = party.document.settings.encode()
    document = replace(party.document, settings=usual_settings({path.name for path in party.folder.iterdir()}))
    rules = text_of(party.folder, HOUSE_RULES) if "rules" in document.options() else ""
    return replace(document, rules=rules), f"Started the options afresh. The old ones are in “{kept_as}”"


_KINDS: dict[str, Callable[[OpenParty, Edit], tuple[Document, str]]] = {
    "delete": _delete,
    "move": _move,
    "sort": _sort,
    "status": _status,
    "level-up": _level_up,
    "tick": _tick,
    "add-column": _add_column,
    "remove-column": _remove_column,
    "option": _option,
    "remove-file": _remove_file,
    "house-rule": _house_rule,
    "reset-options": _reset_options,
}
