"""What 2.0.0 kept in the browser, as parties. The page sends it as it finds it, and leaves it there."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from savecards import Source
from savecards.app import choices, new_parties, pictures, stored
from savecards.app.arrivals import Arrival
from savecards.app.document import Document
from savecards.app.shelf import Shelf
from savecards.common.errors import refusal
from savecards.common.files import decode
from savecards.folders.layout import HOUSE_RULES

_NAMES = {"earlier": "Previous party", "party": "My party"}
_PORTRAIT_KEY = "portrait "


def parties_from_browser(shelf: Shelf, texts: Mapping[str, str], uploads: Mapping[str, Source]) -> Arrival:
    """Both get the options, the rules and the logo, since 2.0.0 printed both with them."""
    arrival = Arrival()
    settings: dict[str, Any] = {}
    with arrival.telling_failure():
        settings = _kept(texts, "settings")
    for key, name in _NAMES.items():
        with arrival.telling_failure():
            if kept := _kept(texts, key):
                files = _files(kept["characters"], settings, uploads, arrival, is_current=key == "party")
                arrival.party = shelf.holding(name, files) or shelf.make_of_files(name, files)
                arrival.said.append(f"What this browser kept is now the party “{name}”")
    arrival.problems = list(dict.fromkeys(arrival.problems))
    return arrival


def _kept(texts: Mapping[str, str], key: str) -> dict[str, Any]:
    if key not in texts:
        return {}
    try:
        kept: dict[str, Any] = json.loads(texts[key].encode(errors="replace"))
        rows = [] if key == "settings" else kept["characters"]
        if kept["version"] == 1 and all(isinstance(text, str) for row in rows for text in row.values()):
            return kept
    except ValueError, LookupError, TypeError, AttributeError, RecursionError:
        pass
    raise refusal("", f"What this browser kept as “savecards.{key}” can’t be read, and was left there.")


def _files(
    rows: list[dict[str, str]],
    settings: Mapping[str, Any],
    uploads: Mapping[str, Source],
    arrival: Arrival,
    is_current: bool,
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for key, upload in uploads.items():
        typed = key.removeprefix(_PORTRAIT_KEY)
        # A portrait that no row names any more goes with the current party.
        if key.startswith(_PORTRAIT_KEY) and (is_current or any(row.get("portrait") == typed for row in rows)):
            name = pictures.portrait_name(None, typed, files)
            files[name] = upload.data
            rows = [row | {"portrait": name} if row.get("portrait") == typed else row for row in rows]
    printable = [{key: text.encode(errors="replace").decode() for key, text in row.items()} for row in rows]
    columns = settings.get("columns", []) if is_current else []
    document = _with_options(new_parties.holding(printable, columns), settings.get("options", {}), arrival)
    if is_current:
        unticked = [row_id for index, row_id in enumerate(document.rows) if index in settings.get("unticked", [])]
        document = replace(document, unticked=frozenset(unticked), revealed=frozenset(columns))
    if logo := uploads.get("logo"):
        name = f"logo{pictures.ending_of(logo.name)}"
        files[name], document = logo.data, document.with_options({"logo": name})
    if rules := uploads.get("rules"):
        document = replace(document.with_options({"rules": HOUSE_RULES}), rules=decode(rules.data, rules.name).text)
    return files | stored.files_of(document)


def _with_options(document: Document, typed: Mapping[str, str], arrival: Arrival) -> Document:
    for name, option in choices.OPTIONS.items():
        texts = typed.get(name, "").split(",") if option.parts else [typed.get(name, "")]
        if set(texts) != {option.default}:
            with arrival.telling_failure():
                document = document.with_options({name: choices.kept_value(option, texts)})
    return document
