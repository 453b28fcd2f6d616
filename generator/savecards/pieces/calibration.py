"""The two sides of the page from which a printer's scale and duplex offset are read."""

from savecards.pieces.page import Page, sheet_frame
from savecards.pieces.sizes import Size

REACH_MM = 10


def calibration(paper: Size, backs: str, offset_mm: tuple[float, float], least_rem: float) -> list[Page]:
    frame = sheet_frame(paper, 9.5, least_rem)
    values = {
        "flip": backs.replace("-", " "),
        "orientation": "landscape" if paper.width > paper.height else "portrait",
        "offset": f"{offset_mm[0]:g},{offset_mm[1]:g}" if any(offset_mm) else "",
        "ticks": range(-REACH_MM, REACH_MM + 1),
    }
    return [Page("calibrate.html", values | {"side": side}, frame, side, side) for side in ("Front", "Back")]
