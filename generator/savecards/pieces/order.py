"""What a piece is asked for, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from savecards.pieces.phrases import Phrase
from savecards.pieces.words import Words
from savecards.press.press import Press
from savecards.press.sheets.grid import Backs, Layout
from savecards.press.sheets.imposition import Sheet
from savecards.press.sizes import Size
from savecards.press.values import Picture, Varying
from savecards.rules.character import Character
from savecards.rules.variant import Variant


@dataclass(frozen=True)
class Order:
    characters: Sequence[Character]  # by party, then player
    variants: Sequence[Variant]  # those in use
    titles: Mapping[str, str]  # by party
    press: Press
    say: Words
    paper: Size
    card: Size
    tent: Size
    panel: Size
    layout: Layout
    one_card_a_page: bool
    as_images: bool
    as_web_pages: bool  # in place of cards
    blanks: int  # of each variant
    copies: int  # of each card or tent
    through_page: int | None  # cards may stop once it is full
    logo: Picture | None
    portraits: Mapping[str, bytes]  # those given in memory, by name

    @property
    def least_type(self) -> float:
        return self.press.theme.least_type

    def shared_values(self, rules: Variant) -> dict[str, object]:
        """What every template gets."""
        logo = Varying(lambda _: self.logo) if self.logo else None
        say = self.say.of(rules)
        return {"say": say, "variant": rules.name, "house": rules.house, "die": rules.die, "logo": logo}

    def title_of(self, party: str) -> str:
        return self.titles.get(party) or party

    def template(self, own: str, otherwise: str) -> str:
        """A variant needs no templates of its own."""
        return own if self.press.assets.find(f"templates/{own}") else otherwise


class Step(Enum):
    """What to do with the paper once it is printed."""

    CUT_ALONG_LINES = auto()
    CUT_AT_MARKS = auto()
    FOLD = auto()
    HOLD_TO_THE_LIGHT = auto()


class Job(NamedTuple):
    title: Phrase
    sheets: list[Sheet]
    items: int = 0  # cards, tents or panels
    steps: Sequence[Step] = ()
    backs: Backs = Backs.NONE


def parties(characters: Sequence[Character], variants: Sequence[Variant]) -> list[list[Character]]:
    """Each party's members, apart for each variant."""
    return [
        members
        for party in by_party_and_player(characters).values()
        for rules in variants
        if (members := [one for one in party if one.rules is rules])
    ]


def by_party_and_player(characters: Sequence[Character]) -> dict[str, list[Character]]:
    """Parties, and players within them, in the order that they first appear."""
    parties: dict[str, dict[str, list[Character]]] = {}
    for character in characters:
        parties.setdefault(character.party, {}).setdefault(character.player.casefold(), []).append(character)
    return {party: [one for own in players.values() for one in own] for party, players in parties.items()}
