"""Every name and phrase in the built-in rules that is printed, and so translated."""

from collections.abc import Iterator

from savecards.rules.variant import Variant

# The catalogues' contexts.
NAME = "name"
SHORT_NAME = "short name"


def printed_terms(rules: Variant) -> Iterator[tuple[str, str]]:
    """Each with a note for its translator."""
    yield rules.title, "A variant's title."
    for key, name in {**rules.abilities, **rules.saves}.items():
        yield name, "An ability or a save."
        yield key, f"{name}, in up to four capitals."
    for hazard in rules.hazards.values():
        yield hazard.name, "A hazard. A poker card has room for about 14 letters."
        yield from ((way, f"A way to save against {hazard.name}.") for way in hazard.ways.values())
        if hazard.covers:
            yield hazard.covers, f"What {hazard.name} covers."
    for call in rules.calls:
        yield call.name, "What an adventure calls for a save against."
        yield from ((case, f'It follows "{hazard}".') for hazard, case in call.unless.items())
    yield from ((name, f"A {rules.name} class, as it stands within a sentence.") for name in rules.class_names)
    yield from ((name, "How fast a save rises.") for name in rules.progressions)
    for name, effect in rules.augurs.items():
        yield name, "A birth augur."
        if effect.footnote:
            yield effect.footnote, f'When {name} applies. It follows "+1" or "saves".'
