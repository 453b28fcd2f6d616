"""Birth augurs: by name, by effect or by their number on the d30."""

from itertools import chain

from savecards.reading.grammar.matching import BadValueError, whole
from savecards.reading.grammar.numbers import within
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import SAVES_WORD, Tag, Tokens, as_typed, has_any, is_just
from savecards.reading.words.vocabulary import other_lexicons
from savecards.rules.character import Augur
from savecards.rules.variant import Variant

SIZES = range(-6, 7)
_SMALL_WORDS = (Tag.FILLER, Tag.OF, Tag.ARTICLE, Tag.ALL, Tag.AGAINST, Tag.CONDITION, Tag.PREPOSITION)


def augur(text: str, lexicon: Lexicon, rules: Variant) -> Augur | None:
    """One that the rules don't know keeps its name as typed."""
    readings = (_augur(text, one, rules) for one in chain([lexicon], other_lexicons(text, lexicon)))
    own = next(readings)
    if own is None or not own.name or own.name in rules.augurs:
        return own
    return next((other for other in readings if other and other.name in rules.augurs), own)


def changes_no_save(name: str, lexicon: Lexicon) -> bool:
    """Whether this is the effect of one of the other augurs, such as "Melee damage rolls"."""
    tokens = lexicon.tokens(name)
    return has_any(tokens, Tag.OTHER_ROLL, Tag.SITUATION) and not has_any(tokens, SAVES_WORD)


def _augur(text: str, lexicon: Lexicon, rules: Variant) -> Augur | None:
    tokens = lexicon.tokens(text)
    if is_just(tokens, Tag.NO):
        return None
    parts = whole("augur", tokens)
    assert parts  # any text is a name
    size = within(parts.part("size")[0].number, SIZES) if parts.part("size") else None
    name = _name(text, parts.part("name"), rules)
    if not parts.part("roll"):
        return Augur(name, size)
    rolled = rules.rolled_augurs[within(parts.part("roll")[0].number, range(1, len(rules.rolled_augurs) + 1)) - 1]
    if name != rolled and name in rules.augurs:
        raise BadValueError(f'has the number of "{rolled}" and the name of another: give only the right one.')
    return Augur(rolled, size)


def _name(text: str, tokens: Tokens, rules: Variant) -> str:
    names = [token for token in tokens if token.has(Tag.AUGUR)]
    first_word = next((token for token in tokens if token.has(Tag.AUGUR) or not token.has(Tag.ARTICLE)), None)
    if not names or names[0] is not first_word:
        end = next((index for index, token in enumerate(tokens) if index and token.has("(", ":", ",")), len(tokens))
        return _by_effect(tokens, rules) or as_typed(text, tokens[:end])
    name, described = names[0].meanings(Tag.AUGUR)[0], tokens[tokens.index(names[0]) + 1 :]
    if not names[0].has(Tag.FIELD) or not has_any(described, Tag.WORD):
        return name
    # "Lucky sign" is the label of every augur on some sheets, and also the name of one.
    meant = names[1].meanings(Tag.AUGUR)[0] if names[1:] else _by_effect(described, rules)
    if not meant:
        raise BadValueError('may be another augur under the label "Lucky sign": expected its own name, then (+N).')
    return meant


def _by_effect(tokens: Tokens, rules: Variant) -> str:
    """Reads "Saving throws", "Reflex saves" or "Saves vs poison"."""
    if not has_any(tokens, SAVES_WORD):
        return ""
    words = [token for token in tokens if token.has(Tag.WORD) and not token.has(SAVES_WORD)]
    subjects = [token for token in words if token.has(Tag.TOTAL, Tag.HAZARD) or not token.has(*_SMALL_WORDS)]
    for name, effect in rules.augurs.items():
        if not subjects and len(effect.saves) == len(rules.saves):
            return name
        if len(subjects) == 1:
            is_its_save = len(effect.saves) == 1 and effect.saves[0].lower() in subjects[0].meanings(Tag.TOTAL)
            is_its_footnote = subjects[0].text.lower() in effect.footnote.split()
            if is_its_save or is_its_footnote or effect.hazard in subjects[0].meanings(Tag.HAZARD):
                return name
    return ""
