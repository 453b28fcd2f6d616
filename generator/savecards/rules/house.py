"""Checking a house-rules file and laying it over the built-in tables."""

import copy
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from savecards.common.errors import Problem, UserError, closest, did_you_mean, refusal
from savecards.common.files import parsed_toml
from savecards.common.icons import icon_letters
from savecards.common.text import fold, listing, quote
from savecards.rules.book import BOOKS, TABLES, BookSave
from savecards.rules.house_values import (
    MistakeError,
    as_choice,
    as_list,
    as_number,
    as_switch,
    as_table,
    as_words,
    check_keys,
)
from savecards.rules.migration import OLD_DC_KEYS, OLD_DC_RANGES, old_dc_bands
from savecards.rules.targets import ALL_SAVES
from savecards.rules.variant import LUCK_DIE, SHARED_RANGES, Success, Table, Variant
from savecards.rules.variants.dcc import TABLED_DCS

MAX_DICE = 6
MAX_LETTERS = 20_000


def overlay(builtin: Table, text: str, place: str, variants: Mapping[str, type[Variant]]) -> Table:
    if len(text) > MAX_LETTERS:
        raise refusal(place, f"is over the limit of {MAX_LETTERS:,} letters for house rules.")
    house = parsed_toml(text, place)
    tables = {name: copy.deepcopy(table) for name, table in builtin.items()}
    mistakes = _Mistakes(text, place)
    for name, changes in house.items():
        with mistakes.at(name):
            if name not in variants:
                sections = listing((f"[{variant}]" for variant in variants), "or")
                raise MistakeError(f"rules go under {sections}.{did_you_mean(name, variants)}")
            _Overlay(variants[name], tables[name], mistakes).apply(as_table(changes))
    if mistakes.found:
        raise UserError(*sorted(mistakes.found, key=lambda problem: (len(problem.place), problem.place)))
    return tables


class _Mistakes:
    def __init__(self, text: str, place: str) -> None:
        self.text, self.place = text, place
        self.found: list[Problem] = []

    @contextmanager
    def at(self, *keys: str) -> Iterator[None]:
        try:
            yield
        except MistakeError as mistake:
            self.found.append(Problem(f"{self.place}, line {self._line(keys)}", f"{'.'.join(keys)}: {mistake}"))

    def _line(self, keys: tuple[str, ...]) -> int:
        # tomllib keeps no positions, so look for each key after the one before it.
        code = re.sub(r"#.*", "", self.text)
        position = 0
        for key in keys:
            if match := re.compile(rf"""\b{re.escape(key)}["']?\s*[=.\]]""").search(code, position):
                position = match.start()
        return code.count("\n", 0, position) + 1


