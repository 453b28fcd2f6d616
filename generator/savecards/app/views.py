"""What the page is told of the shelf, of a party, and of each of its rows."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from savecards import Character, UserError
from savecards.app import choices, house_form, new_parties, pictures
from savecards.app.document import Document
from savecards.app.open_party import OpenParty
from savecards.app.printing import Printer, why_absent
from savecards.app.shelf import Shelf
from savecards.app.wording import as_a_sentence, in_plain_words
from savecards.common.text import figure
from savecards.drafting import CellProblem, RowReview
from savecards.reading.characters.faults import QUESTIONS
from savecards.reading.characters.repeats import AGAIN
from savecards.reading.export.rows import Row
from savecards.reading.grammar.status import DEAD, RETIRED

View = dict[str, object]


def of_shelf(shelf: Shelf) -> View:
    return {
        "folder": str(shelf.folder),
        "parties": [(party_id, folder.name) for party_id, folder in shelf.parties().items()],
        "deleted": [(party_id, folder.name) for party_id, folder in shelf.deleted().items()],
    }


def of_party(party: OpenParty) -> View:
    document = party.document
    view: View = {
        "revision": party.revision,
        "columns": [choices.column(heading) for heading in _shown_columns(document)],
        "rows": list(document.rows.items()),
        "unticked": sorted(document.unticked),
        "undo": party.past[-1].said if party.past else "",
        "redo": party.future[-1].said if party.future else "",
        "isSample": new_parties.is_a_sample(document),
        "damage": [],
    }
    try:
        kept = document.options()
        view["options"] = {name: choices.shown_texts(option, kept) for name, option in choices.OPTIONS.items()}
        view["files"] = {name: kept.get(name, "") for name in ("logo", "rules")}
        view["houseRules"] = house_form.form(document.rules, kept.get("rules", ""))
    except UserError as error:
        view["damage"] = [in_plain_words(problem) for problem in error.problems]
    return view


def _shown_columns(document: Document) -> list[str]:
    hidden = set(choices.SHOWN_ON_REQUEST) - document.revealed
    if any(row.get("status", DEAD) not in (DEAD, RETIRED) for row in document.rows.values()):
        hidden.discard("status")  # it says more than the control does
    return [heading for heading in dict.fromkeys([*choices.ALWAYS_SHOWN, *document.columns]) if heading not in hidden]


def of_rows(printer: Printer) -> View:
    document, draft = printer.document, printer.draft
    outdated = {}
    with suppress(UserError):  # the preview tells of a picture or a record that can't be read
        outdated = printer.outdated()
    rows = {
        row_id: _of_row(row, review, printer) | {"outdated": outdated.get(row_id, "")}
        for (row_id, row), review in zip(document.rows.items(), draft.rows, strict=True)
    }
    # A target or a fault may belong in a column that no row fills.
    wanted = {problem.heading for review in draft.rows for problem in review.problems if problem.heading}
    for row, review in zip(document.rows.values(), draft.rows, strict=True):
        wanted.update(cell for one in review.characters for cell in _targets(one, row))
    return {
        "rows": rows,
        "columns": [choices.column(heading) for heading in sorted(wanted)],
        "variant": next((one.variant for review in draft.rows for one in review.characters), ""),
        "classes": {name: sorted(rules.class_names) for name, rules in draft.party().ruleset.items()},
    }


def _of_row(row: Row, review: RowReview, printer: Printer) -> View:
    first = next(iter(review.characters), None)
    return {
        "targets": {cell: text for one in review.characters for cell, text in _targets(one, row).items()},
        "problems": [_problem(one) for one in review.problems],
        "notes": list(_notes(row, review, printer)),
        "label": first.label if first else "",
        "isGone": review.absent in (DEAD, RETIRED),
        # With a fault it is offered all the same, so that choosing it says why not.
        "canLevelUp": bool(first.level and not first.stat_line if first else review.problems),
        "promotesIn": first.variant if first and not first.level and not first.stat_line else "",
    }


def _notes(row: Row, review: RowReview, printer: Printer) -> Iterator[str]:
    yield from map(as_a_sentence, review.notes)
    if "portrait" in row and not pictures.has_file(printer.folder, row["portrait"].strip()):
        yield f"The portrait “{row['portrait']}” isn’t here yet. Drop it on this page, or choose it in its cell."
    for one in review.characters:
        if one.level and not one.stat_line and any(one.rules.table_total(one, save) is None for save in one.totals):
            yield "Its saves are totals, which typing a class or a level won’t move. Level up and Promote do."
    if review.absent == AGAIN:
        yield "A duplicate: the same character is in another row, and gets one card."
    elif review.absent:
        yield f"Left out: {why_absent(review)}."


def _problem(problem: CellProblem) -> View:
    return {
        "heading": problem.heading,
        "message": as_a_sentence(problem.message),
        "isQuestion": problem.code in QUESTIONS,
        "answers": [answer._asdict() for answer in problem.answers],
    }


def _targets(character: Character, row: Mapping[str, str]) -> dict[str, str]:
    """Each stands beside the number that it comes from: the save's total if that is given, or else its score."""
    cells = {}
    for save, target in character.targets.items():
        cell = save.lower() if row.get(save.lower(), "").strip() else character.rules.ability_of(save).lower()
        if target is not None:
            cells[cell] = f"≤{figure(target)}"
    return cells
