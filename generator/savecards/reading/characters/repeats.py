"""The same character twice gets one card."""

from collections.abc import Sequence
from dataclasses import replace

from savecards.common.text import name_key
from savecards.reading.characters.person import Person
from savecards.rules.character import Bonus, Character

AGAIN = "again"
_TEXTS = ("player", "occupation", "hp", "ac", "notes", "portrait")
_MOST_NAMESAKES_COMPARED = 10


def leave_out_repeats(people: Sequence[Person]) -> None:
    namesakes: dict[tuple[str, str], list[Person]] = {}
    for person in people:
        if len(person.characters) == 1 and person.characters[0].name and not person.entry.absent:
            namesakes.setdefault((name_key(person.characters[0].name), person.characters[0].party), []).append(person)
    for group in namesakes.values():
        kept: list[Person] = []
        for person in sorted(group, key=_is_a_lesser_copy) if len(group) > 1 else ():
            compared = kept[:_MOST_NAMESAKES_COMPARED]
            original = next((one for one in compared if _repeats(person, one.characters[0])), None)
            if person.entry.questions:  # its answers may set it apart
                kept.append(person)
                continue
            if original:
                original.characters = [_merged(original.characters[0], person)]
                person.entry.absent = AGAIN
            elif kept and not (person.characters[0].stat_line or person.characters[0].average):
                person.entry.remark(f"{person.label} is there twice, with different numbers, and gets two cards.")
            kept += [] if original else [person]


def _is_a_lesser_copy(person: Person) -> bool:
    """A list of the party may give only names, classes and levels, and the GM's sheet may repeat them all."""
    return person.characters[0].average or bool(person.entry.record.gms_section)


def _repeats(person: Person, original: Character) -> bool:
    one = person.characters[0]
    if one.average and not one.stat_line and not original.average:
        return True
    if one.stat_line or original.stat_line or one.average:
        # Two rows may each be a guard, and two rooms may each have their own goblins.
        return person.entry.record.is_typed and one == original
    known, other = (set(map(_effect, character.bonuses)) for character in (one, original))
    has_its_bonuses = known <= other or other <= known or bool(person.entry.record.gms_section)
    has_another_player = bool(one.player and original.player) and one.player != original.player
    return _numbers(one) == _numbers(original) and has_its_bonuses and not has_another_player


def _numbers(one: Character) -> tuple[object, ...]:
    return one.variant, one.class_name, one.level, one.scores, one.totals, one.primary, one.augur


def _effect(bonus: Bonus) -> tuple[object, ...]:
    return bonus.to, bonus.amount, bonus.situation


def _merged(original: Character, repeat: Person) -> Character:
    """With whatever only the second says. What only the GM's sheet says is secret."""
    again, is_the_gms = repeat.characters[0], bool(repeat.entry.record.gms_section)
    texts = {name: getattr(original, name) or getattr(again, name) for name in _TEXTS}
    secrets = "; ".join(filter(None, dict.fromkeys([original.secret_notes, again.secret_notes])))
    known = set(map(_effect, original.bonuses))
    more = [one._replace(secret=one.secret or is_the_gms) for one in again.bonuses if _effect(one) not in known]
    bonuses = (*original.bonuses, *more)
    immunities = tuple(dict.fromkeys([*original.immunities, *again.immunities]))
    return replace(original, bonuses=bonuses, immunities=immunities, secret_notes=secrets, **texts)
