"""Random characters in random layouts of typed text: each is read back right, or the text is refused."""

import json
import random
import textwrap

import pytest

import savecards

NAMES = [
    "Ulric",
    "Sister Maud",
    "Tam Quickfoot",
    "Þórunn",
    "Old Hob",
    "Zanzibel the Grey",
    "Wren",
    "D'Arcy",
    "Will Scarlet",
]
BEASTS = ["Mire hound", "Ogre", "Cave bear", "Bog strider", "Ghoul"]
GRANULAR = {
    "str": "Strength",
    "int": "Intelligence",
    "wis": "Wisdom",
    "dex": "Dexterity",
    "con": "Constitution",
    "cha": "Charisma",
}
DCC = {
    "str": "Strength",
    "agi": "Agility",
    "sta": "Stamina",
    "per": "Personality",
    "int": "Intelligence",
    "luck": "Luck",
}
INITIALS = dict(zip(GRANULAR, ["S", "I", "W", "D", "C", "Ch"], strict=True))
CLASSES = {
    "granular": ["fighter", "thief", "cleric", "magic-user", "elf"],
    "dcc": ["warrior", "wizard", "thief", "dwarf"],
}
PROSE = [
    "She owes the guild 40 gold, and will pay 2 a week.",
    "Gains 1 per 2 levels, or so the sage says.",
    "Sword, dagger +1, 50' rope",
    "Personality: Slow to anger",
    "Alignment: Neutral",
    "Saves D12 W13 P14 B15 S16",
    "Languages: Common, Elf",
    "The con starts at 10 on Saturday.",
]
ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}
AVERAGE = savecards.Source("house.toml", b"[granular]\naverage_score = 10")


