"""The app's routes: a request in, a call to the shelf or a party, and an answer out."""

import io
import json
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

from flask import Flask, Response, abort, current_app, jsonify, request, send_file, send_from_directory
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

import savecards
from savecards import Source, UserError
from savecards.app import arrivals, choices, edits, migration, new_parties, stored, views
from savecards.app.attachments import set_logo, set_portrait, set_rules
from savecards.app.guards import fingerprint, guard
from savecards.app.open_party import OpenParty
from savecards.app.printing import Printer
from savecards.app.saving import DiskError, save
from savecards.app.shelf import NoSuchPartyError, Shelf
from savecards.app.wording import in_plain_words
from savecards.common.files import BUNDLED, MAX_FILE_BYTES, STARTERS, read
from savecards.folders.layout import PRINTED
from savecards.folders.zips import MAX_FILES, MAX_UNPACKED_BYTES, zipped
from savecards.printing import record

MAX_REQUEST_BYTES = MAX_UNPACKED_BYTES
_FEWEST_PIXELS, _MOST_PIXELS = 800, 1600  # across a preview
_MOST_WARNINGS = 8
# Windows' registry may say otherwise, and the browser then refuses the file.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}

Answer = dict[str, Any]


def create_app(shelf: Shelf, key: str, host: str = "127.0.0.1") -> Flask:
    for ending, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, ending)
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_FILE_BYTES, MAX_FORM_PARTS=MAX_FILES
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions.update(shelf=shelf, fingerprint=fingerprint(key))
    guard(app, host, key)
    app.get("/")(page)
    app.get("/fonts/<name>")(font)
    app.get("/house.toml")(house_rules_starter)
    app.get("/api/hello")(hello)
    app.get("/api/choices")(choices.for_the_page)
    app.get("/api/parties")(parties)
    app.post("/api/parties")(make)
    app.post("/api/from-browser")(from_browser)
    for route in (review, preview, player_page, export):
        app.get(f"/api/parties/<party_id>/{route.__name__.replace('_', '-')}")(route)
    for action in (sync, rename, copy, delete, restore, bring_in, upload, download):
        app.post(f"/api/parties/<party_id>/{action.__name__.replace('_', '-')}")(action)
    app.register_error_handler(UserError, _bad_input)
    app.register_error_handler(HTTPException, _refused)
    return app


@contextmanager
def _shelf() -> Iterator[Shelf]:
    shelf: Shelf = current_app.extensions["shelf"]
    with shelf.lock:
        yield shelf


@contextmanager
def _party(party_id: str) -> Iterator[OpenParty]:
    with _shelf() as shelf:
        yield shelf.open(party_id)


@contextmanager
def _from_the_page() -> Iterator[None]:
    try:
        yield
    except LookupError, TypeError, AttributeError:
        abort(400, "The page sent something that savecards can’t read. Reload it.")


def page() -> Response:
    return current_app.send_static_file("index.html")


def font(name: str) -> Response:
    return send_from_directory(BUNDLED / "fonts", name)


def house_rules_starter() -> Response:
    return send_file(STARTERS / "house.toml", as_attachment=True)


def hello() -> Answer:
    return {"app": "savecards", "version": savecards.__version__, "folder": current_app.extensions["fingerprint"]}


def parties() -> Answer:
    with _shelf() as shelf:
        return views.of_shelf(shelf)


def make() -> Answer:
    """With `ifNone`, only on an empty shelf, so that two tabs make one sample."""
    game = request.form.get("game", "")
    if game not in choices.GAMES:
        abort(404, "There is no such game.")
    is_a_sample = "sample" in request.form
    document = new_parties.sample(game) if is_a_sample else new_parties.empty(game)
    options = choices.likely_options(list(request.accept_languages.values()))
    name = f"{choices.GAMES[game]} sample".replace("/", "") if is_a_sample else request.form.get("name", "")
    with _shelf() as shelf:
        existing = next(iter(shelf.parties()), None) if "ifNone" in request.form else None
        return {"party": existing or shelf.make(name, document.with_options(options))}


def from_browser() -> Answer:
    keyed = zip(request.form.getlist("keys"), request.files.getlist("files"), strict=False)
    uploads = {key: Source(file.filename or key, file.read()) for key, file in keyed}
    with _shelf() as shelf, _from_the_page():
        return _about(migration.parties_from_browser(shelf, request.form, uploads))


