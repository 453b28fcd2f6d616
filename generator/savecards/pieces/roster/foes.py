"""The table of monsters, and of anyone else who saves by the book. `docs/templates.md` lists its templates' values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import groupby
from typing import NamedTuple

from savecards.common.text import capitalised
from savecards.pieces import describing, remarks
from savecards.pieces.order import Order
from savecards.pieces.phrases import Phrase
from savecards.pieces.remarks import Remark
from savecards.pieces.roster.hit_points import hit_points
from savecards.pieces.roster.run_on import by_label, split_to_fit
from savecards.pieces.roster.values import HazardName, hazard_name, may_have_legend
from savecards.pieces.save_columns import Column, columns_of, own_numbers
from savecards.pieces.stacking import Entry, Section, Stack
from savecards.pieces.words import Words, plain, rich_joined, spans_joined, unbroken
from savecards.press.figures import Boxes
from savecards.press.press import ReadyPage
from savecards.press.values import FirstThatFits, Rich, Span, Value, Varying
from savecards.rules.character import Character, StatLine
from savecards.rules.variant import Variant

_HEADING_LETTERS = 12


def stands_apart(character: Character) -> bool:
    return character.stat_line is not None or character.saves_by_the_book


def are_monsters(characters: Sequence[Character]) -> bool:
    return all(one.stat_line is not None for one in characters)


class FoeColumn(NamedTuple):
    name: str
    heading: Varying  # its name, abbreviated where it must be
    hazards: list[HazardName]
    target: Varying
    exceptions: Varying


@dataclass(slots=True)
class _Row:
    character: Character
    stats: Value = ""
    remarks: Value = ""
    boxes: Value = ""


class FoeTables:
    """The tables for one kind of page: one with the book's saves, and one with the variant's."""

    def __init__(self, order: Order, rules: Variant, stack: Stack, is_panel: bool, is_alone: bool) -> None:
        self.stack = stack
        shared = order.shared_values(rules) | {
            "is_panel": is_panel,
            "is_alone": is_alone,
            "width": stack.width_in_rems,
            "may_have_legend": may_have_legend(stack.page_frame, is_panel),
        }
        self._table = cache(partial(_Table, stack, rules, order.say.of(rules), shared))

    def sections(self, characters: Sequence[Character]) -> list[Section]:
        kinds: dict[bool, list[Character]] = {}
        for character in characters:
            kinds.setdefault(character.saves_by_the_book, []).append(character)
        return [self._table(by_the_book).section(members) for by_the_book, members in kinds.items()]


class _Table:
    def __init__(self, stack: Stack, rules: Variant, say: Words, shared: dict[str, object], by_the_book: bool) -> None:
        self.stack, self.say = stack, say
        self.columns = columns_of(rules, say, by_the_book)
        self.stats, self.remarks = Varying(lambda row: row.stats), Varying(lambda row: row.remarks)
        self.boxes = Varying(lambda row: row.boxes)
        self.saves = [self._foe_column(column) for column in self.columns]
        shared = shared | {"saves": self.saves}
        self.heading = stack.strip("foes-heading.html", shared | {"who": Varying(str)})
        self.values = shared | {
            "character": Varying(lambda row: row.character),
            "name": _of_character(_name),
            "stats": self.stats,
            "remarks": self.remarks,
            "boxes": self.boxes,
        }
        self.row = stack.strip("foes-row.html", self.values)

    @cached_property
    def _line(self) -> ReadyPage:
        return self.stack.strip("foes-line.html", self.values)

    @cached_property
    def _more_boxes(self) -> ReadyPage:
        return self.stack.strip("foes-boxes.html", self.values)

    def section(self, members: Sequence[Character]) -> Section:
        who = self.say.text(Phrase.FOES if are_monsters(members) else Phrase.WITHOUT_SCORES)
        return Section([self._entry(one) for one in members], self.heading.proofs(who)[0])

    def _entry(self, character: Character) -> Entry:
        """What the row has no room for goes on strips under it, so that nothing is cut."""
        boxes, unread_hp = hit_points(character.hp, (character.stat_line or StatLine()).count)
        stats, leftovers = self._stats(character, unread_hp)
        text = rich_joined([*leftovers, *self._remarks(character)])
        first_line, *lines = remarks.in_lines(text, partial(self.row.fits, self.remarks))
        beside, *under = self._portions(boxes)
        strips = [
            (self.row, _Row(character, stats, first_line, beside)),
            *((self._line, _Row(character, remarks=line)) for line in lines),
            *((self._more_boxes, _Row(character, boxes=more)) for more in under),
        ]
        return [strip.proofs(row, character.label)[0] for strip, row in strips]

    def _stats(self, character: Character, unread_hp: str) -> tuple[Rich, Sequence[Rich]]:
        """Those that fit under the name, and the rest."""
        say, line = self.say, character.stat_line or StatLine()
        calling = capitalised(describing.calling(character, say))
        stats = [
            say(Phrase.HIT_DICE, hit_dice=line.hit_dice) if line.hit_dice else plain(calling),
            say(Phrase.ARMOUR_CLASS, ac=character.ac) if character.ac else Rich(),
            say(Phrase.MORALE, morale=line.morale) if line.morale else Rich(),
            say(Phrase.HIT_POINTS, hp=unread_hp) if unread_hp else Rich(),
            plain(character.occupation if character.name else ""),
            plain(character.player),
        ]
        return split_to_fit(stats, partial(self.row.fits, self.stats))

    def _remarks(self, character: Character) -> list[Rich]:
        say = self.say
        cells_fit = all(
            self.row.fits(shown.exceptions, _own_targets(column, character, say)[-1], whole_words=True)
            for column, shown in zip(self.columns, self.saves, strict=True)
        )
        own = [] if cells_fit else [Remark(None, span) for span in own_numbers(character, self.columns, say)]
        labelled = by_label([*own, *remarks.bonus_remarks(character, say)], say)
        attacks = plain(character.stat_line.attacks if character.stat_line else "")
        return [attacks, *labelled, *remarks.notes_of(character, say)]

    def _portions(self, labels: tuple[str, ...]) -> list[Boxes]:
        portions: list[Boxes] = []
        while labels:
            slot = (self._more_boxes if portions else self.row).slot(self.boxes)
            count = Boxes.that_fit(slot) if slot else len(labels)
            portions.append(Boxes(labels[:count], may_grow=not portions and len(labels) <= count))
            labels = labels[count:]
        return portions

    def _foe_column(self, column: Column) -> FoeColumn:
        def exceptions(character: Character) -> Value:
            wordings = _own_targets(column, character, self.say)
            return FirstThatFits((*wordings, self.say.text(Phrase.SEE_BELOW))) if wordings[0] else ""

        hazards = [hazard_name(hazard, save, self.say, _HEADING_LETTERS) for hazard, save in column.hazards]
        heading = Varying(lambda _: FirstThatFits((column.name, column.short_name)))
        return FoeColumn(column.name, heading, hazards, _of_character(column.target), _of_character(exceptions))


def _name(character: Character) -> str:
    count = character.stat_line.count if character.stat_line else 0
    return f"{character.label} {unbroken(f'× {count}')}" if count > 1 else character.label


def _own_targets(column: Column, character: Character, say: Words) -> tuple[Rich, Rich]:
    """By name, and then by icons alone, with a target that several hazards share said once."""
    own = sorted(column.own_targets(character, say), key=lambda pair: pair[1])
    named = [describing.hazard_with_target(hazard, say.short_name(hazard), target) for hazard, target in own]
    bare: list[Rich] = []
    for target, group in groupby(own, lambda pair: pair[1]):
        *others, last = (hazard for hazard, _ in group)
        icons = [Span("", icon=describing.hazard_icon(hazard)) for hazard in others]
        bare.append(Rich([*icons, describing.hazard_with_target(last, "", target)]))
    return spans_joined(named, " "), rich_joined(bare, " ")


def _of_character(read: Callable[[Character], Value]) -> Varying:
    return Varying(lambda row: read(row.character))