class _Overlay:
    """Applies one variant's changes to its table."""

    def __init__(self, variant: type[Variant], table: Table, mistakes: _Mistakes) -> None:
        self.variant, self.table, self.mistakes = variant, table, mistakes
        # In the order of use: a class may name a new progression, and an augur a new hazard.
        self.entry_readers: dict[str, Callable[[str, Any], None]] = {
            "hazards": self._hazard,
            "progressions": self._progression,
            "classes": self._class,
            "classes_by_game": self._class_by_game,
            "saves_as": self._saves_as,
            "top_levels": self._top_level,
            "modifiers": self._modifier,
            "augurs": self._augur,
            "calls": self._call,
            "luck": self._luck,
            "class_icons": self._class_icon,
            "names": self._printed_name,
        }

    def apply(self, changes: Table) -> None:
        if "dc_bands" not in self.table:
            self._apply(changes)
            return
        usual_dice = self.table["dice"]
        self._apply({key: value for key, value in changes.items() if key not in OLD_DC_KEYS})
        self._keep_old_dc_table(changes, has_own_dice=self.table["dice"] != usual_dice)

    def _apply(self, changes: Table) -> None:
        settings = [key for key in self.table if key not in self.entry_readers]
        order = [
            "remove_hazards",
            "remove_classes",
            "remove_calls",
            *settings,
            *(key for key in self.entry_readers if key in self.table),
        ]
        for key in sorted(changes, key=lambda key: order.index(key) if key in order else -1):
            with self.mistakes.at(self.variant.name, key):
                check_keys([key], order)
                if key.startswith("remove_"):
                    self._remove(key.removeprefix("remove_"), changes[key])
                elif key in settings:
                    self.table[key] = self._setting(key, changes[key])
                else:
                    self._entries(key, as_table(changes[key]))
        with self.mistakes.at(self.variant.name, "remove_hazards"):
            if not self.table["hazards"]:
                raise MistakeError("at least one hazard must remain.")

    def _keep_old_dc_table(self, changes: Table, has_own_dice: bool) -> None:
        old = {}
        for key in (key for key in changes if key in OLD_DC_KEYS):
            with self.mistakes.at(self.variant.name, key):
                if "dc_bands" in changes:
                    raise MistakeError("dc_bands takes its place, so give only one of the two.")
                old[key] = self._setting(key, changes[key])
        if "dc_bands" not in changes and (old or has_own_dice) and not self.mistakes.found:
            self.table["dc_bands"] = old_dc_bands(self.table, old)

    def _setting(self, key: str, value: Any) -> Any:
        if key == "average_score" and value is False and "book" in self.table:
            return False
        if allowed := {**SHARED_RANGES, **OLD_DC_RANGES, **self.variant.setting_ranges}.get(key):
            return as_number(value, allowed[0], allowed[-1])
        if key == "book":
            return as_choice(value, BOOKS)
        if key == "dc_bands":
            return self._dc_bands(as_table(value))
        if key == "dice":
            most = MAX_DICE if len(self.table["dice"]) > 1 else 1
            return sorted({as_number(sides, 2, 100) for sides in as_list(value, 1, most)})
        if key == "other_augurs":
            return self.table[key] + [as_words(name, 40) for name in as_list(value)]
        if key == "rolled_augurs":
            return [as_words(name, 40) for name in as_list(value)]
        return as_switch(value)

    def _dc_bands(self, bands: Table) -> Table:
        dcs, dice = [str(dc) for dc in TABLED_DCS], self.table["dice"]
        if not bands or not bands.keys() <= set(dcs):
            raise MistakeError(f"expected each band's lowest DC, up to {dcs[-1]}, and its die: {{ 1 = 20, 16 = 24 }}.")
        for die in bands.values():
            if as_number(die, 2, 100) not in dice:
                raise MistakeError(f"a d{die} is not among the dice, which are {listing(map(str, dice))}.")
        return bands

    def _remove(self, key: str, names: Any) -> None:
        by_game = self.table.get("classes_by_game", {}) if key == "classes" else {}
        known = [*self.table[key], *by_game]
        for name in as_list(names):
            if not known:
                raise MistakeError(f"there are no {key} to remove.")
            name = as_choice(name, known)
            self.table[key].pop(name, None)
            by_game.pop(name, None)

    def _entries(self, key: str, entries: Table) -> None:
        for name, value in entries.items():
            with self.mistakes.at(self.variant.name, key, name):
                if not fold(name):
                    raise MistakeError("a name needs a letter or a digit.")
                existing = {fold(known): known for known in self.table[key]}
                self.entry_readers[key](existing.get(fold(name), as_words(name, 40)), value)

    def _hazard(self, name: str, value: Any) -> None:
        hazards = self.table["hazards"]
        book_key = ["book"] if "book" in self.table else []
        check_keys(as_table(value), ["save", "success", "covers", "ways", "icon", *book_key])
        if name not in hazards:
            if fold(name) in map(fold, [ALL_SAVES, *self.variant.saves, *self.variant.saves.values()]):
                raise MistakeError("a hazard can't share its name with a save: a bonus would fit both.")
            if "covers" not in value and (match := closest(name, hazards, 0.8)):
                raise MistakeError(f'no such hazard. Did you mean "{match}"? For a new one, also give `covers`.')
            if "save" not in value:
                raise MistakeError(f'a new hazard needs a save, such as save = ["{next(iter(self.variant.saves))}"].')
        entry = hazards.get(name, {}) | value
        entry["save"] = self._saves(entry["save"], least=1)
        if "success" in value:
            entry["success"] = as_choice(value["success"], [success.value for success in Success])
        if "book" in value:
            entry["book"] = as_choice(value["book"], [save.value for save in BookSave])
        if "covers" in value:
            entry["covers"] = as_words(value["covers"], 80)
        if "icon" in value:
            entry["icon"] = _as_icon(value["icon"])
        if "ways" in value:
            entry["ways"] = {self._save(save): as_words(way, 12) for save, way in as_table(value["ways"]).items()}
            if unused := entry["ways"].keys() - entry["save"]:
                raise MistakeError(f"ways names {listing(sorted(unused))}, which is not one of its saves.")
        hazards[name] = entry

    def _class(self, name: str, value: Any) -> None:
        classes = self.table["classes"]
        if "progressions" not in self.table:
            classes[name.lower()] = self._saves(value)
            return
        entry = classes.get(name, {}) | {
            self._save(save): as_choice(progression, self.table["progressions"])
            for save, progression in as_table(value).items()
        }
        if missing := [save for save in self.variant.saves if save not in entry]:
            raise MistakeError(f"a new class also needs {listing(missing)}.{did_you_mean(name, classes)}")
        classes[name.lower()] = entry

    def _class_by_game(self, name: str, value: Any) -> None:
        games = {as_words(game, 40): self._saves(saves) for game, saves in as_table(value).items()}
        if not games:
            raise MistakeError("expected the primaries of at least one game.")
        self.table["classes_by_game"][name.lower()] = games
        self.table["classes"].pop(name.lower(), None)

    def _saves_as(self, name: str, value: Any) -> None:
        self.table["saves_as"][self._class_name(name)] = as_choice(value, TABLES)

    def _top_level(self, name: str, value: Any) -> None:
        self.table["top_levels"][self._class_name(name)] = as_number(value, 1, self.variant.top_level)

    def _class_name(self, name: str) -> str:
        return as_choice(name, [*self.table["classes"], *self.table["classes_by_game"]])

    def _progression(self, name: str, value: Any) -> None:
        levels = self.variant.top_level + 1
        bonuses = [as_number(bonus, 0, 20) for bonus in as_list(value, levels, levels)]
        if bonuses[0]:
            raise MistakeError("the first number is for level 0, which has no class, so it must be 0.")
        self.table["progressions"][name] = bonuses

    def _modifier(self, name: str, value: Any) -> None:
        score = as_choice(name, [str(score) for score in self.variant.score_range])
        self.table["modifiers"][score] = as_number(value, -10, 10)

    def _augur(self, name: str, value: Any) -> None:
        check_keys(as_table(value), ("save", "hazard", "footnote"))
        value = self.table["augurs"].get(name, {}) | value
        self.table["augurs"][name] = {
            "save": self._saves(value.get("save", [])),
            "hazard": as_choice(value["hazard"], self.table["hazards"]) if value.get("hazard") else "",
            "footnote": as_words(value.get("footnote", ""), 40),
        }

    def _call(self, name: str, value: Any) -> None:
        check_keys(as_table(value), ("hazard", "unless", "by_effect"))
        entry = self.table["calls"].get(name, {}) | value
        hazards = self.table["hazards"]
        if "hazard" not in entry:
            raise MistakeError(f'a new call needs a hazard, such as hazard = "{next(iter(hazards))}".')
        if "hazard" in value:
            entry["hazard"] = as_choice(value["hazard"], hazards)
        if "unless" in value:
            cases = as_table(value["unless"]).items()
            entry["unless"] = {as_choice(hazard, hazards): as_words(case, 40) for hazard, case in cases}
        entry.pop("ours", None)
        entry["by_effect"] = as_switch(entry.get("by_effect", False))
        self.table["calls"][name] = entry

    def _luck(self, name: str, value: Any) -> None:
        worth = as_choice(value, [LUCK_DIE]) if isinstance(value, str) else as_number(value, 0, 10)
        self.table["luck"][as_choice(name, self.table["classes"])] = worth

    def _class_icon(self, name: str, value: Any) -> None:
        self.table["class_icons"][name.lower()] = _as_icon(value)

    def _printed_name(self, name: str, value: Any) -> None:
        table = self.table
        known = [*table["hazards"], *table["classes"], *table.get("classes_by_game", ())]
        name, printed = as_choice(name, known), as_words(value, 40)
        if not fold(printed):
            raise MistakeError("a name needs a letter or a digit.")
        others = [ALL_SAVES, *self.variant.saves, *self.variant.saves.values(), *known, *table["names"].values()]
        if fold(printed) != fold(name) and fold(printed) in map(fold, others):
            raise MistakeError(f"{quote(printed)} already names something else, so a party file could mean either.")
        table["names"][name] = printed

    def _save(self, value: Any) -> str:
        keys = {name: key for key, name in self.variant.saves.items()}
        return keys.get(str(value).title()) or as_choice(value, self.variant.saves)

    def _saves(self, value: Any, least: int = 0) -> list[str]:
        return list(dict.fromkeys(map(self._save, as_list([value] if isinstance(value, str) else value, least, 3))))


def _as_icon(value: Any) -> str:
    name = as_words(value, 40)
    if name not in icon_letters():
        hint = did_you_mean(name, icon_letters()) or " The manual's page on house rules says where they are listed."
        raise MistakeError(f"there is no icon called {quote(name)}.{hint}")
    return name
