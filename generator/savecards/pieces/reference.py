"""The GM quick reference: a page for each variant."""

from savecards.pieces.page import Frame, Page, sheet_frame
from savecards.pieces.sizes import PAPERS, Size
from savecards.pieces.tables import tables_of
from savecards.rules.variant import Variant


def reference(rules: Variant, paper: Size, least_rem: float) -> Page:
    paper, letter = paper.portrait(), PAPERS["letter"]
    growth = (paper.width * paper.height / (letter.width * letter.height)) ** 0.5
    frame = sheet_frame(paper, max(8.5 * max(1, growth), least_rem * 1.08), least_rem, flows=True)
    return rules_page(f"reference-{rules.name}.html", rules, frame, rules.title)


def rules_page(template: str, rules: Variant, frame: Frame, bookmark: str) -> Page:
    width, height = frame.rems(frame.largest_rem)
    room = {
        "narrow": width < (48 if height > width else 38),
        "small": width < 32,
        "strip_length": 11 if width > 40.5 else 7 if width >= 27 else 5,
    }
    return Page(template, tables_of(rules) | room | {"topic": bookmark}, frame, bookmark, bookmark)
