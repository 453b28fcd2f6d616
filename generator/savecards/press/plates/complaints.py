"""WeasyPrint's log lines, as problems with a place."""

import logging
import re
from urllib.parse import unquote

from savecards.common.errors import Problem
from savecards.press.assets import BASE_URL, Assets


def unclosed_brace(css: str) -> int:
    """Its line, or 0. CSS would take the rules after it for nested ones, and drop them or complain elsewhere."""
    opened = []
    for token in re.finditer(r"""(?s)/\*.*?\*/|"[^"\n]*"|'[^'\n]*'|[{}]""", css):
        if token[0] == "{":
            opened.append(token.start())
        elif token[0] == "}" and opened:
            opened.pop()
    return css.count("\n", 0, opened[0]) + 1 if opened else 0


class Collector(logging.Handler):
    def __init__(self, level: int) -> None:
        super().__init__(level)
        self.messages: dict[str, None] = {}
        self.glyphs: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.glyphs[str(record.args[0])] = None
        elif not str(record.msg).startswith(("Using fontTools", "Unable to subset")):  # these print the same
            self.messages[record.getMessage()] = None


def refused(assets: Assets, url: str, place: str) -> Problem:
    name = unquote(url).removeprefix(BASE_URL).removeprefix("templates/").removeprefix("css/")
    message = f"{name} is not a file in its folder. Nothing outside the folder can be read."
    return Problem(assets.place_of(name.rpartition("/")[2]) or place, message)


def located(assets: Assets, message: str, place: str, is_stylesheet: bool) -> Problem:
    message = " ".join(message.replace(BASE_URL, "").split()).replace(" ` ", "` ").replace("Ignored", "can't use")
    position = re.search(r" at (\d+):\d+", message)
    if position and is_stylesheet:
        place = f"{place}, line {position[1]}"
    elif quoted := re.search(r"`(.+?)`|(?<!\w)'(.+?)'", message):
        # Within a template, WeasyPrint counts from the style's own start, so look for the text itself.
        text = quoted[1] or quoted[2]
        place = assets.place_of(text) or assets.place_of(text.rpartition(" ")[2]) or place
    return Problem(place, message.replace(position[0], "") if position else message)
