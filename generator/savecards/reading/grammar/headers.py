"""A line that says who someone is: a name alone, or a header such as "Ulric the Bold, Lawful Fighter 3"."""

from typing import NamedTuple

from savecards.reading.grammar.matching import Match, Matcher, whole
from savecards.reading.words.tokens import Tag, Tokens, as_typed, has_any, is_just, words_are

_LONGEST = 45  # tokens
_MOST_WORDS = 8
_JOINTS = (",", ":", "-", "(", ".", ";")
# A line of nothing but these is a section, an alignment or a greeting.
_NO_NAME = (
    Tag.BESIDE, Tag.SECTION, Tag.GROUP, Tag.PLACE, Tag.LABEL, Tag.PROSE, Tag.ELSEWHERE, Tag.GM, Tag.QUALIFIER,
    Tag.UNUSED, Tag.WORN, Tag.ARTICLE, Tag.OF, Tag.AND, Tag.ONLY, Tag.FIELD, Tag.BANNER, Tag.GRAVEYARD, Tag.ALIVE,
    Tag.DEAD, Tag.RETIRED,
)  # fmt: skip


class Header(NamedTuple):
    name: str = ""
    calling: str = ""  # class and level, as typed
    has_class: bool = True
    has_level: bool = True
    occupation: str = ""
    rest: str = ""  # what follows it on the line
    is_firm: bool = True  # set off from its name, and in known words. If not, only scores beside it make it someone's
    late_name: str = ""  # after the calling, where it may be a rank or a player instead


class Name(NamedTuple):
    text: str
    how_many: str = ""  # "Goblins (6)"
    is_numbered: bool = False  # "3. The Crypt"


def name_in(text: str, tokens: Tokens, is_sure: bool = False) -> Name | None:
    """Where a line could be one. A line that `is_sure` stands where nothing else could."""
    match = whole("name_line", tokens) if len(tokens) <= _LONGEST else None
    if match is None or not has_any(name := match.part("name"), Tag.WORD):
        return None
    words = [token for token in name if token.has(Tag.WORD)]
    is_a_section = words_are(words, *_NO_NAME) and not has_any(words, Tag.CLASS, Tag.NORMAL_HUMAN)
    is_a_place = words[0].has(Tag.PLACE) and has_any(name[1:3], Tag.NUMBER)
    if is_a_section or is_a_place or words[0].has(Tag.GREETING) or len(words) > _MOST_WORDS:
        return None
    common = sum(not word.has(Tag.CAPITAL, Tag.PARTICLE, Tag.GLUED) for word in words)
    has_a_number = has_any(name[:-1], Tag.NUMBER, Tag.DICE)
    if common > 2 + is_sure or name[0].has("(") or (not is_sure and (has_a_number or not words[0].has(Tag.CAPITAL))):
        return None
    return Name(as_typed(text, name), as_typed(text, match.part("count")), bool(match.part("numbering")))


def passing_name_in(text: str, tokens: Tokens) -> Name | None:
    """At the end of some prose: "In the corner are 4 orcs", "It is dark. Giant rat"."""
    if running := Matcher(tokens[-8:]).first("running_name"):
        return Name(as_typed(text, running.part("name")), as_typed(text, running.part("count")))
    stops = [index for index, token in enumerate(tokens[:-1]) if token.has(".", "!")]
    last_sentence = tokens[stops[-1] + 1 :] if stops else tokens
    return None if has_any(last_sentence, Tag.VERB, Tag.IT) else name_in(text, last_sentence, is_sure=not stops)


def header_in(text: str, tokens: Tokens) -> Header | None:
    if len(tokens) > _LONGEST:
        return None
    if numbering := Matcher(tokens).at("numbering", 0):
        tokens = tokens[numbering.end :]
    matcher = Matcher(tokens)
    if has_any(tokens, Tag.CLASS, Tag.LETTER, Tag.NORMAL_HUMAN) and (match := matcher.first("calling")):
        return _with_a_level(text, tokens, match)
    match = matcher.whole("other_header")
    if match and (header := _of_another_class(text, match)):
        return header
    match = matcher.whole("class_header") if has_any(tokens, Tag.CLASS) else None
    if match is None:
        return None
    name = _name_before(text, match.part("name"))
    return None if name is None else Header(name, as_typed(text, match.part("classes")), has_level=False)


