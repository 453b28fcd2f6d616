"""Where a logo or a portrait lies in its slot."""

import re
from typing import NamedTuple

from savecards.press.sizes import Box, Size
from savecards.press.values import Picture

ABOVE_THE_CROP = 1 / 3  # of the height that is cut off: faces are usually near the top
UNREADABLE_SVG = "is not a PNG, JPEG or SVG that can be read, or it links to another file."


class PictureUse(NamedTuple):
    picture: Picture
    box: Box

    def whole(self, size: Size) -> Box:
        """Where all of a picture of this size would lie. It is never stretched."""
        box = self.box
        scales = box.width / size.width, box.height / size.height
        scale = max(scales) if self.picture.is_cropped else min(scales)
        width, height = size.width * scale, size.height * scale
        below = 1 - ABOVE_THE_CROP if self.picture.is_cropped else 0.5
        return Box(box.x + (box.width - width) / 2, box.y + (box.height - height) * below, width, height)


def is_svg(picture: Picture) -> bool:
    return picture.may_be_svg and re.match(rb"\W{0,9}<", picture.data) is not None
