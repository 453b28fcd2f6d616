"""The values that a roster's templates get. `docs/templates.md` lists them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from savecards.pieces import describing
from savecards.pieces.order import Order
from savecards.pieces.phrases import Phrase
from savecards.pieces.words import Words, plain, spans_joined, unbroken
from savecards.press.page import Frame
from savecards.press.values import FirstThatFits, Marked, Rich, Span, Value, Varying, marked_if
from savecards.rules.character import Character
from savecards.rules.variant import Hazard, Variant

_HEADING_LETTERS = 14
_LOWEST_PANEL_WITH_A_LEGEND = 40  # rems


class Columns(NamedTuple):
    """Which a roster has room for. Whatever loses its column is said under the name."""

    hazard_names: bool  # in the headings; otherwise hazards are only icons there
    notes: bool  # otherwise remarks take a line of their own
    exceptions: bool  # a hazard's own target stands beside its save's
    extras: bool  # Luck, the player, and a box to mark the dead
    vitals: bool  # hp, AC, and the saves that no hazard uses


# Richest first.
COLUMN_CHOICES = [
    Columns(hazard_names=True, notes=True, exceptions=True, extras=True, vitals=True),
    Columns(hazard_names=True, notes=False, exceptions=True, extras=True, vitals=True),
    Columns(hazard_names=False, notes=False, exceptions=True, extras=True, vitals=True),
    Columns(hazard_names=False, notes=False, exceptions=False, extras=True, vitals=True),
    Columns(hazard_names=False, notes=False, exceptions=False, extras=False, vitals=True),
    Columns(hazard_names=False, notes=False, exceptions=False, extras=False, vitals=False),
]


@dataclass(slots=True)
class Row:
    """Whom a row is for. One with no character is left for a pencil."""

    character: Character | None = None
    description: Value = ""
    remarks: Value = ""
    is_new_player: bool = False
    weakest: Mapping[str, int] = field(default_factory=dict)  # by save


class HazardName(NamedTuple):
    name: str
    narrow_name: str  # for a column's heading
    icon: str


class SaveColumn(NamedTuple):
    key: str
    name: str
    hazards: list[HazardName]
    target: Varying
    exceptions: Varying


class RosterValues:
    def __init__(self, order: Order, rules: Variant, columns: Columns, is_panel: bool, has_players: bool) -> None:
        self.rules, self.say, self.columns = rules, order.say.of(rules), columns
        self.shows_players = has_players and columns.extras and not is_panel
        self.is_panel = is_panel
        self.description, self.remarks = Varying(lambda row: row.description), Varying(lambda row: row.remarks)
        saves = [save for save in rules.saves if save not in rules.unused_saves]
        if columns.vitals:
            saves += rules.unused_saves
        self.saves = {save: self._save_column(save) for save in saves}
        has_luck = "LUCK" in rules.abilities and columns.extras
        shared = order.shared_values(rules) | {
            "columns": columns,
            "is_panel": is_panel,
            "has_players": self.shows_players,
            "has_luck": has_luck,
            "has_death_box": has_luck and not is_panel,
            "saves": list(self.saves.values()),
        }
        self.of_heading = shared | {"roll_notes": describing.roll_notes(rules, self.say)}
        self.of_row = shared | {
            "character": Varying(lambda row: row.character),
            "player": Varying(_player, can_be_marked=True),
            "emblem": _of_character(describing.emblem),
            "name": _of_character(lambda one: marked_if(not one.name, self._name(one)), can_be_marked=True),
            "description": self.description,
            "hp": _of_character(lambda one: one.hp),
            "ac": _of_character(lambda one: one.ac),
            "luck": _of_character(lambda one: str(one.scores.get("LUCK", ""))),
            "remarks": self.remarks,
        }

    def _name(self, character: Character) -> str:
        """A peasant is known by its trade, which a screen shows in place of a name."""
        return character.label if self.is_panel else describing.shown_name(character)

    def callings(self, character: Character) -> tuple[str, ...]:
        if character.level == 0 and character.occupation and not character.class_name:
            return ("" if self.is_panel and not character.name else character.occupation,)
        return describing.whole_descriptions(character, self.say)

    def facts_without_a_column(self, character: Character) -> list[Rich]:
        say, facts = self.say, []
        if not self.columns.vitals:
            facts.append(describing.vitals(character, say))
            facts += [
                Rich([Span(f"{say.name(save)} "), Span(describing.save_target(character, save), strong=True)])
                for save in self.rules.unused_saves
            ]
        if not self.columns.extras and "LUCK" in character.scores:
            facts.append(say(Phrase.LUCK_SCORE, score=character.scores["LUCK"]))
        facts = [Rich(span._replace(text=unbroken(span.text)) for span in fact) for fact in facts]
        return facts if self.shows_players else [*facts, plain(character.player)]

    def _save_column(self, save: str) -> SaveColumn:
        say = self.say

        def target(row: Row) -> Value:
            if row.character is None:
                return ""
            known = row.character.working.saves.get(save)
            is_weakest = known is not None and known.value == row.weakest.get(save)
            return marked_if(is_weakest, describing.save_target(row.character, save))

        def exceptions(character: Character) -> Value:
            if not (character.working.exceptions or character.immunities):
                return ""
            wordings = exception_wordings(character, save, say)
            has_numbers = any(save in hazard.saves for hazard in describing.exceptional_hazards(character, say))
            # Immunities are in the remarks too, wherever those are.
            at_last = say.text(Phrase.SEE_BELOW) if has_numbers else ""
            return FirstThatFits((*wordings, at_last)) if wordings[0] else ""

        under = say.in_order(self.rules.hazards_under(save))
        hazards = [hazard_name(hazard, save, say, _HEADING_LETTERS) for hazard in under]
        name = say.name(self.rules.saves[save])
        return SaveColumn(say.name(save), name, hazards, Varying(target, can_be_marked=True), _of_character(exceptions))


def may_have_legend(frame: Frame, is_panel: bool) -> bool:
    """A legend would fill half of a low panel, and a screen names the icons on its other panels too."""
    return not is_panel or frame.in_rems().height >= _LOWEST_PANEL_WITH_A_LEGEND


def hazard_name(hazard: Hazard, save: str, say: Words, letters: int) -> HazardName:
    """A long name is shortened. The way to save, as in "Force (brace)", is kept, and wraps if it must."""
    label, name = describing.hazard_label(hazard, save, say), say.name(hazard.name)
    narrow = label if len(name) <= letters else label.replace(name, say.short_name(hazard))
    return HazardName(label, narrow, describing.hazard_icon(hazard))


def exception_wordings(character: Character, save: str, say: Words) -> list[Rich]:
    """A save's hazards with targets of their own: named, then only by the icons that the heading explains."""
    targets = describing.own_targets(character, save, say)
    own = [(hazard, targets[hazard.name]) for hazard in say.in_order(character.rules.hazards[name] for name in targets)]
    named = [describing.hazard_with_target(hazard, say.short_name(hazard), target) for hazard, target in own]
    bare = [describing.hazard_with_target(hazard, "", target) for hazard, target in own]
    return [spans_joined(spans, " ") for spans in (named, bare)]


def _of_character(read: Callable[[Character], Value], can_be_marked: bool = False) -> Varying:
    return Varying(lambda row: read(row.character) if row.character else "", can_be_marked)


def _player(row: Row) -> Value:
    return Marked(row.character.player) if row.character and row.is_new_player else ""