def _with_a_level(text: str, tokens: Tokens, match: Match) -> Header | None:
    before, calling, after = tokens[: match.start], tokens[match.start : match.end], tokens[match.end :]
    name = _name_before(text, before)
    rest = _trimmed(after)
    if name is None or (
        after and after[0].has(Tag.WORD) and not after[0].has(Tag.OF, Tag.FROM, Tag.CAPITAL, Tag.FIELD)
    ):
        return None  # a sentence runs straight on
    is_set_off = not before or before[-1].has(*_JOINTS, Tag.ARTICLE)
    is_firm = is_set_off and (has_any(calling, Tag.CLASS) or not name or has_any(before[-1:], ",", "-"))
    # "His brother Col, a 2nd level thief, was killed" is a sentence.
    is_a_sentence = has_any([*before[-1:], calling[0]], Tag.ARTICLE) and len(rest) > 2 and not rest[0].has(Tag.CAPITAL)
    header = Header(name, as_typed(text, calling), is_firm=is_firm and not is_a_sentence)
    if not rest:
        return header
    # A second number or class may be the true one, so it stays with the calling, to be refused there.
    has_a_number = any(token.has(Tag.NUMBER) and not _is_explained(rest, index) for index, token in enumerate(rest))
    if (has_a_number or has_any(rest, Tag.CLASS)) and not has_any(rest, Tag.GM):
        return header._replace(calling=as_typed(text, [*calling, *after]))
    late = None if name else name_in(text, rest)
    return header._replace(rest=as_typed(text, rest), late_name=late.text if late else "")


def _is_explained(tokens: Tokens, index: int) -> bool:
    """The 30 of "age 30" or "30 gp"."""
    beside = [token for token in tokens[max(0, index - 2) : index + 2] if "level" not in token.meanings(Tag.FIELD)]
    return tokens[index].number > 36 or has_any(beside, Tag.LABEL, Tag.OTHER_ROLL, Tag.UNIT, Tag.PLACE)


def _of_another_class(text: str, match: Match) -> Header | None:
    """ "Zed, level 3 warlock" names a class that the rules lack, and "0-level cooper" an occupation."""
    name, trade, level = _name_before(text, match.part("name")), match.part("trade"), match.part("level")[0].number
    says_level = any("level" in token.meanings(Tag.FIELD) for token in match.matcher.tokens)
    if (
        name is None
        or not (says_level or (name and trade[0].has(Tag.CAPITAL)))
        or has_any(trade, Tag.PLACE, Tag.LABEL, Tag.ELSEWHERE)
    ):
        return None
    if level == 0 or not trade:
        return Header(name, f"level {abs(level)}", False, True, as_typed(text, trade), is_firm=not trade and not name)
    return Header(name, f"{as_typed(text, trade)} {abs(level)}", is_firm=False)


def _name_before(text: str, tokens: Tokens) -> str | None:
    """None where the words are no name. An alignment or a race may stand between a name and a class."""
    tokens = _trimmed(tokens, Tag.ARTICLE)
    while tokens and tokens[-1].has(Tag.BESIDE, Tag.RACE) and (len(tokens) == 1 or tokens[-2].has(*_JOINTS)):
        tokens = _trimmed(tokens[:-1])
    if len(tokens) > 1 and tokens[-1].text == "is":
        tokens = tokens[:-1]
    name = name_in(text, tokens) if tokens else Name("")
    is_a_place = is_just(tokens, Tag.PLACE)
    return None if name is None or is_a_place or has_any(tokens, Tag.VERB) else name.text


def _trimmed(tokens: Tokens, *more: str) -> Tokens:
    """Without the punctuation that joins it to its neighbours."""
    start, end = 0, len(tokens)
    while start < end and tokens[start].has(*_JOINTS, ")"):
        start += 1
    opened = sum(token.has("(") - token.has(")") for token in tokens[start:])
    while end > start and (tokens[end - 1].has(*_JOINTS, *more) or (opened < 0 and tokens[end - 1].has(")"))):
        opened += tokens[end - 1].has(")")
        end -= 1
    return tokens[start:end]
