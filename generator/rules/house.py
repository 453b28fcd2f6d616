"""Checking a house-rules file and laying it over the built-in tables."""

import copy
import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from generator.errors import Problem, UserError, closest, did_you_mean, refusal
from generator.rules.character import ALL_SAVES
from generator.rules.variant import Table, Variant
from generator.text import clean, fold, listing, quote

SUCCESSES = ("half", "half, round down", "negates", "partial", "special", "")
MAX_ENTRIES = 60
MAX_DICE = 6
MAX_LETTERS = 20_000
_RANGES = {
    "name_level": (0, 36),
    "levels_per_step": (1, 36),
    "primary_multiplier": (1, 5),
    "base": (0, 50),
    "dc_save_modifier": (-10, 20),
    "dc_smallest_die": (2, 100),
}


class _MistakeError(Exception):
    pass


def overlay(builtin: Table, text: str, place: str, variants: Mapping[str, type[Variant]]) -> Table:
    if len(text) > MAX_LETTERS:
        raise refusal(place, f"is over the limit of {MAX_LETTERS:,} letters for house rules.")
    try:
        house = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise refusal(place, f"is not valid TOML: {error}.") from None
    except (RecursionError, ValueError):
        raise refusal(place, "is not valid TOML: a value is too long or nested too deeply.") from None
    tables = copy.deepcopy(builtin)
    mistakes = _Mistakes(text, place)
    for name, changes in house.items():
        with mistakes.at(name):
            if name not in variants:
                sections = listing((f"[{variant}]" for variant in variants), "or")
                raise _MistakeError(f"rules go under {sections}.{did_you_mean(name, variants)}")
            _Overlay(variants[name], tables[name], mistakes).apply(_table(changes))
    if mistakes.found:
        raise UserError(*mistakes.found)
    return tables


