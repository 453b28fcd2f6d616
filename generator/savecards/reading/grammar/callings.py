"""A calling is a class with its level. Here too are primaries, Hit Dice, and what a monster saves as."""

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from savecards.common.errors import closest
from savecards.common.text import fold, listing
from savecards.reading.grammar.matching import BadValueError, Matcher, first, whole
from savecards.reading.grammar.numbers import signed_number
from savecards.reading.words.lexicon import Lexicon, key_of, lexicon_file, listed
from savecards.reading.words.tokens import Tag, Token, Tokens, as_typed, has_any, is_just, words_are
from savecards.reading.words.vocabulary import other_lexicons
from savecards.rules.variant import Variant

_MONSTERS_DIE = "8"
_LEAD_IN = (Tag.QUALIFIER, Tag.ARTICLE, Tag.CIRCUMSTANCE, Tag.CONDITION, Tag.PREPOSITION)  # "as a fighter 4"
_COUSINS = {"wizard": "magic-user", "warrior": "fighter", "fighter": "warrior", "magicuser": "wizard", "mu": "wizard",
            "rogue": "thief", "priest": "cleric"}  # fmt: skip


class Calling(NamedTuple):
    classes: tuple[str, ...] = ()  # what it may mean: "Mago" is one game's magic-user and the other's wizard
    level: int | None = None
    unknown: str = ""  # a class that no lexicon has, as typed
    is_a_letter: bool = False
    is_hit_dice: bool = False
    remark: str = ""  # a bracket that is not understood


NORMAL_HUMAN = Calling(level=0)


def calling(text: str, lexicon: Lexicon) -> Calling:
    """Reads "Fighter", "F3" and "3rd-level lawful human fighter"."""
    tokens = lexicon.tokens(text)
    if is_just(tokens, Tag.NORMAL_HUMAN):
        return Calling((), 0, text)
    if is_just(tokens, Tag.CLASS):  # as most are
        return Calling(tokens[0].meanings(Tag.CLASS))
    level, rest = _without_level(tokens)
    numbers = [token.text for token in tokens if token.has(Tag.NUMBER)]
    if len(numbers) > 4:
        raise BadValueError('has numbers that may be scores. Label each, as in "Str 13".')
    if len(numbers) > 1 and sum(token.has(Tag.CLASS, Tag.LETTER) for token in tokens) == 1:
        name = next(token.text for token in tokens if token.has(Tag.CLASS, Tag.LETTER))
        raise BadValueError("gives two levels: expected one.", *(f"{name} {number}" for number in numbers[:2]))
    # After a dash may come the level's title.
    dash = next((index for index, token in enumerate(rest) if token.has("-") and not token.has(Tag.GLUED)), len(rest))
    has_title = has_any(rest[:dash], Tag.CLASS) and not has_any(rest[dash:], Tag.CLASS, Tag.NUMBER)
    words = [token for token in (rest[:dash] if has_title else rest) if token.has(Tag.WORD, Tag.NUMBER, Tag.SIGNED)]
    words = [one for one in words if one.has(Tag.CLASS) or not one.has(Tag.BESIDE, Tag.ARTICLE, Tag.OF)] or words
    if is_just(words, Tag.LETTER) and level is not None and not words[0].has(Tag.CLASS):
        return Calling(_lettered(words[0], lexicon), level, is_a_letter=True)
    if len(words) == 2 and set(words[0].meanings(Tag.CLASS)) & set(words[1].meanings(Tag.LETTER)):
        words = words[:1]  # "Dwarf (D1)"
    if len(words) == 2 and all(word.has(Tag.CLASS) for word in words):  # beside a race, the class decides
        words = [word for word in words if not _is_a_race(word, lexicon)] or words
    if is_just(words, Tag.CLASS):
        return Calling(words[0].meanings(Tag.CLASS), level)
    if all(word.has(Tag.BESIDE) for word in words) and level == 0:
        return NORMAL_HUMAN
    unknown = as_typed(text, words) if len(words) == len(tokens) - 1 or level is not None else text
    return Calling((), level, unknown if words else "")


def calling_in_any_language(text: str, lexicon: Lexicon) -> Calling:
    own = calling(text, lexicon)
    others = (calling(text, other) for other in other_lexicons(text, lexicon)) if own.unknown else ()
    return next((other for other in others if other.classes), own)


