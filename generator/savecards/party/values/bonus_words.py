"""The words that tell what grants a bonus from when it applies, and a save from other rolls."""

import re

from savecards.common.patterns import pattern
from savecards.party.vocabulary import any_of


def _words(phrases: str) -> re.Pattern[str]:
    return pattern(rf"\b{any_of(phrases)}(?:e?s)?\b", re.IGNORECASE)


WORN = any_of("ring, cloak, amulet, periapt, talisman, scarab, brooch, necklace, medallion, pendant, luckstone, mantle")
SOURCE = pattern(
    rf"\b{WORN}s?\b|"
    + _words(
        "protection, robe, cape, bracer, boot, glove, gauntlet, belt, girdle, helm, helmet, crown, circlet, stone, "
        "gem, charm, token, relic, symbol, idol, tattoo, rune, ward, warding, item, bless, blessed, blessing, boon, "
        "gift, curse, cursed, patron, familiar, race, racial, class, dwarf, dwarven, elf, elven, halfling, gnome, "
        "paladin, luck, lucky, augur, trait, feat, training, wisdom, wis, resilience, aura, spell"
    ).pattern,
    re.IGNORECASE,
)
SITUATION = _words(
    "fire, flame, heat, cold, frost, ice, lightning, electricity, electrical, gas, water, drowning, magic, magical, "
    "illusion, enchantment, sleep, hold, death, death ray, ray, wand, rod, staff, staves, trap, undead, demon, devil, "
    "dragon, giant, goblin, orc, ghoul, bear, fey, evil, chaos, law, mind, mental, psionic, insanity, madness, "
    "corruption, polymorph, underground, outdoors, indoors, night, daylight, darkness, mounted, raging, rage, "
    "berserk, drunk, prone, surprised, temporary, sometimes"
)
# These start the part of an entry that limits it.
AGAINST = r"(?:vs|versus|against|v)\b\.?"
CONDITION = (
    r"(?:only|when|whenever|while|whilst|if|unless|except|but|during|until|once|twice|per|in|at(?= \w)|with|for"
    r"|to (?:escape|avoid|resist))\b|\d+ ?x? ?(?:/|per |a )(?:day|week|turn|round|session)"
)
LIMIT = pattern(rf"(?<!\w)(?:(?P<against>{AGAINST})|{CONDITION})", re.IGNORECASE)
WARDS_OFF = pattern(r"\bresist|\b(?:protection|proof|ward|warding) (?:from|against)\b", re.IGNORECASE)
SAVE_WORD = r"\b(?:saves?|saving[ -]throws?(?: rolls?)?|saving rolls?)\b"
OTHER_ROLL = _words(
    "ac, armor class, armour class, hit, to-hit, attack, damage, dmg, init, initiative, morale, reaction, xp, hp, "
    "check, skill, melee, missile, ranged, language, speed, move, movement, thac0, slot, loyalty"
)
ARMS = _words(
    "sword, longsword, shortsword, broadsword, greatsword, blade, scimitar, dagger, knife, axe, battleaxe, handaxe, "
    "mace, hammer, warhammer, flail, club, staff, spear, lance, polearm, halberd, javelin, trident, bow, longbow, "
    "shortbow, crossbow, sling, arrow, bolt, dart, weapon, shield, armor, armour, mail, chainmail, plate, leather"
)
USED_UP = _words("potion, scroll, elixir, philter, oil, dose, vial, antidote, antitoxin, wand, herb")
NOT_OWNED = _words(
    "lost, sold, stolen, gave, given, lent, loaned, pawned, want, wanted, wish, wishlist, seek, seeking, need, "
    "broken, destroyed, spare, stored, unworn, not, no, unidentified, formerly, had"
)
PROTECTION = r"(?:ring|cloak)s? of prot(?:ection|\.)?(?!\w)|protection (?:ring|cloak)|\b(?-i:RoP)\b"
# Items whose names say that they help a save, but not by how much.
HELPS_A_SAVE = _words(
    "displacer cloak, cloak of displacement, luckstone, stone of good luck, scarab of protection, robe of protection, "
    "amulet of protection, periapt of proof against poison, periapt of health, cloak of resistance"
)
