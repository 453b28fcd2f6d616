"""Who may ask, what is refused, and starting up."""

import errno
import gc
import io
import socket
import stat
import zipfile
from pathlib import Path

import click
import pytest
import waitress
from app_support import BRAN, PARTIES, Tab, on_disk, started, table
from support import FIGHTER, party, picture, process, run, write

from savecards import Problem
from savecards.app import launching
from savecards.app.server import MAX_REQUEST_BYTES, create_app
from savecards.app.shelf import Shelf
from savecards.app.wording import in_plain_words
from savecards.folders.zips import zipped


@pytest.fixture
def never_serving(monkeypatch):
    monkeypatch.setattr(launching.Server, "run", lambda server: server._socket.close())


@pytest.mark.parametrize(
    ("listens_on", "host", "status"),
    [
        ("127.0.0.1", "localhost:7283", 200),
        ("127.0.0.1", "[::1]:7283", 200),
        ("127.0.0.1", "other.example:7283", 403),
        ("127.0.0.1", "127.0.0.1.other.example", 403),
        ("127.0.0.1", "192.0.2.7:7283", 403),
        ("0.0.0.0", "192.0.2.7:7283", 200),
        ("0.0.0.0", "other.example", 403),
    ],
)
def test_only_our_own_host_is_served(listens_on, host, status):
    response = create_app(Shelf(PARTIES), "key", listens_on).test_client().get("/api/hello", headers={"Host": host})
    assert response.status_code == status and "default-src 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://localhost", 200), ("http://localhost:1", 403), ("http://other.example", 403), ("null", 403)],
)
def test_only_our_own_page_may_ask(origin, status):
    assert started().post("/api/parties", data={"game": "dcc"}, headers={"Origin": origin}).status_code == status


def test_every_route_of_a_party_needs_the_key():
    party_id = Tab().party
    app = create_app(Shelf(PARTIES), "key")
    stranger = app.test_client()
    assert "Set-Cookie" not in stranger.get("/?key=wrong").headers
    routes = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/") and rule.endpoint != "hello"]
    statuses = {
        stranger.open(rule.rule.replace("<party_id>", party_id), method=max(rule.methods & {"GET", "POST"})).status_code
        for rule in routes
    }
    assert statuses == {401} and len(routes) > 10
    assert "HttpOnly" in stranger.get("/?key=key").headers["Set-Cookie"]
    assert stranger.get("/api/parties").json["parties"] == [[party_id, "Tuesday"]]


def test_the_key_is_private_and_lasts():
    assert launching.kept_key(PARTIES) == launching.kept_key(PARTIES) != launching.kept_key(Path("other"))
    assert stat.S_IMODE((PARTIES / ".key").stat().st_mode) == 0o600


def test_nothing_outside_the_folder_is_touched():
    write("art.png", picture("red"))
    tab = Tab()
    tab.drop({"p.csv": table(BRAN)})
    plain = tab.download()
    (PARTIES / "Tuesday/link.png").symlink_to(Path("art.png").absolute())
    for name in ("../../art.png", str(Path("art.png").absolute()), "link.png"):
        tab.type("Bran", portrait=name)
        assert tab.download() == plain
    assert "link.png" not in zipfile.ZipFile(io.BytesIO(tab.get("export").data)).namelist()
    assert tab.post("rename", name="../Out").status_code == 422
    files = {"party.csv": table(BRAN).encode(), "savecards.toml": b"version = 1"}
    tab.drop({"a.zip": zipped(files | {"../../out.txt": b"x"})})
    assert (
        "not in the party"
        in tab.drop({"b.zip": zipped(files | {"savecards.toml": b'version = 1\nlogo = "../../art.png"'})})["problems"][
            0
        ]
    )
    assert tab.client.get("/fonts/..%2Fpyproject.toml").status_code == 404
    assert {path.name for path in Path().iterdir()} == {"art.png", "parties"}


@pytest.mark.parametrize("asked", [[1], {}, {"edits": 3}, {"edits": [{}]}])
def test_a_malformed_request_is_refused(asked):
    tab = Tab()
    assert tab.client.post(f"/api/parties/{tab.party}/sync", json=asked).status_code == 400


@pytest.mark.parametrize("edit", [{"kind": "x"}, {"kind": "cells", "row": "r", "cells": {"str": 1}, "was": {}}])
def test_a_malformed_edit_holds_up_no_other(edit):
    answer = Tab().send(edit, {"kind": "cells", "row": "b", "cells": {"name": "Bran"}, "was": {}})
    assert len(answer["refusals"]) == 1 and on_disk("Tuesday") == [{"name": "Bran"}]


@pytest.mark.parametrize(
    ("option", "texts", "message"),
    [
        ("blank", ["x"], "Blank cards: expected"),
        ("bleed", ["99"], 'Bleed: "99"'),
        ("size", ["1x1mm"], 'Size: "1x1mm"'),
        ("variant", ["x"], "Game: "),
        ("back_offset", ["x", "1"], "Move backs: expected millimetres"),
    ],
)
def test_a_bad_option_is_named_as_the_page_names_it(option, texts, message):
    assert Tab().set(option, *texts)["refusals"][0].startswith(message)