class _Mistakes:
    def __init__(self, text: str, place: str) -> None:
        self.text, self.place = text, place
        self.found: list[Problem] = []

    @contextmanager
    def at(self, *keys: str) -> Iterator[None]:
        try:
            yield
        except _MistakeError as mistake:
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
            "modifiers": self._modifier,
            "augurs": self._augur,
        }

    def apply(self, changes: Table) -> None:
        settings = [key for key in self.table if key not in self.entry_readers]
        order = [
            "remove_hazards",
            "remove_classes",
            *settings,
            *(key for key in self.entry_readers if key in self.table),
        ]
        for key in sorted(changes, key=lambda key: order.index(key) if key in order else -1):
            with self.mistakes.at(self.variant.name, key):
                _known_keys([key], order)
                if key.startswith("remove_"):
                    self._remove(key.removeprefix("remove_"), changes[key])
                elif key in settings:
                    self.table[key] = self._setting(key, changes[key])
                else:
                    self._entries(key, _table(changes[key]))
        with self.mistakes.at(self.variant.name, "remove_hazards"):
            if not self.table["hazards"]:
                raise _MistakeError("at least one hazard must remain.")

    def _setting(self, key: str, value: Any) -> Any:
        if key in _RANGES:
            return _number(value, *_RANGES[key])
        if key == "dice":
            most = MAX_DICE if len(self.table["dice"]) > 1 else 1
            return sorted({_number(sides, 2, 100) for sides in _list(value, 1, most)})
        if key == "other_augurs":
            return self.table[key] + [_words(name, 40) for name in _list(value)]
        if not isinstance(value, bool):
            raise _MistakeError(f"expected true or false, not {_shown(value)}.")
        return value

    def _remove(self, key: str, names: Any) -> None:
        by_game = self.table.get("classes_by_game", {}) if key == "classes" else {}
        known = [*self.table[key], *by_game]
        for name in _list(names):
            name = _choice(name, known)
            self.table[key].pop(name, None)
            by_game.pop(name, None)

    def _entries(self, key: str, entries: Table) -> None:
        for name, value in entries.items():
            with self.mistakes.at(self.variant.name, key, name):
                if not fold(name):
                    raise _MistakeError("a name needs a letter or a digit.")
                existing = {fold(known): known for known in self.table[key]}
                self.entry_readers[key](existing.get(fold(name), _words(name, 40)), value)

    def _hazard(self, name: str, value: Any) -> None:
        hazards = self.table["hazards"]
        _known_keys(_table(value), ("save", "success", "covers", "ways"))
        if name not in hazards:
            if fold(name) in map(fold, [ALL_SAVES, *self.variant.saves, *self.variant.saves.values()]):
                raise _MistakeError("a hazard can't share its name with a save: a bonus would fit both.")
            if "covers" not in value and (match := closest(name, hazards, 0.8)):
                raise _MistakeError(f'no such hazard. Did you mean "{match}"? For a new one, also give `covers`.')
            if "save" not in value:
                raise _MistakeError(f'a new hazard needs a save, such as save = ["{next(iter(self.variant.saves))}"].')
        entry = hazards.get(name, {}) | value
        entry["save"] = self._saves(entry["save"], least=1)
        if "success" in value:
            entry["success"] = _choice(value["success"], SUCCESSES)
        if "covers" in value:
            entry["covers"] = _words(value["covers"], 80)
        if "ways" in value:
            entry["ways"] = {self._save(save): _words(way, 12) for save, way in _table(value["ways"]).items()}
            if unused := entry["ways"].keys() - entry["save"]:
                raise _MistakeError(f"ways names {listing(sorted(unused))}, which is not one of its saves.")
        hazards[name] = entry

    def _class(self, name: str, value: Any) -> None:
        classes = self.table["classes"]
        if "progressions" not in self.table:
            classes[name.lower()] = self._saves(value)
            return
        entry = classes.get(name, {}) | {
            self._save(save): _choice(progression, self.table["progressions"])
            for save, progression in _table(value).items()
        }
        if missing := [save for save in self.variant.saves if save not in entry]:
            raise _MistakeError(f"a new class also needs {listing(missing)}.{did_you_mean(name, classes)}")
        classes[name.lower()] = entry

    def _class_by_game(self, name: str, value: Any) -> None:
        games = {_words(game, 40): self._saves(saves) for game, saves in _table(value).items()}
        if not games:
            raise _MistakeError("expected the primaries of at least one game.")
        self.table["classes_by_game"][name.lower()] = games
        self.table["classes"].pop(name.lower(), None)

    def _progression(self, name: str, value: Any) -> None:
        levels = self.variant.top_level + 1
        bonuses = [_number(bonus, 0, 20) for bonus in _list(value, levels, levels)]
        if bonuses[0]:
            raise _MistakeError("the first number is for level 0, which has no class, so it must be 0.")
        self.table["progressions"][name] = bonuses

    def _modifier(self, name: str, value: Any) -> None:
        score = _choice(name, [str(score) for score in self.variant.score_range])
        self.table["modifiers"][score] = _number(value, -10, 10)

    def _augur(self, name: str, value: Any) -> None:
        _known_keys(_table(value), ("save", "hazard", "footnote"))
        value = self.table["augurs"].get(name, {}) | value
        self.table["augurs"][name] = {
            "save": self._saves(value.get("save", [])),
            "hazard": _choice(value["hazard"], self.table["hazards"]) if value.get("hazard") else "",
            "footnote": _words(value.get("footnote", ""), 40),
        }

    def _save(self, value: Any) -> str:
        keys = {name: key for key, name in self.variant.saves.items()}
        return keys.get(str(value).title()) or _choice(value, self.variant.saves)

    def _saves(self, value: Any, least: int = 0) -> list[str]:
        return list(dict.fromkeys(map(self._save, _list([value] if isinstance(value, str) else value, least, 3))))


def _shown(value: Any) -> str:
    return "a table" if isinstance(value, dict) else "a list" if isinstance(value, list) else quote(value)


def _table(value: Any) -> Table:
    if not isinstance(value, dict):
        raise _MistakeError(f"expected a table of key = value, not {_shown(value)}.")
    if len(value) > MAX_ENTRIES:
        raise _MistakeError(f"is over the limit of {MAX_ENTRIES} entries.")
    return value


def _list(value: Any, least: int = 0, most: int = MAX_ENTRIES) -> list[Any]:
    if not isinstance(value, list):
        raise _MistakeError(f"expected a list in [brackets], not {_shown(value)}.")
    if not least <= len(value) <= most:
        raise _MistakeError(f"expected a list of {least if least == most else f'{least} to {most}'}, not {len(value)}.")
    return value


def _number(value: Any, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise _MistakeError(f"expected a whole number from {low} to {high}, not {_shown(value)}.")
    return value


def _words(value: Any, most: int) -> str:
    if not isinstance(value, str) or len(value) > most:
        raise _MistakeError(f"expected text of up to {most} letters, not {_shown(value)}.")
    return clean(value)


def _choice(value: Any, choices: Collection[str]) -> str:
    text = value if isinstance(value, str) else _shown(value)
    for choice in choices:
        if fold(choice) == fold(text):
            return choice
    raise _MistakeError(f"{_shown(value)} is not one of {', '.join(map(quote, choices))}.{did_you_mean(text, choices)}")


def _known_keys(keys: Collection[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            raise _MistakeError(f"unknown key {quote(key)}.{did_you_mean(key, known) or ' Keys: ' + ', '.join(known)}")
