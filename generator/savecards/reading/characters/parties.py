"""Each person's party and number, and the parties' titles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from savecards.common.text import clean, name_key, quote
from savecards.reading.characters.person import Person
from savecards.reading.characters.repeats import leave_out_repeats


def settle_parties(people: Sequence[Person], each: bool) -> None:
    """Settles each person's party and number, and whether it only repeats another."""
    _name_parties(people, each)
    _number_the_unnamed(people)
    leave_out_repeats(people)
    _hold_back_the_gms(people)


def _hold_back_the_gms(people: Sequence[Person]) -> None:
    """Beside a party, a character under "GM only" is not for its players to see. A monster has no player."""
    present = [person.entry for person in people if not person.entry.absent and not person.entry.is_monster]
    concealed = [entry for entry in present if entry.record.gms_section]
    for entry in concealed if len(concealed) < len(present) else ():
        entry.absent = f"under {quote(entry.record.gms_section)}"


def _name_parties(people: Sequence[Person], each: bool) -> None:
    """Parties of different files or sheets stay apart, though they share a name."""
    names: dict[tuple[str, str], str] = {}
    taken: set[str] = set()
    counts: Counter[str] = Counter()
    for person in people:
        typed = person.entry.text("party")
        name = typed or clean(person.sheet) or (clean(PurePath(person.file.name).stem) if each else "")
        if not name:
            continue
        key = (person.file.name if each or not typed else "", name_key(name))
        while key not in names:
            counts[key[1]] += 1
            candidate = name if counts[key[1]] == 1 else f"{name} ({counts[key[1]]})"
            if name_key(candidate) not in taken:
                taken.add(name_key(candidate))
                names[key] = candidate
        if names[key] != typed:
            person.characters = [replace(one, party=names[key]) for one in person.characters]


def _number_the_unnamed(people: Sequence[Person]) -> None:
    """Each keeps its own number if no earlier one in its party has it, or gets the next free one.

    The dead are numbered too, so that a death changes no one else's number.
    """
    unnamed = [person for person in people if person.characters and not person.characters[0].name]
    owners: dict[tuple[str, int], int] = {}
    for index, person in enumerate(unnamed):
        first = person.characters[0]
        if first.number:
            owners.setdefault((first.party, first.number), index)
    latest: Counter[str] = Counter()
    for index, person in enumerate(unnamed):
        party, number = person.characters[0].party, person.characters[0].number
        while owners.get((party, number)) != index:
            latest[party] += 1
            number = latest[party]
            owners.setdefault((party, number), index)
        person.characters = [replace(one, number=number) for one in person.characters]


def titles(people: Sequence[Person]) -> dict[str, str]:
    """A title names a party only if all its members stand under it, and no other party's do."""
    pairs = {(person.characters[0].party, person.title) for person in people}
    if people and people[0].title == people[0].label:  # it was the first character's own heading
        return {}
    parties, uses = Counter(party for party, _ in pairs), Counter(title for _, title in pairs)
    return {
        party: clean(title[:200].lstrip("%")) for party, title in pairs if title and parties[party] == uses[title] == 1
    }
