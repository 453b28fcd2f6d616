"""Which parts of a note are the GM's."""

import re
from itertools import chain
from typing import NamedTuple

from savecards.reading.grammar.matching import Matcher, whole
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, Tokens, as_typed, has_any, words_are
from savecards.reading.words.vocabulary import is_a_topic, other_lexicons

_STOPS = (".", ";", "!", "?")
_MARKS_OF_A_LABEL = frozenset(":：([{")
_ADDRESS = r"\b(?:https?|mailto):\S+"
_TOPICS = (
    Tag.FIELD, Tag.SCORE, Tag.CLASS, Tag.HAZARD, Tag.AUGUR, Tag.LABEL, Tag.PROSE, Tag.ELSEWHERE, Tag.SOURCE,
    Tag.ITEM, Tag.PROTECTIVE, Tag.ARMS, Tag.GEAR, Tag.CONSUMABLE, Tag.CONTAINER, Tag.UNUSED, Tag.WORN, Tag.COMPANION,
    Tag.IMMUNE, Tag.WARD, Tag.OTHER_ROLL, Tag.SITUATION, Tag.PLACE, Tag.DEAD, Tag.RETIRED, Tag.ORDINAL, Tag.DURATION,
)  # fmt: skip
_BESIDE_A_TOPIC = (Tag.ARTICLE, Tag.OF, Tag.AND, Tag.AGAINST, Tag.ALL, Tag.QUALIFIER, Tag.SECTION)


class Parted(NamedTuple):
    shown: str
    secrets: tuple[str, ...] = ()
    word: str = ""  # where only a word within a sentence marks it


def secret_parts(text: str, lexicon: Lexicon) -> Parted:
    """A label's reach is to the end of the note, and so is that of a word such as "secretly"."""
    parted = labelled_secrets(text, lexicon)
    tokens = lexicon.tokens(parted.shown) if lexicon.may_have(parted.shown, Tag.GM) else []
    mark = next((index for index in range(len(tokens)) if _is_a_mark(tokens, index)), None)
    if mark is None:
        return parted
    start = _start_of_its_sentence(tokens, 0, mark)
    if words_are(tokens[start:], Tag.GM, Tag.ONLY):  # it stands last, so it marks all that is before it
        start = 0
    shown, secret = as_typed(parted.shown, tokens[:start]), as_typed(parted.shown, tokens[start:])
    return Parted(shown.strip(" ,;-"), (secret, *parted.secrets), tokens[mark].text)


def unknown_label(text: str, lexicon: Lexicon) -> tuple[int, str] | None:
    """Where the first label that isn't understood starts, and its words. They may mark what follows as the GM's."""
    if _MARKS_OF_A_LABEL.isdisjoint(text):
        return None
    tokens = lexicon.tokens(re.sub(_ADDRESS, lambda address: " " * len(address[0]), text))
    matcher, starts = Matcher(tokens), [0]  # of the clause, and of those around its brackets
    for index, token in enumerate(tokens):
        label: Tokens = ()
        if token.has(Tag.FIRST):
            starts = [index]
        if token.has(":") and not (index and matcher.at("no_labels_colon", index - 1)):
            label, starts[-1] = tokens[starts[-1] : index], index + 1
        elif token.has("("):
            opening = matcher.at("opening_bracket", index) if starts == [index] else None
            if not opening and token.has(Tag.FIRST) and text[token.start] == "[":  # a line of its own
                opening = matcher.at("bracket_alone", index)
            label = tokens[index : opening.end] if opening else ()
            starts.append(index + 1)
        elif token.has(")") and len(starts) > 1:
            starts.pop()
        elif token.has(*_STOPS, ",") or (token.has("/") and not token.has(Tag.GLUED)):
            starts[-1] = index + 1
        # "Ref: +2" is a save, but "Ref: a spy" is the referee's.
        if has_any(label, Tag.TOTAL) and has_any(tokens[index + 1 : index + 2], Tag.SIGNED, Tag.NUMBER):
            continue
        if has_any(label, Tag.WORD) and not lexicon.remember(_is_understood, as_typed(text, label)):
            return len(text[: label[0].start].rstrip("([ ")), as_typed(text, label)
    return None


def _is_understood(label: str, lexicon: Lexicon) -> bool:
    """It names a topic, and says no more. Each word of "Not for her" is known, but none is a topic."""
    for one in chain([lexicon], other_lexicons(label, lexicon)):
        tokens = one.tokens(label)
        others = [token for token in tokens if token.has(Tag.WORD) and not token.has(*_TOPICS)]
        strange = [token for token in others if not token.has(*_BESIDE_A_TOPIC)]
        names_a_topic = has_any(tokens, *_TOPICS) or any(is_a_topic(token.text) for token in others)
        if whole("named_thing", tokens) or (names_a_topic and all(is_a_topic(token.text) for token in strange)):
            return True
    return False


def labelled_secrets(text: str, lexicon: Lexicon) -> Parted:
    """Only what has a label or a bracket: "Secret: a spy", "(GM: a spy)", "A spy (GM only)"."""
    if not lexicon.may_have(text, Tag.GM):
        label = " ".join(text.partition(":")[0].split()[-3:]) if ":" in text else ""  # it may be in another language
        others = other_lexicons(label, lexicon) if label else ()
        return next((labelled_secrets(text, one) for one in others if one.may_have(label, Tag.GM)), Parted(text))
    tokens = lexicon.tokens(text)
    matcher = Matcher(tokens)
    shown, secrets, index = [], [], 0
    while index < len(tokens) and (match := matcher.first("gms_part", index)):
        start = match.start
        if match.part("mark"):  # it marks its whole sentence
            start = _start_of_its_sentence(tokens, index, start - 1)
        elif match.part("label"):  # the label's other words go with it
            while start > index and tokens[start - 1].has(Tag.WORD, "(", "=") and not tokens[start].has(Tag.FIRST):
                start -= 1
        is_label_alone = match.part("label") and not has_any(tokens[start : match.start], Tag.UNKNOWN, Tag.SIGNED)
        shown.append(as_typed(text, tokens[index:start]))
        secret = match.part("secret") if is_label_alone or match.part("within") else tokens[start : match.end]
        secrets.append(as_typed(text, secret))
        index = match.end
    if not secrets:
        return Parted(text)
    shown.append(as_typed(text, tokens[index:]))
    return Parted(" ".join(filter(None, shown)).strip(" ,;-"), tuple(filter(None, secrets)))


def _is_a_mark(tokens: Tokens, index: int) -> bool:
    """ "Knows a secret way in" has none, but "SECRET" and "#secret" are marks."""
    token = tokens[index]
    is_a_tag = index > 0 and tokens[index - 1].has("#")
    is_in_passing = index > 0 and tokens[index - 1].has(Tag.ARTICLE) and not has_any(tokens, Tag.ONLY)  # "Ask the DM"
    if is_in_passing and " " not in token.text and not has_any(tokens[index - 2 : index - 1], Tag.PREPOSITION):
        return False
    return token.has(Tag.SECRECY) or (token.has(Tag.GM) and (token.text.isupper() or is_a_tag))


def _start_of_its_sentence(tokens: Tokens, low: int, index: int) -> int:
    starts = (at for at in range(index, low, -1) if tokens[at - 1].has(*_STOPS) or tokens[at].has(Tag.FIRST))
    return next(starts, low)
