"""The tables that only the granular variant has."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from savecards.common.text import capitalised, figure, signed
from savecards.pieces.phrases import Phrase
from savecards.pieces.rules_pages.tables import Across, Pair, bands, ours, span, worked_example
from savecards.pieces.save_columns import book_save_name
from savecards.pieces.words import Words, unbroken
from savecards.press.values import Rich
from savecards.rules.book import FIGHTER, TABLES, BookSave
from savecards.rules.character import Character, StatLine
from savecards.rules.variants.granular import Granular

_EXAMPLE_MONSTER_LEVEL = 4
_HIGHEST_MONSTER_LEVEL = 21


class GranularTables(NamedTuple):
    doubling: str
    level_bonuses: Across
    primaries: list[Pair]
    by_game: list[str]
    high_levels: list[str]
    unused: list[str]
    monsters: list[Rich]
    book_odds: Rich
    monster_targets: Across
    monster_primaries: str
    example: Rich


def granular_tables(rules: Granular, say: Words) -> GranularTables:
    def by_level(top: int, show: Callable[[int], str]) -> Across:
        levels = bands(range(top + 1), lambda level: (rules.bonus_at(level, False), rules.bonus_at(level, True)))
        headings = [say.text(phrase) for phrase in (Phrase.LEVEL, Phrase.PLAIN, Phrase.PRIMARY)]
        return Across(headings, [[span(run), *map(show, bonuses)] for run, bonuses in levels])

    def abilities(saves: Sequence[str]) -> str:
        return " + ".join(map(say.name, saves)) or say.text(Phrase.NO_PRIMARY)

    classes: dict[str, list[str]] = {}
    for name, primaries in rules.class_primaries.items():
        label = ours(abilities(primaries)) if len(primaries) > 1 else abilities(primaries)
        classes.setdefault(label, []).append(say.name(name))
    by_game = []
    for name, games in rules.classes_by_game.items():
        choices = [
            say.text(Phrase.PRIMARIES_IN_A_GAME, abilities=abilities(own), game=game) for game, own in games.items()
        ]
        by_game.append(say.text(Phrase.CLASS_BY_GAME, class_name=say.name(name), choices=say.listing(choices)))
    tables = GranularTables(
        doubling=_doubling(rules, say),
        level_bonuses=by_level(rules.top_level, signed),
        primaries=[Pair(label, ", ".join(names)) for label, names in classes.items()],
        by_game=by_game,
        high_levels=_high_levels(rules, say),
        unused=_unused_saves(rules, say),
        monsters=_average_monsters(rules, say),
        book_odds=say(Phrase.BOOK_ODDS, number=rules.book_save_from),
        monster_targets=by_level(_HIGHEST_MONSTER_LEVEL, lambda bonus: str(rules.average_score + bonus)),
        monster_primaries=_monster_primaries(rules, say),
        example=worked_example(rules, say, "Mertrand", "fighter", 3, 13, "Force"),
    )
    if rules.uses_average_scores:
        return tables
    return tables._replace(
        monsters=[say(Phrase.BOOK_MONSTERS, number=rules.book_save_from)],
        book_odds=say(Phrase.WHICH_BOOK_SAVES, book=rules.book),
        monster_targets=_targets_by_hit_dice(rules, say),
        monster_primaries="",
    )


def _targets_by_hit_dice(rules: Granular, say: Words) -> Across:
    def targets(level: int) -> list[int]:
        monster = Character(rules, "", FIGHTER, level, average=True, stat_line=StatLine(saves_by_hit_dice=True))
        return list(rules.book_targets(monster).values())

    return Across(
        [capitalised(say.name(FIGHTER)), *(book_save_name(save, say) for save in BookSave)],
        [[span(levels), *map(figure, own)] for levels, own in bands(range(_HIGHEST_MONSTER_LEVEL + 1), targets)],
    )


def _high_levels(rules: Granular, say: Words) -> list[str]:
    sentences = []
    if rules.multiply_past_name_level:
        sentences.append(say.text(Phrase.MULTIPLIED_LATE, level=rules.name_level, multiplier=rules.primary_multiplier))
    tops = [unbroken(f"{say.name(name)} {top}") for name, top in rules.top_levels.items() if name in rules.class_names]
    if tops:
        sentences.append(say.text(Phrase.TOP_LEVELS, levels=", ".join(tops)))
    return [ours(sentence) for sentence in sentences]


def _doubling(rules: Granular, say: Words) -> str:
    if not rules.multiply_past_name_level:
        return say.text(Phrase.PRIMARY_MULTIPLIED_EARLY, level=rules.name_level, multiplier=rules.primary_multiplier)
    phrase = Phrase.PRIMARY_DOUBLED if rules.primary_multiplier == 2 else Phrase.PRIMARY_MULTIPLIED
    return say.text(phrase, multiplier=rules.primary_multiplier)


def _unused_saves(rules: Granular, say: Words) -> list[str]:
    if not rules.unused_saves:
        return []
    sentences = [
        say.text(Phrase.NO_HAZARD_USES, saves=say.listing(map(say.name, rules.unused_saves), Phrase.THIS_OR_THAT))
    ]
    idle = [name for name, own in rules.class_primaries.items() if own and set(own) <= set(rules.unused_saves)]
    if idle:
        sentences.append(say.text(Phrase.IDLE_CLASS, class_name=say.name(idle[0])))
    return sentences


def _monster_primaries(rules: Granular, say: Words) -> str:
    pairs = [
        unbroken(f"{say.name(name)} {'+'.join(map(say.name, primaries))}")
        for name in sorted(TABLES)
        if (primaries := rules.class_primaries.get(name))
    ]
    return say.text(Phrase.PRIMARIES_LISTED, primaries=", ".join(pairs)) if pairs else ""


def _average_monsters(rules: Granular, say: Words) -> list[Rich]:
    sentences = [say(Phrase.AVERAGE_MONSTERS, score=rules.average_score)]
    if primaries := rules.class_primaries.get(FIGHTER):
        level = _EXAMPLE_MONSTER_LEVEL
        plain, primary = (rules.average_score + rules.bonus_at(level, is_primary) for is_primary in (False, True))
        named = say.listing(map(say.name, primaries))
        sentences.append(say(Phrase.MONSTER_EXAMPLE, level=level, primary=named, primary_target=primary, target=plain))
    return sentences
