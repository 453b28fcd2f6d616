"""Foundry VTT actors of the DCC and Old-School Essentials systems."""

import re
from collections.abc import Iterator

from savecards.party.readers.purple_sorcerer import GAME as DCC_GAME
from savecards.party.readers.tree import Mapping
from savecards.party.records import Cell, Record, Report, size_augur
from savecards.rules.character import Character
from savecards.rules.ruleset import builtin_dcc
from savecards.text import quote

_OSE_SCORES = ("str", "int", "wis", "dex", "con", "cha")
_OSE_PATHS = {
    "name": "name",
    "class": "system.details.class",
    "level": "system.details.level",
    "hp": "system.hp.max",
    **{score: f"system.scores.{score}.value" for score in _OSE_SCORES},
}
_DCC_ABILITIES = {"str": "str", "agi": "agl", "sta": "sta", "per": "per", "int": "int", "luck": "lck"}
_DCC_PATHS = {
    "name": "name",
    "class": "system.class.className",
    "level": "system.details.level.value",
    "occupation": "system.details.occupation.value",
    "augur": "system.details.birthAugur",
    "hp": "system.attributes.hp.max",
    "ac": "system.attributes.ac.value",
    **{field: f"system.abilities.{key}.value" for field, key in _DCC_ABILITIES.items()},
}
_DCC_SAVES = {"ref": ("ref", "agi"), "fort": ("frt", "sta"), "will": ("wil", "per")}
_AUGUR_SIZE = "system.details.birthAugurLuckMod"
_ADD_MODES = ("2", "add")


class _UnreadableError(Exception):
    def __init__(self, line: int, message: str) -> None:
        self.line, self.message = line, message


def is_actor(entry: Mapping) -> bool:
    return isinstance(entry.get("system"), Mapping) and "type" in entry


def read_actor(actor: Mapping, source: str, report: Report) -> Iterator[Record]:
    try:
        yield _dcc(actor, source) if actor.find("system.saves.frt")[0] else _ose(actor, source)
    except _UnreadableError as error:
        report.problem(f"{source}, line {error.line}", f"{quote(actor.text('name'))} {error.message}")


def _record(actor: Mapping, paths: dict[str, str], source: str, game: str) -> Record:
    cells = {field: Cell(actor.text(path), f"line {actor.find(path)[1]}") for field, path in paths.items()}
    return Record(source, f"line {actor.line}", cells, game=game)


def _ose(actor: Mapping, source: str) -> Record:
    if actor.text("type") != "character" or actor.find("system.scores")[0] is None:
        message = f"is of type {quote(actor.text('type'))}: expected a DCC or Old-School Essentials player character."
        raise _UnreadableError(actor.line, message)
    record = _record(actor, _OSE_PATHS, source, "Old-School Essentials")
    if all(record.cells[score].text in ("", "0") for score in _OSE_SCORES):
        raise _UnreadableError(actor.find("system.scores")[1], "is a blank actor: its ability scores are all 0.")
    for _, change in _changes(actor, r"system\.scores\."):
        raise _UnreadableError(change.line, f"has an effect on {change.text('key')}: turn it off and set the score.")
    return record


def _dcc(actor: Mapping, source: str) -> Record:
    record = _record(actor, _DCC_PATHS, source, DCC_GAME)
    cells = record.cells
    if cells["class"].text in ("Generic", "Zero", "Zero-Level"):
        del cells["class"]
    if cells["augur"].text and actor.text(_AUGUR_SIZE):
        size_augur(record, lambda: f"{_number(actor, _AUGUR_SIZE):+d}")
    added = _effects(actor)

    def current(path: str) -> int:
        return _number(actor, path) + added.get(path, 0)

    for field in _DCC_ABILITIES:
        if _DCC_PATHS[field] in added:
            cells[field] = cells[field]._replace(text=str(current(_DCC_PATHS[field])))
    # Foundry works each save out on loading, so the stored value may be stale.
    computed = actor.text("system.config.computeSavingThrows") != "false" and actor.text("type") != "NPC"
    for field, (key, ability) in _DCC_SAVES.items():
        save = f"system.saves.{key}"
        if not computed:
            total = current(f"{save}.value")
        elif actor.text(f"{save}.override"):
            total = _number(actor, f"{save}.override")
        else:
            modifier = _modifier(actor, _DCC_PATHS[ability], current(_DCC_PATHS[ability]))
            total = modifier + current(f"{save}.classBonus") + current(f"{save}.otherBonus")
        cells[field] = Cell(str(total), f"line {actor.find(save)[1]}")
    return record


