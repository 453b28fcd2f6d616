"""House rules written for 1.0.0 and 2.0.0, whose DC-to-die table was worked out from three keys and the dice."""

from itertools import groupby

from savecards.rules.variant import Table
from savecards.rules.variants.dcc import TABLED_DCS, Dcc

OLD_DC_KEYS: Table = {"dc_save_modifier": 2, "dc_smallest_die": 20, "dc_tie_takes_smaller": True}
OLD_DC_RANGES = {"dc_save_modifier": range(-10, 21), "dc_smallest_die": range(2, 101)}


def old_dc_bands(table: Table, given: Table) -> dict[str, int]:
    """For each DC, the die whose odds for one save are nearest those of the standard roll."""
    rules, keys = Dcc(table, house=True), OLD_DC_KEYS | given
    modifier: int = keys["dc_save_modifier"]
    dice = [die for die in rules.dice if die >= keys["dc_smallest_die"]] or rules.dice[-1:]

    def nearest_die(dc: int) -> int:
        standard_faces = min(max(21 - dc + modifier, 0), 20)

        def gap(die: int) -> float:
            # One division of whole numbers, so that a true tie compares equal.
            return abs(20 * rules.winning_faces(rules.base + modifier, die) - die * standard_faces) / die

        return min(dice if keys["dc_tie_takes_smaller"] else reversed(dice), key=gap)

    return {str(next(dcs)): die for die, dcs in groupby(TABLED_DCS, nearest_die)}
