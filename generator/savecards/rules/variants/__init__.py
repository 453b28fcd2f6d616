"""The variants. Each is a module and a TOML file of the same name, and a line below."""

from savecards.rules.variant import Variant
from savecards.rules.variants.dcc import Dcc
from savecards.rules.variants.granular import Granular

_DECLARED: list[type[Variant]] = [
    Granular,
    Dcc,
]

VARIANTS = {variant.name: variant for variant in _DECLARED}