def _modifier(actor: Mapping, path: str, score: int) -> int:
    """Foundry's modifier, which house rules do not change."""
    rules = builtin_dcc()
    if not actor.text(path) or score not in rules.score_range:
        raise _UnreadableError(actor.find(path)[1], f"has {path} {quote(actor.text(path))}: expected 0 to 24.")
    return rules.modifiers[score]


def _number(node: Mapping, path: str) -> int:
    text = node.text(path).replace(" ", "").replace("−", "-")
    if not re.fullmatch(r"([+-]?\d{1,4})?(\.0)?", text) or text == ".0":
        raise _UnreadableError(node.find(path)[1], f"has {path} {quote(text)}: expected a whole number.")
    return int(text.removesuffix(".0") or 0)


def _changes(actor: Mapping, keys: str) -> Iterator[tuple[Mapping, Mapping]]:
    """The enabled Active Effects' changes to the matching keys: the actor's own, and its equipped items'."""
    # Older versions copy an item's effects to the actor.
    copied = {effect.text("origin").rpartition(".")[2] for effect in actor.mappings("effects")} - {""}
    items = [
        item
        for item in actor.mappings("items")
        if item.text("system.equipped") != "false" and item.text("_id") not in copied
    ]
    carried = [effect for item in items for effect in item.mappings("effects") if effect.text("transfer") != "false"]
    for effect in actor.mappings("effects") + carried:
        if effect.text("disabled") != "true":
            for change in effect.mappings("changes") or effect.mappings("system.changes"):
                if re.match(keys, change.text("key")):
                    yield effect, change


def _class_bonus_holds(actor: Mapping, key: str, augur: int) -> bool:
    """An actor from before the augur became an effect has it in classBonus too. It counts once."""
    short_name = key.split(".")[2]
    save = next((field.upper() for field, (name, _) in _DCC_SAVES.items() if name == short_name), "")
    character = Character("dcc", class_name=actor.text(_DCC_PATHS["class"]).lower())
    level = max(0, _number(actor, _DCC_PATHS["level"]))
    by_table = builtin_dcc().level_bonus(character, save, level) if save else None
    return by_table is not None and _number(actor, f"system.saves.{short_name}.classBonus") == by_table + augur


def _effects(actor: Mapping) -> dict[str, int]:
    """What Active Effects add to each path that a save depends on."""
    added: dict[str, int] = {}
    for effect, change in _changes(actor, r"system\.(saves\.|abilities\.(agl|sta|per)\.(?!max))"):
        key, value = change.text("key"), change.text("value")
        reference = value.removeprefix("+").removeprefix("@")
        summable = re.search(r"(saves\.(ref|frt|wil)\.(otherBonus|classBonus)|abilities\.\w+\.value)$", key)
        adds = (change.text("mode") or change.text("type")) in _ADD_MODES
        if summable and adds and re.fullmatch(r"[+-]?\d{1,4}", value):
            amount = int(value)
        elif summable and adds and "@" in value and actor.text(reference):
            amount = _number(actor, reference)
            if reference == _AUGUR_SIZE and _class_bonus_holds(actor, key, amount):
                continue
        else:
            name = quote(effect.text("name") or effect.text("label"))
            raise _UnreadableError(
                change.line,
                f"has an effect, {name}, that can't be worked out: it changes {key} by {quote(value)}. "
                "Make it add a plain number to the save's otherBonus, or turn it off.",
            )
        added[key] = added.get(key, 0) + amount
    return added
