"""From rules to the pages of a reference, and to the panels of a screen."""

from savecards.pieces.order import Job, Order, Step, parties
from savecards.pieces.phrases import Phrase
from savecards.pieces.roster.job import Rosters
from savecards.pieces.rules_pages.dcc import dcc_tables
from savecards.pieces.rules_pages.granular import granular_tables
from savecards.pieces.rules_pages.tables import shared_tables
from savecards.pieces.words import Words
from savecards.press.page import Frame, Page, Theme, sheet_frame
from savecards.press.proof import Proof
from savecards.press.sheets.grid import Layout, panel_grid
from savecards.press.sheets.imposition import impose, whole_pages
from savecards.press.sizes import INCH, PAPERS, Size
from savecards.rules.variant import Variant
from savecards.rules.variants.dcc import Dcc
from savecards.rules.variants.granular import Granular

_REFERENCE_REM = 8.3


def reference(order: Order) -> Job:
    paper, letter = order.paper.portrait(), PAPERS["letter"]
    growth = (paper.width * paper.height / (letter.width * letter.height)) ** 0.5
    rem = max(_REFERENCE_REM * max(1, growth), order.least_type * 1.08)
    frame = sheet_frame(paper, rem, order.least_type, flows=True)
    proofs = []
    for rules in order.variants:
        template = order.template(f"reference-{rules.name}.html", "reference.html")
        proofs += _RulesPages(order, rules, frame).proofs(template, order.say.name(rules.title))
    return Job(Phrase.REFERENCE_TITLE, whole_pages(proofs))


def screen(order: Order) -> Job:
    grid = None if order.as_images else panel_grid(order.panel, order.paper)
    frame = _panel_frame(order.panel, order.press.theme)
    # A roster needs smaller type than the tables do, but on a full-size panel it too is read at arm's length.
    least_in_rosters = frame.least_rem if _is_full_size(order.panel) else order.least_type
    roster_frame = sheet_frame(order.panel, frame.largest_rem * 0.8, least_in_rosters)
    rosters = Rosters(order, is_panel=True)
    proofs = []
    for rules in order.variants:
        pages = _RulesPages(order, rules, frame)
        for template, title in _panels_of_rules(order, rules):
            proofs += pages.proofs(template, pages.bookmark(title))
        for members in order.press.track(parties(order.characters, [rules]), "Laying out parties"):
            proofs += rosters.pages(members, roster_frame, roster_frame)
        proofs += pages.proofs("screen-players.html", pages.bookmark(Phrase.PLAYERS_SIDE))
    sheets = whole_pages(proofs) if grid is None else list(impose([[proof] for proof in proofs], grid, Layout()))
    return Job(Phrase.SCREEN_TITLE, sheets, len(proofs), [Step.CUT_ALONG_LINES] if sheets[0].guides else [])


def _panels_of_rules(order: Order, rules: Variant) -> list[tuple[str, Phrase]]:
    """A variant with a panel of dice leaves "which save?" to the party's panel and the players' side."""
    own = f"screen-{rules.name}"
    dice = order.template(f"{own}-dice.html", "")
    panels = [
        (order.template(f"{own}-hazards.html", "" if dice else "screen-hazards.html"), Phrase.WHICH_SAVE),
        (dice, Phrase.DICE_AND_DCS),
        (order.template(f"{own}-numbers.html", "screen-numbers.html"), Phrase.ADVENTURES_AND_MONSTERS),
    ]
    return [(template, title) for template, title in panels if template]


def _is_full_size(panel: Size) -> bool:
    return panel.portrait().width >= 8 * INCH


def _panel_frame(panel: Size, theme: Theme) -> Frame:
    least = 8.0
    if _is_full_size(panel):
        least = 11.0
    elif panel.portrait().width >= 5 * INCH:
        least = 9.0
    least = max(least, theme.least_type)
    rems_a_side = 42 if theme is Theme.LARGE_PRINT else 50
    return sheet_frame(panel, max(least * 1.1, (panel.width * panel.height) ** 0.5 / rems_a_side), least, flows=True)


def _own_tables(rules: Variant, say: Words) -> object:
    """What a variant's own templates get as `own`."""
    if isinstance(rules, Granular):
        return granular_tables(rules, say)
    return dcc_tables(rules, say) if isinstance(rules, Dcc) else None


class _RulesPages:
    def __init__(self, order: Order, rules: Variant, frame: Frame) -> None:
        self.order, self.rules, self.frame = order, rules, frame
        room = frame.in_rems()
        self.values = order.shared_values(rules) | {
            "title": order.say.name(rules.title),
            "tables": shared_tables(rules, order.say.of(rules)),
            "own": _own_tables(rules, order.say.of(rules)),
            "room": Size(round(room.width, 1), round(room.height, 1)),
        }

    def bookmark(self, topic: Phrase) -> str:
        say = self.order.say
        return say.text(Phrase.PART_OF, whole=say.name(self.rules.title), part=say.text(topic))

    def proofs(self, template: str, bookmark: str) -> list[Proof]:
        return self.order.press.ready(Page(template, self.values, self.frame)).proofs(None, bookmark, bookmark)