def sync(party_id: str) -> Answer:
    """Makes the page's edits, and gives the party back unless the page has it as it is."""
    with _from_the_page():
        asked = request.get_json()
        given = [edit | {"id": str(edit["id"])} for edit in asked["edits"]]
    with _shelf() as shelf:
        party = shelf.open(party_id)
        outcome = edits.apply(party, given)
        view = None if asked.get("revision") == party.revision else views.of_party(party)
        return {"shelf": views.of_shelf(shelf), "party": view, **vars(outcome)}


def rename(party_id: str) -> Answer:
    with _shelf() as shelf:
        shelf.rename(party_id, request.form.get("name", ""))
    return {"party": party_id}


def copy(party_id: str) -> Answer:
    with _shelf() as shelf:
        return {"party": shelf.copy(party_id)}


def delete(party_id: str) -> Answer:
    with _shelf() as shelf:
        shelf.delete(party_id)
    return {}


def restore(party_id: str) -> Answer:
    with _shelf() as shelf:
        shelf.restore(party_id)
    return {"party": party_id}


def bring_in(party_id: str) -> Answer:
    level = request.form.get("level", "").strip()
    reading = {
        "each": bool(request.form.get("each")),
        "level": choices.whole_number("level", level) if level else None,
        "encoding": request.form.get("encoding", "").strip() or None,
    }
    with _shelf() as shelf:
        return _about(arrivals.bring_in(shelf, party_id, _uploads(), reading, "asNewParty" in request.form))


def upload(party_id: str) -> Answer:
    file, kind = read(_uploads()[0]), request.form.get("kind")
    with _party(party_id) as party, party.changing():
        if kind == "portrait":
            return {"said": [set_portrait(party, file, [request.form.get("row", "")])]}
        return {"said": [set_logo(party, file) if kind == "logo" else set_rules(party, file)]}


def _uploads() -> list[Source]:
    files = [Source(file.filename or "file", file.read()) for file in request.files.getlist("files")]
    return files or abort(400, "No file came.")


def _about(arrival: arrivals.Arrival) -> Answer:
    updates = [one._asdict() | {"changes": [change._asdict() for change in one.changes]} for one in arrival.updates]
    return vars(arrival) | {"updates": updates}


def _printer(party_id: str) -> Printer:
    with _party(party_id) as party:
        return Printer(party)


def review(party_id: str) -> Answer:
    return views.of_rows(_printer(party_id))


def preview(party_id: str) -> Answer:
    width = min(max(request.args.get("width", 0, type=int), _FEWEST_PIXELS), _MOST_PIXELS)
    piece, page = request.args.get("piece", ""), request.args.get("page", 0, type=int)
    return _printer(party_id).preview(piece, page, width, request.args.get("mayBePartial") == "true")


def player_page(party_id: str) -> Response:
    page = _printer(party_id).player_page(request.args.get("page", 0, type=int))
    return Response(page.content, mimetype="text/html") if page else abort(404, "There is no character yet.")


def download(party_id: str) -> Response:
    file = _printer(party_id).download(
        request.form.get("piece", ""), "asPdf" in request.form, "outdated" in request.form
    )
    warnings = file.warnings
    if file.cards:
        try:
            with _party(party_id) as party:
                save(party.folder, {PRINTED: record.as_bytes(Printer(party).printed() | file.cards)})
                party.announce()
        except UserError as error:
            warnings = [f"These cards could not be marked as printed. {error}", *warnings]
    return _as_a_file(file.name, file.data, warnings)


def export(party_id: str) -> Response:
    with _party(party_id) as party:
        return _as_a_file(f"{party.folder.name}.zip", zipped(stored.files_in(party.folder)), [])


def _as_a_file(name: str, data: bytes, warnings: list[str]) -> Response:
    """The page takes the name from our own header, which holds any script."""
    response = send_file(io.BytesIO(data), as_attachment=True, download_name=name)
    more = len(warnings) - _MOST_WARNINGS
    shown = [*warnings[:_MOST_WARNINGS], f"And {more:,} more like these."] if more > 0 else warnings
    response.headers["About-File"] = quote(json.dumps({"name": name, "warnings": shown}))
    return response


def _bad_input(error: UserError) -> tuple[Response, int]:
    status = 507 if isinstance(error, DiskError) else 404 if isinstance(error, NoSuchPartyError) else 422
    return jsonify(problems=[in_plain_words(problem) for problem in error.problems]), status


def _refused(error: HTTPException) -> tuple[Response, int]:
    message = error.description
    if isinstance(error, RequestEntityTooLarge):
        message = f"That is too large. A file may be {MAX_FILE_BYTES >> 20} MB, and all {MAX_REQUEST_BYTES >> 20} MB."
    return jsonify(problems=[message]), error.code or 500
