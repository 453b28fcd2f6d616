"""The two sides of the page from which a printer's scale and duplex offset are read."""

from savecards.pieces.order import Job, Order, Step
from savecards.pieces.phrases import Phrase
from savecards.press.page import Page, sheet_frame
from savecards.press.sheets.grid import Backs, card_grid
from savecards.press.sheets.imposition import Placement, Sheet
from savecards.press.sizes import MM

REACH_MM = 10
_TYPE = 9.5


def calibration(order: Order) -> Job:
    layout = order.layout
    paper = card_grid(order.card, order.paper, layout, order.least_type).page
    right, down = layout.back_offset
    values = {
        "say": order.say,
        "flips_on_long_edge": layout.backs is Backs.LONG_EDGE,
        "is_landscape": paper.width > paper.height,
        "offset": f"{round(right / MM, 2):g},{round(down / MM, 2):g}" if right or down else "",
        "ticks": list(range(-REACH_MM, REACH_MM + 1)),
    }
    sheets = []
    for title, x, y in ((Phrase.CALIBRATION_FRONT, 0.0, 0.0), (Phrase.CALIBRATION_BACK, right, -down)):
        own = {"title": order.say.text(title), "is_front": title is Phrase.CALIBRATION_FRONT}
        page = Page("calibrate.html", values | own, sheet_frame(paper, _TYPE, order.least_type))
        proof = order.press.ready(page).proofs(bookmark=order.say.text(title))[0]
        sheets.append(Sheet(paper, [Placement(proof, x, y)]))
    return Job(Phrase.CALIBRATION_TITLE, sheets, steps=[Step.HOLD_TO_THE_LIGHT], backs=layout.backs)
