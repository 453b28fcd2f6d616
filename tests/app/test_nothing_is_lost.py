"""A disk that refuses, a kill during a save, damaged files, and long runs of chance."""

import copy
import csv
import errno
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from app_support import BRAN, PARTIES, WREN, Tab, on_disk, started, table, with_id
from support import ROOT, write

FOLDER = PARTIES / "Tuesday"


@pytest.fixture
def tab():
    one = Tab()
    one.drop({"p.csv": table(BRAN, WREN)})
    return one


def contents():
    return {path: path.read_bytes() for path in PARTIES.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("code", "message"), [(errno.ENOSPC, "No space left"), (errno.EACCES, "read-only"), (errno.EROFS, "Read-only")]
)
def test_a_disk_that_refuses_loses_nothing(tab, monkeypatch, code, message):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    before, edit = contents(), with_id({"kind": "level-up", "row": tab.id_of("Bran")})
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        assert message in tab.send(edit)["problems"][0] and message in tab.post("copy").json["problems"][0]
        assert tab.download().startswith(b"%PDF") and "could not be marked" in tab.about["warnings"][0]
        assert contents() == before and tab.send()["party"]["undo"].startswith("Added")
    tab.send(edit)
    assert on_disk("Tuesday")[0]["level"] == "4"


def test_a_save_that_fails_at_its_last_step_is_not_made_twice(tab, monkeypatch):
    def refuse(*_):
        raise PermissionError

    edit = with_id({"kind": "level-up", "row": tab.id_of("Bran")})
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        assert "open in another program" in tab.send(edit)["problems"][0]
    tab.send(edit)
    assert on_disk("Tuesday")[0]["level"] == "4"


KILLED_AT_A_STEP = """
import os, sys
from pathlib import Path
from savecards.app import edits
from savecards.app.shelf import Shelf

party = Shelf(Path("parties")).open(sys.argv[1])
steps = iter(range(int(sys.argv[3])))
def dying(act):
    return lambda *given: os._exit(9) if next(steps, None) is None else act(*given)
os.fsync, os.rename, os.replace = map(dying, (os.fsync, os.rename, os.replace))
edits.apply(party, [
    {"id": "a", "kind": "level-up", "row": sys.argv[2]},
    {"id": "b", "kind": "house-rule", "path": ["granular", "primary_multiplier"], "text": "3"},
])
"""


@pytest.mark.parametrize(("step", "target"), [(0, 19), (4, 19), (5, 25), (7, 25), (8, 25)])
def test_a_kill_during_a_save_leaves_all_of_it_or_none(tab, step, target):
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_AT_A_STEP, tab.party, tab.id_of("Bran"), str(step)], cwd=Path.cwd()
    )
    again = Tab(started(), tab.party)
    assert killed.returncode == 9 and again.targets("Bran")["str"] == target
    assert not list(FOLDER.glob(".sav[ie]ng")) and not (FOLDER / ".saved").exists()


@pytest.mark.parametrize(
    "damaged", ['version = 1\npaper = "a4', 'version = 1\npaper = "a9"', "version = 1\nsize = 3", ""]
)
def test_damaged_options_are_told_and_never_written_over(tab, damaged):
    tab.upload("rules", "r.toml", b"[granular]\nprimary_multiplier = 3")
    write(FOLDER / "savecards.toml", damaged)
    tab = Tab(started(), tab.party)
    assert "savecards.toml" in tab.view["damage"][0] and tab.set("size", "mini")["refusals"]
    tab.type("Bran", hp="9")
    assert tab.get("review").status_code == 422 and (FOLDER / "savecards.toml").read_text() == damaged
    tab.do("reset-options")
    assert (FOLDER / "savecards (damaged).toml").read_text() == damaged
    assert tab.targets("Bran")["str"] == 22 and tab.row("Bran")["hp"] == "9"


def test_a_later_versions_party_is_left_alone(tab):
    write(FOLDER / "savecards.toml", "version = 2")
    before = contents()
    assert "later savecards" in tab.type("Bran", hp="9")["problems"][0] and contents() == before


def test_the_apps_own_notes_are_not_needed(tab):
    rows = list(tab.rows.values())
    write(FOLDER / ".savecards/rows.json", '{"version": 1, "rows": [')
    assert list(Tab(started(), tab.party).rows.values()) == rows


def test_a_folder_of_version_1_opens_in_the_app():
    kept = ROOT / "tests/released/party-folder-1"
    tab = Tab()
    tab.drop({f"Kept/{path.relative_to(kept)}": path.read_bytes() for path in kept.rglob("*") if path.is_file()})
    assert (
        tab.targets("Bran")["str"] == 21
        and tab.review("Bran")["outdated"] == "level 2 → 3"
        and not tab.review("Wren")["outdated"]
    )


