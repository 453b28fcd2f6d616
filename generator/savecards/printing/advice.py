"""How to print a piece, in a line."""

from savecards.common.text import counted
from savecards.pieces.order import Job, Step
from savecards.press.sizes import PAPERS
from savecards.printing.options import Piece

SEND_IT = "a page to send to its player."
ONLY_THE_PAGES = "Don't send the PDFs, which hold your secrets."
_ITEM_NOUNS = {Piece.CARDS: "card", Piece.TENTS: "tent", Piece.SCREEN: "panel"}
_STEPS = {
    Step.CUT_ALONG_LINES: "cut along the grey lines",
    Step.CUT_AT_MARKS: "cut at the marks",
    Step.FOLD: "fold on the dashes",
    Step.HOLD_TO_THE_LIGHT: "hold it to the light, with the back towards you",
}


def how_to_print(piece: Piece, job: Job) -> str:
    paper = job.sheets[0].size.name
    facts = [counted(len(job.sheets), "page"), paper.title() if paper in PAPERS else paper]
    facts.append(f"two-sided, flip on the {job.backs.replace('-', ' ')}" if job.backs.is_duplex else "one-sided")
    details = [counted(job.items, _ITEM_NOUNS[piece])] if piece in _ITEM_NOUNS else []
    if job.steps:
        details.append(", then ".join(_STEPS[step] for step in job.steps))
    summary = ", ".join(filter(None, facts))
    return f"{summary} ({'; '.join(details)})." if details else f"{summary}."
