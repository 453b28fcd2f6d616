"""Every phrase that is printed, each whole, so that a translator can take it as it stands.

*Stars* mark bold, and {braces} are filled in. A pair is a singular and a plural, chosen by {count}.
A template asks for one by its name in lower case: `say("roll", die=20)`.
The names of hazards, abilities, classes and augurs are the rules' own data, and go through `Words.name`.
"""

from enum import Enum


class Phrase(Enum):
    # Titles and bookmarks.
    CARDS_TITLE = "Save cards"
    TENTS_TITLE = "Screen tents"
    PARTY_TITLE = "Party sheets"
    REFERENCE_TITLE = "GM quick reference"
    SCREEN_TITLE = "GM screen"
    CALIBRATION_TITLE = "Printer calibration"
    ODDS_TITLE = "Better or worse than the book?"
    FOES = "Foes"
    FOES_OF = "{title}: foes"
    THE_PARTY = "The party"
    BLANK_CARDS = "Blank cards"
    BLANK_CARD = "Blank card {number}"
    PART_OF = "{whole}: {part}"
    PAGE_OF = "{page} of {pages}"
    HOUSE_RULES = "House rules"
    ONE_INCH = "1 in"
    THREE_CENTIMETRES = "3 cm"

    # Lists.
    THIS_AND_THAT = "{first} and {last}"
    THIS_OR_THAT = "{first} or {last}"

    # Who a character is. One in lower case gets a capital where it starts a line.
    LEVEL_AND_CLASS = "level {level} {class_name}"
    LEVEL_ALONE = "level {level}"
    SAVES_AS = "saves as {class_name} {level}"
    SAVES_AS_A_HUMAN = "saves as a normal human"
    CLASS_AND_LEVEL_BRIEFLY = "{class_name} {level}"
    AVERAGE_SCORES = "Average scores: {score} in each ability."
    BY_THE_BOOK = "No scores, so it saves by the book."
    HIT_DICE = "HD *{hit_dice}*"
    MORALE = "ML *{morale}*"
    HIT_POINTS = "hp *{hp}*"
    ARMOUR_CLASS = "AC *{ac}*"

    # How to roll.
    ROLL = "To save, roll d{die} at or under"
    DIE_NAME = "d{die}"
    ROLL_BRIEFLY = "Roll d{die} at or under"
    SURE_TARGET = "A target of {die} or more, after penalties, cannot fail."
    HIGHEST_FAILS = "A roll of {die} always fails."
    TOP_FACE_FAILS = "The die’s top face always fails."
    LOWEST_SAVES = "A roll of 1 always saves."
    BIGGER_DIE = "A dire threat takes a bigger die."

    # Hazards.
    HAZARD_BY_WAY = "{hazard} ({way})"
    HALF = "half"
    HALF_ROUNDED_DOWN = "half, round down"
    NEGATES = "negates"
    PARTIAL = "partial"
    SPECIAL = "special"

    # The book's five saves, each as one short word.
    DEATH_SAVE = "Death"
    WANDS_SAVE = "Wands"
    PARALYSIS_SAVE = "Paralysis"
    BREATH_SAVE = "Breath"
    SPELLS_SAVE = "Spells"

    # Immunities. The first stands in place of a target, and has room for about 7 letters.
    IMMUNE = "immune"
    IMMUNE_TO = "*Immune:* {bonuses}"
    SECRETLY_IMMUNE_TO = "*Secret, immune:* {bonuses}"

    # Bonuses.
    COUNTED_IN = "*Counted in:* {bonuses}"
    ADD_WHEN = "*Add when it applies:* {bonuses}"
    SECRET_COUNTED_IN = "*Secret, counted in:* {bonuses}"
    SECRET_ADD_WHEN = "*Secret, add when it applies:* {bonuses}"
    SECRET_NOTE = "*Secret:* {note}"
    BONUS_TO_ALL = "all {amount}"
    BONUS_TO = "{scope} {amount}"
    AGAINST = "vs {threats}"
    WITH_REMARK = "{thing} ({remark})"
    AUGUR_FOOTNOTE = "{amount} {situation} ({augur})"
    UNSIZED_AUGUR_FOOTNOTE = "the birth Luck modifier {situation} ({augur})"
    SEE_NEXT_CARD = "*More on the next card.*"
    SEE_BELOW = "below"
    CONTINUED = "Continued"

    # Sums.
    SCORE_TERM = "{amount} score"
    LEVEL_TERM = "{amount} level"
    PRIMARY_LEVEL_TERM = "{amount} level (primary)"
    CLASS_TERM = "{amount} class"
    MODIFIER_TERM = "{amount} {ability}"
    AUGUR_TERM = "{amount} augur"
    GIVEN_TERM = "{amount} given"
    BOOK_TERM = "{amount} book"
    BONUS_TERM = "{amount} bonus"
    HOW_IT_ADDS_UP = "How each target adds up"
    AT_FIRST_LEVEL = "At level 1"
    DIFFERENCES_IN_FRONT = "The exceptions are on the front."

    # Luck.
    LUCK_SCORE = "Luck {score}"
    BURN_LUCK = "Burn 1 for {amount} to a target"
    BURN_LUCK_DIE = "Burn 1 to add a Luck die to a target"
    ABILITY_CHECKS = "Ability checks (optional)"
    ABILITY_CHECKS_BRIEFLY = "Roll the score or less: d20, or d24 or d30 if hard. Beware: no task is then impossible."

    # A player's page. In its results, {what} is a hazard or a save.
    DICE = "Dice"
    SAVES = "Saves"
    CHOOSE_TO_ROLL = "Choose a hazard or a save, and it is rolled here."
    PENALTY_OR_BONUS = "Penalty or bonus"
    PENALTY = "Penalty"
    BONUS = "Bonus"
    SAVED = "Saved"
    FAILED = "Failed"
    ROLLED = "{what}: {roll} on a d{die}, target\u00a0{target}."

    # Blank cards.
    SCORE_FORMULA = "*Target* = score + level bonus + items."
    LEVEL_BONUS_FORMULA = (
        "*Level bonus:* 1 a level up to {name_level}, and after it too; ×{multiplier} for a primary ability.",
        "*Level bonus:* 1 a level up to {name_level}, then 1 in {count} levels; ×{multiplier} for a primary ability.",
    )
    EARLY_LEVEL_BONUS_FORMULA = (
        "*Level bonus:* 1 a level up to {name_level} (×{multiplier} for a primary ability), then 1 a level.",
        "*Level bonus:* 1 a level up to {name_level} (×{multiplier} for a primary ability), then 1 in {count} levels.",
    )
    MODIFIER_FORMULA = "*Target* = {base} + the save modifier on your sheet."
    HALF_KEY = "½: a save halves it."

    # The names of a blank card's form fields, which a screen reader speaks.
    TARGET_FIELD = "{save} target"
    SUM_FIELD = "{save} sum"
    ODDS_FIELD = "{save} d{die} odds"
    COLUMN_FIELD = "column {number}"
    IN_COLUMN_FIELD = "{save} in column {number}"
    CHECK_FIELD = "{ability} check"

    # Headings of tables.
    NAME = "Name"
    CLASS_AND_LEVEL = "Class and level"
    PLAYER = "Player"
    CHARACTER = "Character"
    HP = "hp"
    AC = "AC"
    LUCK = "Luck"
    NOTES = "Notes"
    DEAD = "Dead"
    WITHOUT_SCORES = "Without scores"
    LEVEL = "Level"
    LEVEL_BRIEFLY = "Lvl"
    CLASS = "Class"
    SCORE = "Score"
    MODIFIER = "Modifier"
    HAZARD = "Hazard"
    ABILITY = "Ability"
    A_SAVE = "A save"
    COVERS = "Covers"
    PLAIN = "Plain"
    PRIMARY = "Primary"
    DC = "DC"
    DIE = "Die"
    TARGET = "Target"
    ODDS = "Odds"
    PERCENT = "{number}%"
    WEAKEST = "A boxed number is its column’s weakest."

    # References and screens.
    OUR_RULING = "† Our ruling, not the source’s."
    GRANULAR_SOURCE = "After “Making the Save”"
    DCC_SOURCE = "After Claytonian’s “A roll-low saves system for DCC”"
    HOW_TO_SAVE = "How to save"
    NAME_THE_HAZARD = "Name the hazard. It gives the ability."
    NAME_THE_SAVE = "Name the save: {saves}."
    SCORE_STEP = "*Target = ability score + level bonus + items.*"
    PRIMARY_DOUBLED = "The level bonus is doubled for a primary ability."
    PRIMARY_MULTIPLIED = "The level bonus is ×{multiplier} for a primary ability."
    PRIMARY_MULTIPLIED_EARLY = "Up to level {level}, the level bonus is ×{multiplier} for a primary ability."
    MODIFIER_STEP = "*Target = {base} + the save modifier:* class bonus, ability modifier, birth augur and items."
    ROLL_STEP = "*Roll d{die} at or under the target.*"
    HAZARDS = "Hazards"
    WHICH_SAVE = "Which save?"
    SOURCE_FIRST = "*When two fit, the source decides,* not the effect."
    DRAGONS_ACID = "A black dragon’s acid is {source}, not {effect}."
    MEDUSAS_STARE = "A medusa’s stare is {source}, not {effect}."
    VAMPIRES_GLANCE = "A vampire’s charm is {source}, not {effect}."
    WAY_TO_SAVE = "{save} to {way}"
    GM_CHOOSES = "{hazard} is {ways}, as the GM chooses."
    NO_HAZARD_USES = "No hazard uses {saves}; cards show their targets for your own calls."
    IDLE_CLASS = "So a {class_name}’s doubling helps against none."
    HAZARDS_EFFECT = "{hazard}: {success}."
    A_SUCCESS = "A success"
    ADVENTURE_DECIDES = "The adventure says what a success does."
    CALLS = "What an adventure calls for"
    IT_SAYS = "It says"
    SAVE_AGAINST = "Save against"
    HAZARD_IN_A_CASE = "*{hazard}* {case}"
    BY_EFFECT = "or the hazard that names its effect"
    BY_WHAT_IT_IS = "*Go by what the attack is,* whichever save is named: a “death ray” of choking spores is {hazard}."
    CANNOT_BE_HALVED = "If an effect can’t be halved, a save negates it."
    FIREBALL = "A save against {hazard} negates a fireball, which the classic rules only halve."
    HALF_A_LEVEL = "Half of a one-level drain is none."
    PENALTIES = "Penalties"
    PENALTY_RULE = "*“Save at\u00a0−2”* lowers the target by {amount}, and *“at\u00a0+2”* raises it by\u00a0{amount}."
    MONSTERS = "Monsters"
    BOOK_MONSTERS = "Anyone without scores keeps the book’s odds: the target is *{number}\u00a0−\u00a0the book’s save*."
    WHICH_BOOK_SAVES = (
        "Take a stat line’s own saves, or else those of its class and level ({book}). "
        "Bare Hit Dice are a fighter’s level, and a normal human is level 0."
    )
    AVERAGE_MONSTERS = (
        "A monster, or anyone without scores, has *{score} in every ability*, and the class and level that it "
        "saves as. Bare Hit Dice are a fighter’s level, and a normal human is level 0."
    )
    MONSTER_EXAMPLE = "So F{level} has {primary} {primary_target}, and {target} in the rest."
    BOOK_ODDS = (
        "That is hardier than the books. "
        "For an adventure’s own odds, the target is *{number}\u00a0−\u00a0its save number*."
    )
    PRIMARIES_LISTED = "Primary: {primaries}."
    MODIFIER_MONSTERS = "A monster’s target is *{base} + the modifier* in its statistics: {save} +2 makes {example}."
    LEVEL_BONUS = "Level bonus"
    PRIMARY_ABILITIES = "Primary abilities"
    MULTIPLIED_LATE = "Past level {level}, a primary’s whole bonus is still ×{multiplier}."
    TOP_LEVELS = "Top levels: {levels}."
    NO_PRIMARY = "none"
    PRIMARIES_IN_A_GAME = "{abilities} in {game}"
    CLASS_BY_GAME = "A {class_name} has {choices}."
    DCS = "From a DC"
    DIRE_THREAT = "For a dire threat, name a bigger die: {dice}. The target stays the same."
    DIE_FOR_DC = "A suggestion. The d{die} is usual, and no DC wins by itself."
    EXACT_DC = "*To keep the book’s odds instead,* roll d20 at or under *target\u00a0+\u00a0{even_dc}\u00a0−\u00a0DC*."
    EXACT_DC_EXAMPLE = "A target of {target} against DC {dc} becomes {result}."
    SPELL_CHECK = "A wizard’s spell check is a DC like any other."
    DICE_AND_DCS = "Which die, and what odds?"
    CHANCE_BY_DIE = "The chance on each die, in per cent"
    BOOKS_ODDS = "To keep the book’s odds"
    SHIFT_THE_TARGET = "Stay with the d20, and roll at or under *target\u00a0+\u00a0{even_dc}\u00a0−\u00a0DC*."
    ANY_DC = "any"
    UP_TO = "to {number}"
    BURNING_LUCK = "Burning Luck"
    LUCK_RULE = "Each point that is burnt raises the target by *{amount}*."
    CLASS_LUCK = "For a {class_name}, it is *{amount}*."
    CLASS_LUCK_DIE = "For a {class_name}, it is a roll of the *Luck die*."
    CLASS_PROGRESSIONS = "Each class’s saves"
    BONUS_BY_LEVEL = "Class bonus by level"
    ABILITY_MODIFIER = "Ability modifier"
    BIRTH_AUGURS = "Birth augurs"
    ALL_THE_SAVES = "all saves"
    HAZARD_ONLY = "{hazard} only"
    SAVES_IN_A_CASE = "saves {situation}"
    AN_AUGURS_SIZE = "An augur’s size"
    AUGUR_SIZE = "It is the Luck modifier at creation, and stays when Luck is spent. Other augurs change no save."
    ABILITY_CHECKS_RULE = (
        "Roll the score or less on a d20, or on a d24 or d30 when the task is hard or the character untrained. "
        "Beware: nothing is ever out of reach this way, which is why their author dropped them."
    )
    EXAMPLE = "Example"
    WORKED_EXAMPLE = (
        "{name} ({description}, {ability} {score}) saves against {hazard} with {save}. "
        "The target is {working} = *{target}*."
    )
    ADVENTURES_AND_MONSTERS = "Adventures and monsters"
    LUCK_AND_MONSTERS = "Luck, monsters and checks"
    PLAYERS_SIDE = "Players’ side"
    ROLL_LOW = "Roll low to save"
    ROLL_ON_YOUR_CARD = "Roll d{die} at or under the target on your card."

    # The odds page.
    PARTYS_ODDS = "This party makes *{here}* of its saves, against *{book}* by the book."
    CLASSES_ODDS = "These characters make *{here}* of their saves, against *{book}* by the book."
    SURE_SAVES = ("*{count} of these {total}* cannot fail.", "*{count} of these {total}* cannot fail.")
    EACH_CHARACTERS_CHANCE = "Each character’s chance"
    BEGINNERS_CHANCES = "At level 1, with {score} in every score"
    ALL_TOGETHER = "All together"
    THE_BOOK = "the book"
    THIS_VARIANT = "here"
    DC_NUMBER = "DC {dc}"
    AS_LEVELS_RISE = "As the levels rise"
    MEAN_BY_CLASS = "The mean chance of the saves above, in per cent, by level, with {score} in every score."
    MEAN_BY_DC = "The mean chance over every class and save, in per cent, by level, with {score} in every score."
    AS_DCS_RISE = "As the DC rises"
    CHANCE_BY_DC = "The chance of one save, in per cent, by DC."
    SAVE_WITH_MODIFIER = "Save {modifier}"
    BOOK_COMPARED = "The book: {book}, with Wisdom’s modifier against spells. Bonuses count on both sides."
    STANDARD_ROLL_COMPARED = "The book: d20 + the modifier, against the DC. Here: the suggested die."

    # Calibration.
    CALIBRATION_FRONT = "Calibration: front"
    CALIBRATION_BACK = "Calibration: back"
    FLIP_ON_LONG_EDGE = "Print both sides at actual size (100%), flipping on the *long edge*."
    FLIP_ON_SHORT_EDGE = "Print both sides at actual size (100%), flipping on the *short edge*."
    BARS_MUST_MEASURE = (
        "The bars below must measure as marked; if they don’t, turn off “fit to page” in the print dialogue."
    )
    FOR_PORTRAIT_SHEETS = "This page is for *portrait* card sheets."
    FOR_LANDSCAPE_SHEETS = "This page is for *landscape* card sheets."
    HOLD_TO_THE_LIGHT = (
        "Hold the page against the light with this side towards you. Read where the front’s cross meets each scale, in "
        "millimetres, and *move the backs* by those two numbers when you print."
    )
    ADD_TO_THE_OFFSET = "Add them to the {offset} used here."
    HUNDRED_MILLIMETRES = "100 mm"
    FOUR_INCHES = "4 in"
