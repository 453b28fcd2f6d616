"""Giving a party its house rules, its logo or a portrait."""

from collections.abc import Sequence
from dataclasses import replace

import savecards
from savecards import Source
from savecards.app import pictures
from savecards.app.open_party import OpenParty
from savecards.app.saving import free_name
from savecards.common.errors import refusal
from savecards.common.files import decode
from savecards.common.text import first_few
from savecards.folders.layout import HOUSE_RULES


def set_rules(party: OpenParty, file: Source) -> str:
    """Under a name of their own, so that the rules which they replace stay in the folder."""
    savecards.load(rules=file)
    text, said = decode(file.data, file.name).text, f"Now using the house rules of {file.name}"
    if text != party.document.rules or not party.document.house_rules():
        name = free_name(party.folder, HOUSE_RULES, party.added)
        party.added[name] = text.encode()
        party.change(replace(party.document.with_options({"rules": name}), rules=text), said)
    return said


def set_logo(party: OpenParty, file: Source) -> str:
    pictures.check_logo(file)
    name = free_name(party.folder, f"logo{pictures.ending_of(file.name)}", party.added)
    said = f"Now using {file.name} as the logo"
    party.change(party.document.with_options({"logo": name}), said)
    party.added[name] = file.data
    return said


def set_portrait(party: OpenParty, file: Source, row_ids: Sequence[str]) -> str:
    if not party.document.rows.keys() >= set(row_ids):
        raise refusal("", "That character has been deleted meanwhile.")
    name = kept_portrait(party, file)
    said = f"Gave {first_few([party.document.who(row_id) for row_id in row_ids], 3)} a portrait"
    party.change(party.document.with_cells({row_id: {"portrait": name} for row_id in row_ids}), said)
    return said


def kept_portrait(party: OpenParty, file: Source) -> str:
    """Its name in the folder. It takes none that a row is still waiting for."""
    pictures.check_portrait(file)
    kept = pictures.portraits_in(party.folder, party.document.rows.values())
    if same := next((one.name for one in kept if one.data == file.data), None):
        return same
    awaited = [row["portrait"] for row in party.document.rows.values() if "portrait" in row]
    name = pictures.portrait_name(party.folder, file.name, [*party.added, *(one for one in awaited if "/" in one)])
    party.added[name] = file.data
    return name