class Model:
    """What one party should hold, worked out with none of the app's code. Every value is typed only once."""

    def __init__(self, name):
        self.name, self.state = name, {"rows": {}, "bleed": "0", "filed": {}}
        self.past, self.future = [], []

    def change(self, act):
        before = copy.deepcopy(self.state)
        act(self.state)
        if self.state != before:
            self.past.append(before)
            self.future.clear()

    def step(self, source, other):
        if source:
            other.append(self.state)
            self.state = source.pop()

    def make(self, edit):
        def cells(state):
            row = state["rows"].setdefault(edit["row"], dict(edit["was"]))
            row |= {key: text for key, text in edit["cells"].items() if row.get(key) == edit["was"].get(key)}

        if edit["kind"] == "cells":
            self.change(cells)
        elif edit["kind"] == "delete":
            self.change(lambda state: state["rows"].pop(edit["row"], None))
        elif edit["kind"] == "option":
            self.change(lambda state: state.update(bleed=edit["texts"][0]))
        else:
            self.step(*(self.past, self.future)[:: 1 if edit["kind"] == "undo" else -1])


class Campaign:
    """Two tabs, each with a view that may be stale and edits that it has not sent yet."""

    def __init__(self, seed):
        self.chance, self.values = random.Random(seed), (f"v{number}" for number in range(10**6))
        client = started()
        self.models = {Tab(client, name=name).party: Model(name) for name in ("Tuesday", "Friday")}
        self.tabs = [Tab(client, party) for party in self.models]
        self.held = {tab: [] for tab in self.tabs}

    def new_row(self):
        return dict(zip(table().strip().split(","), BRAN.split(","), strict=True)) | {"name": next(self.values)}

    def edit(self, tab):
        row = self.chance.choice([*tab.rows, None])
        column = self.chance.choice(["hp", "secret", "notes", "Gold"])
        edits = [
            {"kind": "undo"},
            {"kind": "redo"},
            {"kind": "option", "name": "bleed", "texts": [f"{self.chance.random():.6f}"]},
        ]
        edits += [{"kind": "cells", "row": next(self.values), "cells": self.new_row(), "was": {}}]
        if row:
            edits += [{"kind": "delete", "row": row}]
            edits += [{"kind": "cells", "row": row, "cells": {column: next(self.values)}, "was": tab.rows[row]}] * 5
        self.held[tab].append(with_id(self.chance.choice(edits)))

    def send(self, tab):
        edits, self.held[tab] = self.held[tab], []
        for edit in edits:
            self.models[tab.party].make(edit)
        for _ in range(self.chance.choice([1, 2])):  # an answer may be lost, and the edits sent again
            tab.send(*edits)
        state = self.models[tab.party].state
        assert list(tab.rows.items()) == list(state["rows"].items()) and tab.view["options"]["bleed"] == [
            state["bleed"]
        ]

    def switch(self, tab):
        self.send(tab)
        tab.party = self.chance.choice(list(self.models))
        tab.send()

    def restart(self, _):
        client = started()
        for tab in self.tabs:
            tab.client = client
        for model in self.models.values():
            model.past, model.future = [], []

    def bring_in(self, tab):
        self.send(tab)
        known = self.chance.sample(list(tab.rows.values()), min(2, len(tab.rows)))
        given = {row["name"]: next(self.values) for row in (*known, self.new_row())}
        tab.drop({"p.csv": table(*(f"{BRAN.replace('Bran', name)},{hp}" for name, hp in given.items()), more="hp")})

        def update(state):
            for name, hp in given.items():
                fresh = self.new_row() | {"name": name, "variant": "granular"}
                state["rows"].setdefault(tab.id_of(name), fresh)["hp"] = hp

        self.models[tab.party].change(update)

    def save_from_a_spreadsheet(self, tab):
        self.send(tab)
        model, value = self.models[tab.party], next(self.values)
        if rows := on_disk(model.name):
            index = self.chance.randrange(len(rows))
            rows[index]["player"] = value
            with (PARTIES / model.name / "party.csv").open("w", newline="") as file:
                writer = csv.DictWriter(file, list({key: None for row in rows for key in row}))
                writer.writeheader()
                writer.writerows(rows)
            model.change(lambda state: list(state["rows"].values())[index].update(player=value))
            self.send(tab)

    def rename(self, tab):
        self.models[tab.party].name = next(self.values)
        tab.post("rename", name=self.models[tab.party].name)


@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_chance_loses_or_mixes_up_a_value(seed):
    campaign = Campaign(seed)
    acts = [campaign.edit] * 12 + [campaign.send] * 6 + [campaign.switch, campaign.bring_in] * 2
    acts += [campaign.restart, campaign.save_from_a_spreadsheet, campaign.rename]
    for _ in range(300):
        campaign.chance.choice(acts)(campaign.chance.choice(campaign.tabs))
        for model in campaign.models.values():
            assert on_disk(model.name) == list(model.state["rows"].values())
