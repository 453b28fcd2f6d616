"""Who is printed: parties and numbers, `--only` and `--variant`, and what the account says of each person."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePath

from savecards.common.errors import Problem, UserError, closest, did_you_mean, refusal
from savecards.common.text import clean, name_key, quote, shortened, signed
from savecards.party.account import Account
from savecards.party.fields import MONSTER_FIELDS
from savecards.party.load import Person
from savecards.party.values import status
from savecards.rules.character import Bonus


def call(people: Sequence[Person], each: bool) -> None:
    """Settles each person's party and number, and whether it only repeats another."""
    _name_parties(people, each)
    _number_the_unnamed(people)
    _leave_out_echoes(people)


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


def choose(people: Sequence[Person], only: Collection[str], variant: str | None, account: Account) -> list[Person]:
    """Those to print. Everyone else who is dead, hidden or of another variant is named in the account."""
    asked_for = {name_key(name): name for name in only}
    chosen = []
    for person in people:
        if person.entry.absent and asked_for.keys().isdisjoint(map(name_key, _handles(person))):
            leave_out(person)
            continue
        for fault in person.entry.faults:
            account.fault(fault)
        tell(person, account)
        chosen.append(person)
    account.raise_faults()
    if variant:
        chosen = _of_variant(chosen, variant)
    if people and not chosen:
        raise UserError(*(Problem("", f"No one is left to print. {line}") for line in account.lines()))
    for person in chosen:
        person.file.characters += 1
    return _asked_for(chosen, asked_for) if only else chosen


def _leave_out_echoes(people: Sequence[Person]) -> None:
    """A name, class and level that only repeat a character with scores, as a list of the party does."""
    averaged = [person for person in people if person.characters and person.characters[0].average]
    if not averaged:
        return
    scored = {name_key(one.name) for person in people for one in person.characters if one.name and not one.average}
    for person in averaged:
        entry = person.entry
        if MONSTER_FIELDS.isdisjoint(entry.fields) and name_key(entry.text("name")) in scored:
            entry.absent = entry.absent or "again, without scores"
            person.characters = []


def _label(person: Person) -> str:
    return person.characters[0].label if person.characters else person.entry.label


def _handles(person: Person) -> list[str]:
    """What `--only` may call a person. An unnamed one answers to its number or occupation."""
    if not person.characters:
        return [person.entry.text("name")] if person.entry.faults else []
    one = person.characters[0]
    return [one.name] if one.name else [one.label, f"#{one.number}", str(one.number), one.occupation]


def leave_out(person: Person) -> None:
    person.file.left_out.append(f"{_label(person)} ({person.entry.absent})")


def tell(person: Person, account: Account) -> None:
    """What was counted in and what was not used."""
    entry, file, who = person.entry, person.file, _label(person)
    for remark in entry.remarks:
        account.note(*remark)
    for bonus in entry.found:
        (file.situational if bonus.situation else file.counted).append(_found(who, bonus))
    file.counted_once += [_found(who, bonus) for bonus in entry.counted_once]
    file.left_out += [f"what looks like a character at {value.place}" for value in entry.strangers]
    if person.characters and person.characters[0].average:
        file.average.append(who)
    if file.code_page and not who.isascii():
        file.accented.append(who)
    for value in entry.unclaimed:
        if value.heading:
            file.unused[shortened(value.heading)] = None
        elif value.column:
            file.unused[value.place.rpartition(", ")[2]] = None
        else:
            file.unused_lines.add(value.line)
    for value in entry.struck:
        file.unused[f"struck-out text in {value.place.rpartition(', ')[2]}"] = None
    if "status" in entry.fields and not entry.absent and not status.is_in_play(entry.text("status")):
        file.unused[f"status {quote(entry.text('status'))}"] = None


def _found(who: str, bonus: Bonus) -> str:
    what = bonus.source or (bonus.to if not bonus.situation or not bonus.is_general else "")
    said = " ".join(filter(None, [what, signed(bonus.amount), bonus.situation]))
    if bonus.source and not bonus.is_general:
        said += f" vs {bonus.to}"
    return f"{who}'s {said} ({bonus.origin.partition(', ')[0]})"


def _of_variant(people: list[Person], variant: str) -> list[Person]:
    kept = []
    for person in people:
        own = [one for one in person.characters if one.variant == variant]
        if own:
            person.characters = own
            kept.append(person)
        else:
            person.file.left_out.append(f"{_label(person)} ({person.characters[0].variant})")
    if people and not kept:
        raise refusal(f"--variant {variant}", f"every character has the fields of {people[0].characters[0].variant}.")
    return kept


def _asked_for(people: list[Person], asked_for: dict[str, str]) -> list[Person]:
    handles = [[*_handles(person), person.characters[0].player] for person in people]
    known = {name_key(handle): handle for own in handles for handle in own if handle}
    problems = [
        Problem("--only", f"no character or player is called {quote(name)}.{_suggestion(name, known.values())}")
        for key, name in asked_for.items()
        if key not in known
    ]
    if problems:
        raise UserError(*problems)
    return [
        person
        for person, own in zip(people, handles, strict=True)
        if not asked_for.keys().isdisjoint(map(name_key, own))
    ]


def _suggestion(name: str, handles: Collection[str]) -> str:
    """Also finds a name from one of its words."""
    word = closest(name, {word for handle in handles for word in handle.split()}, 0.6)
    holder = next((handle for handle in handles if word in handle.split()), None)
    return did_you_mean(name, handles) or (f' Did you mean "{holder}"?' if holder else "")


def titles(people: Sequence[Person]) -> dict[str, str]:
    """A title names a party only if all its members stand under it, and no other party's do."""
    pairs = {(person.characters[0].party, person.title) for person in people}
    parties, uses = Counter(party for party, _ in pairs), Counter(title for _, title in pairs)
    return {party: clean(title[:200]) for party, title in pairs if title and parties[party] == uses[title] == 1}
