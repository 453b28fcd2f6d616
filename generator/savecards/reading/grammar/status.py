"""The ways to say that a character is dead or retired."""

from itertools import chain

from savecards.reading.grammar.headings import heading_of
from savecards.reading.grammar.matching import Match, Matcher, whole
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, Tokens, as_typed, has_any, is_just, words_are
from savecards.reading.words.vocabulary import other_lexicons

DEAD, RETIRED = "dead", "retired"
ALIVE = "alive"
UNSURE = "unsure"  # it speaks of a death, in words that are not all understood
PERHAPS_ANOTHERS = "perhaps another's"  # "Father killed by orcs"
_LONGEST = 300
_MARKS_BY_A_NAME = frozenset("([-–—†✝☠💀⚰")


def of_a_note(text: str, lexicon: Lexicon) -> str:
    """Dead or retired only where the note says nothing else. Empty where it isn't about that."""
    if not lexicon.may_have(text[:_LONGEST], Tag.DEAD, Tag.RETIRED):
        return ""
    tokens = lexicon.tokens(text[:_LONGEST])
    matcher = Matcher(tokens)
    if death := matcher.whole("death"):
        return _reason(death)
    if matcher.whole("someones_death"):
        return PERHAPS_ANOTHERS
    return UNSURE if matcher.at("death_and_more", 0) and not has_any(tokens, Tag.ALIVE, Tag.NOT) else ""


def of_a_status(text: str, lexicon: Lexicon) -> str:
    """Empty where the words are about something else, such as "poisoned"."""
    for one in chain([lexicon], other_lexicons(text, lexicon)):
        tokens = one.tokens(text[:_LONGEST])
        if death := whole("death", tokens):
            return _reason(death)
        if has_any(tokens, Tag.DEAD, Tag.RETIRED):
            return ALIVE if has_any(tokens, Tag.ALIVE, Tag.NOT) else UNSURE
        if has_any(tokens, Tag.ALIVE):
            return ALIVE
    return ""


def of_a_tick(field: str, text: str, lexicon: Lexicon) -> str:
    """Under `dead`, `retired` or `alive`."""
    tokens = lexicon.tokens(text[:_LONGEST])
    is_ticked = text == "1" or (is_just(tokens, Tag.YES))
    if is_ticked or text == "0" or (is_just(tokens, Tag.NO)):
        if field == ALIVE:
            return ALIVE if is_ticked else DEAD
        return field if is_ticked else ALIVE
    return of_a_status(text, lexicon) or UNSURE


def of_a_name(name: str, lexicon: Lexicon) -> tuple[str, str]:
    """What a mark by the name says, as in "Bran †" and "Bran (dead)", and the name without it."""
    if _MARKS_BY_A_NAME.isdisjoint(name) and not name.startswith("RIP "):
        return "", name
    match = whole("marked_name", lexicon.tokens(name))
    if match is None or (match.span("mark")[0] == 0 and match.part("mark")[0].text.istitle()):
        return "", name
    return RETIRED if has_any(match.part("mark"), Tag.RETIRED) else DEAD, as_typed(name, match.part("name"))


def of_a_section(title: str, lexicon: Lexicon) -> str:
    """For a sheet, key, caption or heading that is a graveyard. "Dead Marshes" is not one."""
    for one in chain([lexicon], other_lexicons(title[:_LONGEST], lexicon) if len(title) < 30 else ()):
        if reason := _of_a_section(heading_of(title.partition(" (")[0], one).tokens):
            return reason
    return ""


def _of_a_section(tokens: Tokens) -> str:
    graves = (Tag.GRAVEYARD, Tag.DEAD, Tag.RETIRED)
    beside = (Tag.GROUP, Tag.COMPANION, Tag.ARTICLE, Tag.OF, Tag.AND, Tag.PLACE)
    if not has_any(tokens, *graves):
        return ""
    if not words_are(tokens, *graves, *beside):
        return UNSURE
    return DEAD if has_any(tokens, Tag.GRAVEYARD, Tag.DEAD) else RETIRED


def _reason(death: Match) -> str:
    return RETIRED if has_any(death.part("gone"), Tag.RETIRED) else DEAD