def _without_level(tokens: Tokens) -> tuple[int | None, Tokens]:
    matcher = Matcher(tokens)
    match = matcher.whole("shorthand") or matcher.first("level") or matcher.first("nth")
    if match is None:
        dashed = [token for token in tokens if token.has(Tag.MINUS) and token.has(Tag.GLUED)]
        return (-dashed[0].number, [token for token in tokens if token is not dashed[0]]) if dashed else (None, tokens)
    rest = [*match.part("letter"), *tokens[: match.start], *tokens[match.end :]]
    return abs(match.part("level")[0].number), rest


def _lettered(token: Token, lexicon: Lexicon) -> tuple[str, ...]:
    """German D4 is a thief, and English D4 a dwarf. Tables use both, so only the user's language settles it."""
    letters = lexicon_file(lexicon.lang).get(Tag.LETTER, {}) if lexicon.is_settled else {}
    own = tuple(name for name, spellings in letters.items() if key_of(token.text) in map(key_of, listed(spellings)))
    return own or token.meanings(Tag.LETTER)


def _is_a_race(token: Token, lexicon: Lexicon) -> bool:
    return lexicon.tokens(token.meanings(Tag.CLASS)[0])[0].has(Tag.RACE)


def likely_class(text: str, classes: Collection[str]) -> str | None:
    """None for a mage or a fighter/thief: games differ on them, and a wrong class is a wrong number."""
    if fold(text) == "mage" or not text.replace("-", "").replace(" ", "", 1).isalpha():
        return None
    if (cousin := _COUSINS.get(fold(text), "")) in classes:
        return cousin
    return None if any(fold(word) in map(fold, classes) for word in text.split()) else closest(text, classes)


def hit_dice(text: str, lexicon: Lexicon) -> Calling:
    """A fighter of that level. Less than one die is a normal human."""
    match = whole("hit_dice", lexicon.tokens("½" if text in ("0.5", ".5", "0,5") else text))
    if match and (small := match.part("small")) and not (small[1:2] and small[1].has("/") and small[0].number != 1):
        return Calling((), 0, is_hit_dice=True)
    if match and (dice := match.part("dice")):
        count, _, sides = dice[0].text.lower().replace("w", "d").partition("d")
        level, plus = int(count[:3] or 1), signed_number(match.part("plus"))
        if sides in ("", _MONSTERS_DIE) and -plus <= level:  # or it is a range, such as 3-7
            level = 0 if level == 1 and plus < 0 else level
            return Calling(("fighter",) if level else (), level, is_hit_dice=True)
    raise BadValueError(
        "is not one number of Hit Dice. Give what it saves as, such as F4, or its Ref, Fort and Will for DCC."
    )


def saves_as(text: str, lexicon: Lexicon) -> Calling | None:
    """None where it only points to the Hit Dice."""
    tokens = lexicon.tokens(text)
    remark = ""
    if (bracket := first("bracket", tokens)) and bracket.start and not whole("calling", tokens):
        is_understood = words_are(tokens[bracket.start :], Tag.FIELD, Tag.QUALIFIER, Tag.FILLER)
        remark = "" if is_understood else as_typed(text, tokens[bracket.start :])
        tokens = tokens[: bracket.start]
    while len(tokens) > 1 and tokens[0].has(*_LEAD_IN) and not tokens[0].has(Tag.LETTER):
        tokens = tokens[1:]
    text = as_typed(text, tokens)
    if len(tokens) == 1 and "hd" in tokens[0].meanings(Tag.FIELD):
        return None
    if is_just(tokens, Tag.NORMAL_HUMAN):
        return NORMAL_HUMAN._replace(remark=remark)
    if whole("hit_dice", tokens):
        return hit_dice(text, lexicon)._replace(remark=remark)
    found = calling_in_any_language(text, lexicon)
    if found.level is None or found.unknown or (found.level and not found.classes and not whole("level", tokens)):
        raise BadValueError("can't be read as one class and level: expected such as F4, Elf 1, NH, or Hit Dice.")
    return found._replace(classes=found.classes or (("fighter",) if found.level else ()), remark=remark)


def primary(text: str, lexicon: Lexicon, rules: Variant) -> tuple[str, ...]:
    for one in chain([lexicon], other_lexicons(text, lexicon)):
        words = [token for token in one.tokens(text) if token.has(Tag.WORD, Tag.NUMBER) and not token.has(Tag.AND)]
        if is_just(words, Tag.NO):
            return ()
        named = [[key for key in rules.saves if key.lower() in word.meanings(Tag.SCORE)] for word in words]
        if named and all(named):
            return tuple(dict.fromkeys(keys[0] for keys in named))
    raise BadValueError(f"is not an ability: expected {listing(rules.saves, 'or')}, two as in STR+DEX, or none.")
