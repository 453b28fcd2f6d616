"""What a catalogue says about reading. Each translation is a list of spellings, parted by commas."""

from savecards.party.fields import FIELDS, NUMBER_FIELDS

# The catalogues' contexts.
HEADING = "headings"
OTHER_NAMES = "also read as"
WORD = "words"
LETTER = "class letter"
# A setting. In an English file, these keep their English meaning.
ALSO_ENGLISH = "words that are English too"

CHARACTERS, SCORES, SAVES = "characters", "scores", "saves"
_WITHOUT_HEADINGS = (NUMBER_FIELDS - {"saves as", "hd"}) | {"augur size", "retired"}
# Abilities and saves are read by their names.
HEADINGS = [*(name for name in FIELDS if name not in _WITHOUT_HEADINGS), CHARACTERS, SCORES, SAVES]

BESIDE_A_CLASS = ["human", "lawful", "neutral", "chaotic"]
# By what they are for.
WORDS = {
    "Beside a class.": [*BESIDE_A_CLASS, "normal human"],
    "In a bonus.": ["all", "saves", "bonus", "effects", "vs", "to", "of", "the", "an", "and", "or", "from", "none"],
    "It starts the condition of a bonus.": ["only", "when", "except", "once", "per", "in", "with", "for", "to escape"],
    "It grants a bonus.": [
        "ring of protection", "cloak of protection", "ring", "cloak", "amulet", "protection", "boots", "belt", "helm",
        "stone", "blessing", "curse", "racial",
    ],
    "A bonus against it is situational.": [
        "fire", "cold", "lightning", "magic", "illusions", "sleep", "death", "wands", "traps", "undead", "dragons",
        "giants", "evil", "night",
    ],
    "Its plus is no save bonus.": ["sword", "weapon", "shield", "armour", "AC", "attack", "damage", "check", "potion"],
    "In the heading of what the players must not see.": ["GM"],
    "Such an item is not counted.": ["lost", "not"],
}  # fmt: skip
STATUS_WORDS = ["yes", "no", "alive", "dead", "retired", "raised", "graveyard", "by", "total"]
