"""The names of the icon font's drawings."""

import tomllib
from collections.abc import Mapping
from functools import cache

from savecards.common.files import BUNDLED


@cache
def icon_letters() -> Mapping[str, int]:
    """Each icon's code point."""
    return tomllib.loads((BUNDLED / "fonts/rpgawesome-icons.toml").read_text("utf-8"))
