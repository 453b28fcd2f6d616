"""Who is printed: `--only`, `--variant` and `--skip-unsure`."""

from collections.abc import Collection, Sequence

from savecards.common.errors import Problem, UserError, closest, did_you_mean, refusal
from savecards.common.text import name_key, quote
from savecards.reading.characters.account import Account
from savecards.reading.characters.person import Person


def select(
    people: Sequence[Person], only: Collection[str], variant: str | None, skip_unsure: bool, account: Account
) -> list[Person]:
    """Those to print. Everyone else who is dead, hidden or of another variant is named in the account."""
    asked_for = {name_key(name): name for name in only}
    chosen = []
    for person in people:
        entry = person.entry
        if entry.absent and asked_for.keys().isdisjoint(map(name_key, _handles(person))):
            person.leave_out()
            continue
        if skip_unsure and entry.faults:
            person.leave_out(entry.faults[0].message.rstrip("."))
            continue
        for fault in (*entry.faults, *entry.questions):
            if skip_unsure:
                account.note(f"{fault.source}, {fault.place}", f"{fault.message} Taken as no.")
            else:
                account.fault(fault)
        person.tell(account)
        chosen.append(person)
    account.raise_faults()
    if variant:
        chosen = _of_variant(chosen, variant)
    if people and not chosen:
        raise UserError(*(Problem("", f"No one is left to print. {line}") for line in account.lines()))
    for person in chosen:
        person.file.characters += 1
    return _asked_for(chosen, asked_for) if only else chosen


def _handles(person: Person) -> list[str]:
    """What `--only` may call a person. An unnamed one answers to its number or occupation."""
    if not person.characters:
        return [person.entry.text("name")] if person.entry.faults else []
    one = person.characters[0]
    return [one.name] if one.name else [one.label, f"#{one.number}", str(one.number), one.occupation]


def _of_variant(people: list[Person], variant: str) -> list[Person]:
    kept = []
    for person in people:
        own = [one for one in person.characters if one.variant == variant]
        if own:
            person.characters = own
            kept.append(person)
        else:
            person.leave_out(person.characters[0].variant)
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