class Layout:
    def __init__(self, dice):
        self.dice = dice
        self.variant = dice.choice(["granular", "dcc"])
        self.label = dice.choice(["short", "long", "initial" if self.variant == "granular" else "short"])
        self.case = dice.choice([str.upper, str.title, str.title, str.lower])
        self.joint = dice.choice(
            [": ", " ", ":", " = ", "\t", " - ", "....."] if self.label != "initial" else [" ", "", ":"]
        )
        self.separator = dice.choice([", ", "; ", " ", "\n", "\n", " | ", "  ", " / "])
        self.bold = dice.choice(["{}", "{}", "**{}**", "[b]{}[/b]", "_{}_"])
        self.bullet = dice.choice(["", "- ", "* ", "> "]) if self.separator == "\n" else ""
        self.shape = dice.choice(["pairs"] * 5 + ["rows", "numbers first"]) if self.label != "initial" else "pairs"
        self.heading = dice.randrange(8)
        self.modifiers = dice.random() < 0.3
        self.width = dice.choice([None, None, 30, 45, 70])
        self.between = dice.choice(["\n\n", "\n\n\n", "\n\n---\n\n", "\n"])
        self.shuffled = dice.random() < 0.5

    def character(self, name):
        dice = self.dice
        abilities = GRANULAR if self.variant == "granular" else DCC
        facts = {"name": name, "class": dice.choice(CLASSES[self.variant]), "level": dice.randint(1, 9)}
        facts |= {key: dice.randint(4, 18) for key in abilities}
        lines = [self.head(facts), self.scores(facts, abilities)]
        extras = [*dice.sample(PROSE, dice.randrange(3)), f"HP {dice.randint(2, 30)}, AC {dice.randint(2, 9)}"]
        if dice.random() < 0.4:
            facts["bonus"] = dice.choice(["all +1", "poison +4"])
            typed = {
                "all +1": ["Bonus: all +1", "Equipment: rope, ring of protection +1"],
                "poison +4": ["Bonus: +4 vs poison", "Notes: +4 vs. poison"],
            }
            extras.append(dice.choice(typed[facts["bonus"]]))
        dice.shuffle(extras)
        return facts, "\n".join(lines + extras)

    def head(self, facts):
        name, calling, level = facts["name"], facts["class"].title(), facts["level"]
        return [
            f"{name}, {calling} {level}",
            f"{name} (Level {level} {calling})",
            f"Name: {name}\nClass: {calling}\nLevel: {level}",
            f"## {name}\n\n*{ORDINALS.get(level, f'{level}th')}-level lawful {calling.lower()}*\n",
            f"**{name}** - Neutral {calling}, level {level}",
            f"Class: {calling}; Level: {level}; Name: {name}",
            f"{name}\nLevel {level} {calling}",
            f"**Name:** {name}  **Class:** {calling} {level}",
        ][self.heading]

    def scores(self, facts, abilities):
        keys = list(abilities)
        if self.shuffled:
            self.dice.shuffle(keys)
        labels = [
            INITIALS[key] if self.label == "initial" else self.case(key if self.label == "short" else abilities[key])
            for key in keys
        ]
        numbers = [f"{facts[key]} ({(facts[key] - 10) // 3:+d})" if self.modifiers else str(facts[key]) for key in keys]
        if self.shape == "rows":
            return self.dice.choice(
                [
                    "{}\n{}".format(*map(" ".join, (labels, numbers))),
                    "| {} |\n{}|\n| {} |".format(" | ".join(labels), "|---" * 6, " | ".join(numbers)),
                ]
            )
        if self.shape == "numbers first":
            return self.separator.join(
                f"{self.bullet}{facts[key]} {label}" for key, label in zip(keys, labels, strict=True)
            )
        pairs = zip(labels, numbers, strict=True)
        return self.separator.join(
            f"{self.bullet}{self.bold.format(label)}{self.joint}{number}" for label, number in pairs
        )

    def monster(self, name):
        dice = self.dice
        if self.variant == "dcc":
            facts = {"name": name, **{save: f"{dice.randint(-2, 12):+d}" for save in ("fort", "ref", "will")}}
            saves = f"SV Fort {facts['fort']}, Ref {facts['ref']}, Will {facts['will']}"
            return (
                facts,
                f"{name} (3): Init +2; Atk bite +3 melee (1d6); AC 14; HD 2d8; hp 9; MV 40’; Act 1d20; SP venom (DC 12 Fort save or sleep); {saves}; AL N.",
            )
        level = dice.randint(1, 9)
        return {"name": name, "saves as": f"F{level}"}, dice.choice(
            [
                f"{name}: AC 6 [13], HD 11+1 (19hp), Att 1 × bite (1d8), THAC0 15 [+4], MV 150’ (50’), SV D10 W11 P12 B13 S14 ({level}), ML 8",
                f"{name}\nArmor Class: 7\nHit Dice: 12*\nAttacks: 1 bite\nSave As: Fighter: {level}\nMorale: 6",
                f"{name} (4): AC 6; HD 10; hp 5, 4, 3; #AT 1; D 1-6; MV 120' (40'); Save F{level}; ML 8",
            ]
        )

    def page(self):
        dice = self.dice
        entries = [self.character(name) for name in dice.sample(NAMES, dice.randint(1, 3))]
        if self.between != "\n":
            entries += [self.monster(name) for name in dice.sample(BEASTS, dice.randrange(3))]
            dice.shuffle(entries)
        text = self.between.join(text for _, text in entries)
        if self.width:
            text = "\n".join(
                line
                if "|-" in line or line.startswith("|")
                else textwrap.fill(line, self.width, expand_tabs=False, break_on_hyphens=False)
                for line in text.split("\n")
            )
        return [facts for facts, _ in entries], dice.choice(
            ["", "Here are the pregens for Saturday, as promised.\n\n"]
        ) + text


def as_read(name, text):
    # With average scores, a monster's targets show the level that was read.
    party = savecards.load(savecards.Source(name, text.encode()), rules=AVERAGE)
    return [(one.name, one.targets, one.hazards) for one in party.characters]


def outcome(seed):
    people, text = Layout(random.Random(seed)).page()
    try:
        found = as_read("post.txt", text)
    except savecards.UserError as error:
        return "refused", text, error
    expected = as_read("party.json", json.dumps(people))
    return ("right" if found == expected else "misread"), text, [one[:2] for one in found]


@pytest.mark.parametrize("batch", range(4))
def test_any_layout_is_read_right_or_refused(batch):
    outcomes = [outcome(seed) for seed in range(batch * 200, (batch + 1) * 200)]
    assert [(text, found) for kind, text, found in outcomes if kind == "misread"] == []
    assert sum(kind == "right" for kind, _, _ in outcomes) > 0.9 * len(outcomes)
