"""A party that the app has open: its document, its history, and keeping both in step with the folder."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from savecards import UserError
from savecards.app import stored
from savecards.app.document import Document, new_id
from savecards.app.saving import finish_saving, free_name, save
from savecards.app.spreadsheet import as_csv
from savecards.common.errors import refusal
from savecards.drafting import Draft
from savecards.folders.layout import PARTY, SETTINGS

MOST_STEPS = 200
_EDITS_REMEMBERED = 500
_FROM_OUTSIDE = "Took in a change made outside the app"


class Step(NamedTuple):
    other: Document  # on the far side of the change
    said: str
    typing: str = ""  # keystrokes that share this are one step


class OpenParty:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        finish_saving(folder)
        notes = stored.read_notes(folder)
        self.document = notes.document
        self.done = deque(notes.done, _EDITS_REMEMBERED)
        self.past: deque[Step] = deque(maxlen=MOST_STEPS)
        self.future: list[Step] = []
        self.added: dict[str, bytes] = {}  # other files, to go with the next save
        self.revision = new_id()
        self._is_as_typed = True
        self._drafted: tuple[Document, Draft] | None = None
        self._drafting = Lock()
        self._take_in(stored.read_files(folder), notes.party_digest)

    def refresh(self) -> None:
        """Takes in what another program has saved, as a step that can be undone."""
        finish_saving(self.folder)
        files, before = stored.read_files(self.folder), self.document
        if files != self._files:
            known, notes = stored.digest(self._files.party), stored.read_notes(self.folder)
            if known != notes.party_digest == stored.digest(files.party):  # a save of ours that seemed to fail
                known, self.document = notes.party_digest, notes.document
                self.done.extend(notes.done)
            self._take_in(files, known)
            if not self.document.is_the_same_as(before):
                self.past.append(Step(before, _FROM_OUTSIDE))
                self.future.clear()

    def _take_in(self, files: stored.Files, known_digest: str) -> None:
        document = replace(self.document, settings=files.settings, rules=files.rules)
        if stored.digest(files.party) != known_digest:
            document, self._is_as_typed = stored.with_rows_of(files.party, document)
            if self._is_as_typed:
                with suppress(UserError):  # so that the rows have the same ids after a restart, if the disk allows
                    save(self.folder, {stored.NOTES: stored.notes_file(document, files.party, list(self.done))})
        self.document, self._files, self.revision = document, files, new_id()

    def announce(self) -> None:
        """So that every page asks again."""
        self.revision = new_id()

    def draft(self, document: Document | None = None) -> Draft:
        """The latest is kept: the rows' review and the preview ask for it at once, and the next edit starts from it."""
        document = document or self.document
        with self._drafting:
            earlier, draft = self._drafted or (None, None)
            if not (earlier and draft) or (earlier.settings, earlier.rules) != (document.settings, document.rules):
                draft = document.draft()
            elif earlier is not document:
                draft = draft.edited(document.rows_in_order())
            self._drafted = document, draft
            return draft

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All that is done within is saved at the end, or none of it has happened."""
        before = self.document, self.done.copy(), self.past.copy(), self.future.copy()
        try:
            yield
            self._save(before[0])
        except BaseException:
            self.document, self.done, self.past, self.future = before
            raise
        finally:
            self.added = {}

    def change(self, document: Document, said: str, typing: str = "") -> None:
        if document.is_the_same_as(self.document):
            return
        goes_on = bool(typing and self.past and self.past[-1].typing == typing)
        self.past.append(Step(self.past.pop().other if goes_on else self.document, said, typing))
        self.future.clear()
        self.document = document

    def undo(self) -> str:
        if not self.past:
            raise refusal("", "There is nothing to undo.")
        step = self.past.pop()
        self.future.append(Step(self.document, step.said))
        self.document = step.other
        return f"Undone: {step.said}"

    def redo(self) -> str:
        if not self.future:
            raise refusal("", "There is nothing to redo.")
        step = self.future.pop()
        self.past.append(Step(self.document, step.said))
        self.document = step.other
        return f"Redone: {step.said}"

    def _save(self, before: Document) -> None:
        document, files = self.document, dict(self.added)
        if document.is_the_same_as(before) and not files:
            return
        party = self._files.party
        has_other_rows = (document.columns, [*document.rows.items()]) != (before.columns, [*before.rows.items()])
        if has_other_rows or not self._is_as_typed:
            party = files[PARTY] = as_csv(document)
        if not self._is_as_typed:
            files[free_name(self.folder, "party (as it was).csv")] = self._files.party
        if document.settings != before.settings:
            files[SETTINGS] = document.settings.encode()
        with suppress(UserError):  # damaged settings name no rules
            if (rules := document.house_rules()) and (document.rules != before.rules or SETTINGS in files):
                files.setdefault(rules.name, rules.data)
        save(self.folder, files | {stored.NOTES: stored.notes_file(document, party, list(self.done))})
        self._files = stored.Files(party, document.settings, document.rules)
        self._is_as_typed, self.revision = True, new_id()
