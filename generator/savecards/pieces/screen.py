"""GM screen inserts: a few tables a panel, each party's targets, and a panel for the players' side."""

from collections.abc import Iterator, Sequence

from savecards.pieces.page import Page, sheet_frame
from savecards.pieces.reference import rules_page
from savecards.pieces.roster import parties, party_panels
from savecards.pieces.sizes import INCH, Size
from savecards.rules.character import Character
from savecards.rules.ruleset import Ruleset

_TOPICS = {"hazards": "which save", "numbers": "the numbers"}


def screen(characters: Sequence[Character], ruleset: Ruleset, panel: Size, least_type: float) -> Iterator[Page]:
    """Panels for each variant in `ruleset`."""
    short_side = min(panel.width, panel.height)
    # A full-size panel is read at arm's length.
    least_rem = max(least_type, 11.0 if short_side >= 8 * INCH else 9.0 if short_side >= 5 * INCH else 8.0)
    large_print = least_type > 11
    rem = max(least_rem * 1.1, (panel.width * panel.height) ** 0.5 / (42 if large_print else 50))
    frame = sheet_frame(panel, rem, least_rem, flows=True)
    for rules in ruleset.values():
        for topic, title in _TOPICS.items():
            yield rules_page(f"screen-{rules.name}-{topic}.html", rules, frame, f"{rules.title}: {title}")
        for members, _ in parties(characters, {rules.name: rules}):
            yield from party_panels(members, rules, frame, least_type)
        yield rules_page("screen-players.html", rules, frame, f"{rules.title}: players’ side")