@pytest.mark.parametrize(
    ("piece", "options"),
    [
        ("cards", {"size": "300x300mm"}),
        ("cards", {"size": "mini", "theme": "large-print"}),
        ("cards", {"size": "40x60mm"}),
        ("screen", {"panel": "400x400mm"}),
        ("party", {"paper": "30x30mm"}),
        ("party", {"paper": "1200x1200mm", "format": "png"}),
    ],
)
def test_no_message_names_a_terminal_option(piece, options):
    tab = Tab()
    tab.drop({"p.csv": table(BRAN)}, encoding="klingon")
    tab.drop({"p.csv": table(BRAN)})
    for name, text in options.items():
        tab.set(name, text)
    answer = tab.get(f"preview?piece={piece}").json
    said = answer.get("problems") or answer["warnings"]
    assert said and "--" not in " ".join(said + tab.drop({"p.csv": table(BRAN)}, encoding="klingon")["problems"])


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        ("too small for every hazard.", "The size “a7” is too small for every hazard."),
        ("left out the odds for want of room.", "The size “a7” left out the odds for want of room."),
    ],
)
def test_a_warning_about_a_size_is_a_sentence(message, sentence):
    assert in_plain_words(Problem("--size a7", message)) == sentence


def test_limits():
    tab = Tab()
    with zipfile.ZipFile(swollen := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("party.csv", bytes(MAX_REQUEST_BYTES + 1))
    assert "100 MB unpacked" in tab.drop({"party.zip": swollen.getvalue()})["problems"][0]
    assert "20 MB" in tab.drop({"p.csv": bytes(21 * 2**20)})["problems"][0]
    assert "2,000 characters" in tab.drop({"p.csv": table(*(f"{n}{BRAN}" for n in range(2001)))})["problems"][0]
    assert "100,000 letters" in tab.add(name="x" * 100_001)["refusals"][0]
    too_long = {"CONTENT_LENGTH": str(MAX_REQUEST_BYTES + 1)}
    huge = tab.client.post("/api/parties", data={"game": "dcc"}, environ_overrides=too_long)
    assert huge.status_code == 413 and "too large" in huge.json["problems"][0]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_is_damaged_anywhere_is_never_a_server_error(method):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        archive.writestr("party.csv", table(BRAN))
    whole, tab = content.getvalue(), Tab()
    for place in range(0, len(whole), 2):
        damaged = whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]
        assert tab.post("bring-in", files=(io.BytesIO(damaged), "party.zip")).status_code == 200


def test_a_second_launch_opens_the_first_with_its_file(server, monkeypatch):
    opened = []
    monkeypatch.setattr(click, "launch", opened.append)
    link = server.start()
    for _ in range(2):
        assert "already running" in run("app", "--port", server.port, party(FIGHTER, name="Guild.json")).stdout
    (party_id,) = Shelf(PARTIES).parties()
    assert opened == [f"{link}#{party_id}"] * 2 and on_disk("Guild")[0]["name"] == "Bran"
    assert "is taken" in run("app", "--port", server.port, "--folder", "other", status=1).stderr


def test_the_command_copies_in_a_party_folder_or_a_files_portraits(never_serving):
    run("new", "Friday", "--party", "--lang", "de")
    write("club/art/b.png", picture("red"))
    for given in ("Friday", PARTIES / "Friday", write("club/Guild.csv", table(f"{BRAN},art/b.png", more="portrait"))):
        run("app", "--no-open", "--port", 0, given)
    assert [folder.name for folder in Shelf(PARTIES).parties().values()] == ["Friday", "Guild"]
    assert (PARTIES / "Guild" / on_disk("Guild")[0]["portrait"]).read_bytes() == picture("red")


def test_a_taken_port(never_serving, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "is taken by another program" in run("app", "--no-open", "--port", port, status=1).stderr
        monkeypatch.setattr(launching, "USUAL_PORT", port)
        moved = run("app", "--no-open")
    assert f"port {port} is taken" in moved.stderr and f":{port}/" not in moved.stdout and "?key=" in moved.stdout


def test_a_port_that_the_system_reserves_is_passed_over(monkeypatch):
    def create_server(address, family):
        if address[1] == 5000:
            raise PermissionError(errno.EACCES, "Permission denied")
        return address

    monkeypatch.setattr(socket, "create_server", create_server)
    assert launching._listening("127.0.0.1", 5000, tries=2) == ("127.0.0.1", 5001)


def test_a_bad_file_stops_the_launch():
    result = process("app", "--no-open", "--port", 0, "nothing.csv", timeout=60)
    assert result.returncode == 1 and result.stderr.startswith("error: nothing.csv") and not PARTIES.exists()


def test_the_server_collects_the_garbage_that_a_command_leaves(monkeypatch):
    tab, usual = Tab(), gc.get_threshold()
    tab.drop({"p.csv": table(BRAN)})
    counts = []

    def serve(app, sockets, **_):
        sockets[0].close()
        for _ in range(2):
            for _ in range(40):
                tab.get("preview?piece=cards")
            counts.append(len(gc.get_objects(0)))

    monkeypatch.setattr(waitress, "serve", serve)
    gc.set_threshold(1_500_000)
    try:
        run("app", "--no-open", "--port", 0)
    finally:
        gc.set_threshold(*usual)
    assert max(counts) < 5000
