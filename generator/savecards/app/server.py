"""The app's routes: a request in, a call to the library, and an answer out."""

import base64
import io
import json
import mimetypes
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Flask, Response, abort, current_app, jsonify, request, send_file, send_from_directory
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

import savecards
from savecards.app import answers, choices
from savecards.app.asked import MAX_REQUEST_BYTES, Asked, check_row_count, upload, uploads
from savecards.app.guards import guard
from savecards.app.wording import in_plain_words
from savecards.common.files import BUNDLED, MAX_FILE_BYTES, STARTERS
from savecards.drafting import Draft, Imported, import_rows
from savecards.printing.options import Piece

_SAMPLES = Path(__file__).with_name("samples")
_FEWEST_PIXELS, _MOST_PIXELS = 800, 1600  # across a preview
_ONE_SIDED_BACKS = ("none", "fold")
_ANYONE = {"ref": "0", "fort": "0", "will": "0"}

Answer = dict[str, Any]


def create_app(host: str = "127.0.0.1", opening: Answer | None = None) -> Flask:
    """`opening` is what was read from the command's files. The first page to ask gets it."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and modules then don't load
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_FILE_BYTES, MAX_FORM_PARTS=3000)
    app.extensions["opening"] = opening or {}
    guard(app, host)
    app.get("/")(page)
    app.get("/fonts/<name>")(font)
    app.get("/house.toml")(house_rules_starter)
    app.get("/api/hello")(hello)
    app.get("/api/choices")(offered)
    app.get("/api/sample/<variant>")(sample)
    for route in (take_opening, unzip, bring_in, check, check_upload, preview, download, save):
        app.post(f"/api/{route.__name__.replace('_', '-')}")(route)
    app.register_error_handler(savecards.UserError, _bad_input)
    app.register_error_handler(HTTPException, _refused)
    return app


def page() -> Response:
    return current_app.send_static_file("index.html")


def font(name: str) -> Response:
    return send_from_directory(BUNDLED / "fonts", name)


def house_rules_starter() -> Response:
    return send_file(STARTERS / "house.toml", as_attachment=True)


def hello() -> Answer:
    return {"app": "savecards", "version": savecards.__version__}


def offered() -> Answer:
    return choices.for_the_page(list(request.accept_languages.values()))


def sample(variant: str) -> Answer:
    if variant not in choices.SAMPLES:
        abort(404, "There is no such sample.")
    return {"rows": json.loads((_SAMPLES / f"{variant}.json").read_bytes())["characters"]}


def take_opening() -> Answer:
    opening: Answer = current_app.extensions.pop("opening", {})
    return opening


def unzip() -> Answer:
    files = answers.unzipped(upload("zip") or abort(400, "No file came."))
    return {"files": [(file.name, base64.b64encode(file.data).decode()) for file in files]}


def bring_in() -> Answer:
    asked = Asked.of_request()
    files = uploads("files") or abort(400, "No file came.")
    found = import_rows(
        files, upload("rules"), bool(asked.value("each")), asked.value("level"), asked.value("encoding"), asked.lang
    )
    return about_import(found)


def about_import(found: Imported) -> Answer:
    check_row_count(len(found.rows))
    return {
        "rows": found.rows,
        "account": [*map(in_plain_words, found.account), *map(in_plain_words, found.notes)],
        "problems": [in_plain_words(problem) for problem in found.problems],
    }


def check() -> Answer:
    asked = Asked.of_request()
    reviews = zip(asked.rows, asked.draft().rows, strict=True)
    return {"rows": [answers.about_row(row, review, asked) for row, review in reviews]}


def check_upload() -> Answer:
    """A bad picture or rules file is refused as it is chosen, and so never holds up printing."""
    savecards.load(rules=upload("rules"))
    if logo := upload("logo"):
        savecards.render(Draft([_ANYONE]).party(), "cards", logo=logo)
    if portrait := upload("portrait"):
        party = Draft([_ANYONE | {"portrait": "picture"}]).party()
        try:
            savecards.render(party, "cards", portraits=[portrait._replace(name="picture")])
        except savecards.UserError as error:
            raise savecards.UserError(error.problems[0]._replace(place=portrait.name)) from None
    return {}


def preview() -> Answer:
    asked = Asked.of_request()
    draft = asked.draft()
    rendered = _rendered(asked, draft, format="pdf")
    if rendered is None:
        return {"pages": 0, "leftOut": answers.left_out(asked, draft)}
    name = next(iter(rendered.files))
    width = min(max(request.form.get("width", 0, type=int), _FEWEST_PIXELS), _MOST_PIXELS)
    shown = rendered.preview(name, request.form.get("page", 0, type=int), width)
    return {
        "image": f"data:image/png;base64,{base64.b64encode(shown.png).decode()}",
        "page": shown.page,
        "pages": shown.pages,
        "advice": f"{rendered.advice[name]} {answers.ACTUAL_SIZE}",
        "leftOut": _left_out(asked, draft),
        "warnings": [in_plain_words(warning) for warning in rendered.warnings],
    }


def download() -> Response:
    asked = Asked.of_request()
    draft = asked.draft()
    rendered = _rendered(asked, draft) or abort(422, "There is no character to print yet.")
    response = _as_a_file(answers.printed(request.form["piece"], rendered))
    response.headers["Left-Out"] = quote(_left_out(asked, draft))
    return response


def save() -> Response:
    return _as_a_file(answers.saved_party(Asked.of_request()))


def _left_out(asked: Asked, draft: Draft) -> str:
    has_no_characters = request.form.get("piece") in (Piece.REFERENCE, Piece.CALIBRATE)
    return "" if has_no_characters else answers.left_out(asked, draft)


def _rendered(asked: Asked, draft: Draft, **fixed: str) -> savecards.Rendered | None:
    """None where the piece needs a character and has none."""
    piece = request.form.get("piece", "")
    party = draft.party(set(range(len(asked.rows))) - asked.unticked)
    options: dict[str, Any] = asked.printing_options() | fixed
    is_only_blanks = piece == Piece.CARDS and options.get("blank")
    if not party.characters and piece in (Piece.KIT, Piece.CARDS, Piece.PARTY, Piece.TENTS) and not is_only_blanks:
        return None
    if piece == Piece.CALIBRATE and options.get("backs") in _ONE_SIDED_BACKS:
        del options["backs"]
    return savecards.render(party, piece, logo=upload("logo"), portraits=asked.portraits(), **options)


def _as_a_file(file: answers.Download) -> Response:
    return send_file(io.BytesIO(file.data), as_attachment=True, download_name=file.name)


def _bad_input(error: savecards.UserError) -> tuple[Response, int]:
    return jsonify(problems=[in_plain_words(problem) for problem in error.problems]), 422


def _refused(error: HTTPException) -> tuple[Response, int]:
    message = error.description
    if isinstance(error, RequestEntityTooLarge):
        message = f"That is too large. A file may be up to {MAX_FILE_BYTES >> 20} MB."
    return jsonify(problems=[message]), error.code or 500
