import io
import json
import socket
import zipfile
from pathlib import Path

import click
import pytest
from support import FIGHTER, party, process, run, write

from savecards.app import launching
from savecards.app.asked import MAX_REQUEST_BYTES
from savecards.app.server import create_app

ROW = {key: str(value) for key, value in FIGHTER.items()}


def post(path, state=None, headers=None, **fields):
    return (
        create_app()
        .test_client()
        .post(f"/api/{path}", data={"state": json.dumps(state or {}), **fields}, headers=headers)
    )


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
    response = create_app(listens_on).test_client().get("/api/hello", headers={"Host": host})
    assert response.status_code == status and "default-src 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://localhost", 200), ("http://localhost:1", 403), ("http://other.example", 403), ("null", 403)],
)
def test_only_our_own_page_may_ask(origin, status):
    assert post("check", headers={"Origin": origin}).status_code == status


def test_no_request_opens_a_path_or_takes_a_template():
    write("mine/card-granular.html", "<p>Mine</p>")
    write("art.png", "damaged")
    paths = {"templates": "mine", "css": "mine/none.css", "logo": "art.png", "rules": "art.png"}
    plain = post("download", {"rows": [ROW]}, piece="cards").data
    assert plain.startswith(b"%PDF")
    assert (
        post("download", {"rows": [ROW | {"portrait": "art.png"}], "options": paths}, piece="cards", **paths).data
        == plain
    )
    named = post("download", {"rows": [ROW | {"portrait": "art.png"}], "portraitNames": ["art.png"]}, piece="cards")
    assert "is in no folder" in named.json["problems"][0]
    assert post("bring-in", files=str(party(FIGHTER))).status_code == 400
    assert create_app().test_client().get("/fonts/..%2Fpyproject.toml").status_code == 404
    assert {path.name for path in Path().iterdir()} == {"mine", "art.png", "party.json"}


@pytest.mark.parametrize(
    "state",
    [[1], {"rows": 3}, {"rows": [{"str": 13}]}, {"rows": [[]]}, {"options": {"paper": []}}, {"unticked": ["x"]}],
)
def test_a_malformed_state_is_refused(state):
    assert post("preview", state, piece="cards").status_code == 400


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"blank": "x"}, "Blank cards: expected"),
        ({"bleed": "99"}, 'Bleed: "99"'),
        ({"size": "1x1mm"}, 'Size: "1x1mm"'),
        ({"variant": "x"}, "Game: "),
    ],
)
def test_a_bad_option_is_named_as_the_page_names_it(options, message):
    assert post("preview", {"rows": [ROW], "options": options}, piece="cards").json["problems"][0].startswith(message)


def test_limits():
    with zipfile.ZipFile(swollen := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("party.csv", bytes(MAX_REQUEST_BYTES + 1))
    for content, message in ((swollen.getvalue(), "100 MB unpacked"), (b"PK", "damaged")):
        assert message in post("unzip", zip=(io.BytesIO(content), "party.zip")).json["problems"][0]
    assert "20 MB" in post("bring-in", files=(io.BytesIO(bytes(21 * 2**20)), "p.csv")).json["problems"][0]
    assert "2,000 characters" in post("check", {"rows": [ROW] * 2001}).json["problems"][0]
    huge = (
        create_app()
        .test_client()
        .post("/api/check", data={"state": "{}"}, environ_overrides={"CONTENT_LENGTH": str(MAX_REQUEST_BYTES + 1)})
    )
    assert huge.status_code == 413 and "too large" in huge.json["problems"][0]


def test_a_second_launch_opens_the_first(address, monkeypatch):
    opened = []
    monkeypatch.setattr(click, "launch", opened.append)
    assert "already running" in run("app", "--port", address.rstrip("/").rpartition(":")[2]).stdout
    assert opened == [address]


def test_a_taken_port(monkeypatch):
    monkeypatch.setattr(launching.Server, "run", lambda server: server._socket.close())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "is taken by another program" in run("app", "--no-open", "--port", port, status=1).stderr
        monkeypatch.setattr(launching, "USUAL_PORT", port)
        moved = run("app", "--no-open")
    assert (
        f"port {port} is taken" in moved.stderr
        and "http://127.0.0.1:" in moved.stdout
        and f":{port}/" not in moved.stdout
    )


def test_a_bad_file_stops_the_launch():
    result = process("app", "--no-open", "--port", 0, "nothing.csv", timeout=60)
    assert result.returncode == 1 and result.stderr.startswith("error: nothing.csv")
