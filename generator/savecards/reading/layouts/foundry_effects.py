"""What a Foundry actor's Active Effects add to its numbers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from savecards.common.text import quote
from savecards.reading.formats.tree import Mapping

_SIGNS = {"2": 1, "add": 1, "subtract": -1}


class UnreadableError(Exception):
    def __init__(self, line: int, message: str) -> None:
        self.line, self.message = line, message


@dataclass
class Effects:
    actor: Mapping
    added: dict[str, int] = field(default_factory=dict)

    def current(self, path: str) -> int:
        return number_at(self.actor, path) + self.added.get(path, 0)


# Given a reference such as "system.abilities.lck.mod", the key that it changes and the effects so far: its number.
Resolver = Callable[[str, str, Effects], int | None]


def number_at(node: Mapping, path: str) -> int:
    text = node.text(path).replace(" ", "").replace("−", "-")
    if not re.fullmatch(r"([+-]?\d{1,4}(\.0)?)?", text):
        raise UnreadableError(node.find(path)[1], f"has {path} {quote(text)}: expected a whole number.")
    return int(text.removesuffix(".0") or 0)


def effects_of(actor: Mapping, keys: str, summable: str, resolve: Resolver | None = None) -> Effects:
    """Changes to the `keys` that a save depends on must add to a `summable` one."""
    effects = Effects(actor)
    # Plain numbers come first, since a reference may be to a score that they change.
    for effect, change in sorted(_changes(actor, keys), key=lambda pair: "@" in pair[1].text("value")):
        key, value = change.text("key"), change.text("value")
        sign = _SIGNS.get(change.text("mode") or change.text("type"))
        reference = re.fullmatch(r"([+-]?)@([\w.]+)", value)
        amount = None
        if re.fullmatch(r"[+-]?\d{1,4}", value):
            amount = int(value)
        elif reference and resolve:
            amount = resolve(reference[2], key, effects)
            amount = -amount if amount and reference[1] == "-" else amount
        if sign is None or amount is None or not re.search(summable, key):
            name = quote(effect.text("name") or effect.text("label"))
            raise UnreadableError(
                change.line,
                f"has an effect, {name}, that can't be worked out: it changes {key} by {quote(value)}. "
                "Make it add a plain number.",
            )
        effects.added[key] = effects.added.get(key, 0) + sign * amount
    return effects


def _changes(actor: Mapping, keys: str) -> Iterator[tuple[Mapping, Mapping]]:
    """The changes of the effects in force: the actor's own, and its equipped items'."""
    # Older versions copy an item's effects to the actor.
    copied = {effect.text("origin").rpartition(".")[2] for effect in actor.mappings("effects")} - {""}
    items = [
        item
        for item in actor.mappings("items")
        if item.text("system.equipped") != "false" and item.text("_id") not in copied
    ]
    carried = [effect for item in items for effect in item.mappings("effects") if effect.text("transfer") != "false"]
    for effect in actor.mappings("effects") + carried:
        switches = ("disabled", "duration.expired", "isSuppressed", "suppressed", "system.isSuppressed")
        if "true" not in map(effect.text, switches):
            for change in effect.mappings("changes") or effect.mappings("system.changes"):
                if re.match(keys, change.text("key")):
                    yield effect, change
