"""Using the app: by its routes, as a tab's script does, and in a browser, as a GM does."""

import csv
import io
import json
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import expect

from savecards.app.server import create_app
from savecards.app.shelf import Shelf

PARTIES = Path("parties")
HEADINGS = "name,class,level,str,int,wis,dex,con,cha"
BRAN = "Bran,fighter,3,13,9,8,11,14,10"
WREN = "Wren,thief,3,8,12,10,16,9,13"
_ids = count()


def table(*lines, more=""):
    return "\n".join([HEADINGS + (more and f",{more}"), *lines, ""])


def on_disk(name):
    text = (PARTIES / name / "party.csv").read_text("utf-8-sig")
    return [{key: cell for key, cell in row.items() if cell} for row in csv.DictReader(io.StringIO(text))]


def started():
    """A server on the test's folder of parties, and a client that has its key."""
    client = create_app(Shelf(PARTIES), "key").test_client()
    client.get("/?key=key")
    return client


def with_id(edit):
    return {"id": f"edit {next(_ids)}"} | edit


class Tab:
    def __init__(self, client=None, party=None, name="Tuesday", game="granular"):
        self.client = client or started()
        self.party = party or self.client.post("/api/parties", data={"name": name, "game": game}).json["party"]
        self.send()

    def post(self, action, **fields):
        return self.client.post(f"/api/parties/{self.party}/{action}", data=fields)

    def get(self, action):
        return self.client.get(f"/api/parties/{self.party}/{action}")

    def send(self, *edits):
        answer = self.client.post(f"/api/parties/{self.party}/sync", json={"edits": list(map(with_id, edits))})
        if answer.status_code == 200:
            self.view = answer.json["party"]
        return answer.json

    @property
    def rows(self):
        return dict(self.view["rows"])

    def id_of(self, name):
        return next(key for key, row in self.rows.items() if name in (row.get("name"), row.get("occupation")))

    def row(self, name):
        return self.rows[self.id_of(name)]

    def typing(self, name, /, **cells):
        return {"kind": "cells", "row": self.id_of(name), "cells": cells, "was": self.row(name)}

    def type(self, name, /, **cells):
        return self.send(self.typing(name, **cells))

    def add(self, **cells):
        return self.send({"kind": "cells", "row": f"row{next(_ids)}", "cells": cells, "was": {}})

    def do(self, kind, name=None, /, **fields):
        return self.send({"kind": kind, **fields} | ({"row": self.id_of(name)} if name else {}))

    def set(self, option, *texts):
        return self.do("option", name=option, texts=texts)

    def review(self, name):
        return self.get("review").json["rows"][self.id_of(name)]

    def targets(self, name):
        return {cell: int(text[1:]) for cell, text in self.review(name)["targets"].items()}

    def drop(self, files, **fields):
        """Takes each change that is advised, as "Update the party" does."""
        uploads = [(io.BytesIO(data.encode() if isinstance(data, str) else data), name) for name, data in files.items()]
        arrival = self.post("bring-in", files=uploads, **fields).json
        self.party = arrival.get("party", self.party)
        rows = []
        for update in arrival.get("updates", []):
            advised = [one for one in update["changes"] if one["is_advised"]]
            cells = update["given"] if update["is_new"] else {one["heading"]: one["text"] for one in advised}
            rows.append(update | {"cells": cells, "was": {one["heading"]: one["was"] for one in advised}})
        self.send(*([{"kind": "update", "source": arrival["source"], "rows": rows}] if rows else []))
        return arrival

    def upload(self, kind, file, data, name=None):
        answer = self.post("upload", kind=kind, row=self.id_of(name) if name else "", files=(io.BytesIO(data), file))
        self.send()
        return answer.json

    def download(self, piece="cards", **fields):
        answer = self.post("download", piece=piece, **fields)
        assert answer.status_code == 200, answer.json
        self.about = json.loads(unquote(answer.headers["About-File"]))
        return answer.data


def cell(page, label):
    return page.get_by_label(label, exact=True)


def target(page, label):
    return cell(page, label).locator("+ .target")


def expect_names(page, names):
    boxes = page.locator("[data-column=name] input")
    expect(boxes).to_have_count(len(names))
    for index, name in enumerate(names):
        expect(boxes.nth(index)).to_have_value(name)


def press(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).first.click()


def choose(page, label, *files):
    with page.expect_file_chooser() as chooser:
        press(page, label)
    chooser.value.set_files(files)


def downloaded(page, label):
    with page.expect_download() as download:
        press(page, label)
    path = Path("downloads", download.value.suggested_filename)
    download.value.save_as(path)
    return path


def settled(page):
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator("#paper")).to_have_attribute("aria-busy", "false")
    return page.locator("#page").get_attribute("src")


def switch_to(page, name):
    press(page, "Parties…", name)
    expect(page.locator("#party-title")).to_have_text(name)
    expect(page.locator("#saved")).to_have_text("Saved")


def start_party(page, name, game="B/X"):
    press(page, "Parties…")
    page.get_by_role("dialog").get_by_label("Name").fill(name)
    page.get_by_role("dialog").get_by_role("radio", name=game).check()
    press(page, "Start it")
    expect(page.locator("#party-title")).to_have_text(name)
