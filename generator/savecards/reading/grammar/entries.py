"""A list cut into its entries, each with the labels and the words before it that are its context."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from savecards.reading.grammar.matching import Matcher, first, whole
from savecards.reading.words.tokens import SAVES_WORD, Tag, Token, Tokens, has_any, is_just, split, words_are

SCOPES = (Tag.ALL, Tag.SCORE, Tag.TOTAL, Tag.HAZARD, SAVES_WORD)  # what a bonus may be to
_LONGEST_ENTRY = 200  # tokens
_THINGS = (Tag.ITEM, Tag.PROTECTIVE, Tag.ARMS, Tag.GEAR, Tag.CONSUMABLE)
_LIMITS = (Tag.AGAINST, Tag.ONLY, Tag.CONDITION, Tag.PREPOSITION, Tag.UNTIL)
_BEAR_ON_PARTS = frozenset([Tag.FIRST, Tag.SIGNED, Tag.AND, *"(),;.!/"])
_COMMA, _SEMICOLON, _STOP, _LINE = ",", ";", ".", "\n"


@dataclass(eq=False, repr=False)
class ListEntry:
    tokens: list[Token]
    label: Tokens = ()  # the "Lost" of "Lost: sword, ring"
    label_is_far: bool = False  # past a semicolon, which may have ended its reach
    before: list[Tokens] = field(default_factory=list)  # the entries before it in its sentence
    afterthoughts: list[Tokens] = field(default_factory=list)  # the "Sold it" of "Ring +1. Sold it."


def entries(tokens: Tokens) -> list[ListEntry]:
    found: list[ListEntry] = []
    label: Tokens = ()
    label_heads_lines = label_is_far = False
    sentence: list[Tokens] = []
    parts = list(_parts(tokens))
    for index, (separator, part) in enumerate(parts):
        is_above_a_line = index + 1 < len(parts) and parts[index + 1][0] == _LINE
        if separator in (_STOP, _LINE) and not label_heads_lines:
            label = ()
        label_is_far = label_is_far or separator == _SEMICOLON
        if separator in (_STOP, _SEMICOLON):
            sentence = []
        colon = _end_of_label(part)
        if colon is not None:
            label, part, label_is_far, sentence = part[:colon], part[colon + 1 :], False, []
            label_heads_lines = not part
        elif is_above_a_line and separator != _COMMA and _is_about_use(part):
            label, part, label_is_far, label_heads_lines = part, [], False, True
        elif found and _is_an_afterthought(part):
            found[-1].afterthoughts.append(part)
            continue
        elif found and len(found[-1].tokens) < _LONGEST_ENTRY and _goes_on(found[-1].tokens, separator, part):
            found[-1].tokens += tokens[_index_after(tokens, found[-1].tokens[-1]) : _index_after(tokens, part[-1])]
            continue
        if part:
            found.append(ListEntry(list(part), label, label_is_far, sentence[-20:]))
            sentence.append(part)
    return found


def _index_after(tokens: Tokens, token: Token) -> int:
    return bisect_right(tokens, token.start, key=attrgetter("start"))


def _parts(tokens: Tokens) -> Iterator[tuple[str, Tokens]]:
    """Each with the separator before it."""
    start, depth, before = 0, 0, _STOP
    has_a_plus = False
    for index, token in enumerate(tokens):
        if token.tags.isdisjoint(_BEAR_ON_PARTS):
            continue
        if token.has(Tag.FIRST) and index > start and not (depth and has_any(tokens[index : index + 20], ")")):
            yield before, tokens[start:index]
            start, depth, before, has_a_plus = index, 0, _LINE, False
        elif token.has(Tag.FIRST) and index and before == _COMMA:
            continue
        elif token.has(Tag.FIRST) and index and before == _SEMICOLON:
            before = _LINE
        depth = max(0, depth + token.has("(") - token.has(")"))
        has_a_plus = has_a_plus or token.has(Tag.SIGNED)
        if not depth and (separator := _separator(tokens, index, has_a_plus)):
            if index > start:
                yield before, tokens[start:index]
            start, before, has_a_plus = index + 1, separator, False
    if start < len(tokens):
        yield before, tokens[start:]


def _separator(tokens: Tokens, index: int, has_a_plus: bool) -> str:
    token = tokens[index]
    if token.has(",", ";"):
        return _COMMA if token.has(",") else _SEMICOLON
    if not token.has(".", "!", "/", Tag.AND):
        return ""
    following = tokens[index + 1 : index + 9]
    if token.has(".", "!"):
        is_short_form = index > 0 and whole("short_form", tokens[index - 1 : index + 2])
        return "" if is_short_form or has_any(following[:1], Tag.GLUED) else _STOP
    if token.has("/") and not token.has(Tag.GLUED) and not has_any(following[:1], Tag.HAZARD, Tag.SITUATION):
        return _SEMICOLON
    if (
        token.has(Tag.AND)
        and index
        and tokens[index - 1].has(Tag.ARMS, Tag.GEAR)
        and has_any(following[:2], Tag.ITEM, Tag.PROTECTIVE)
    ):
        return _COMMA  # "sword and ring"
    if token.has(Tag.AND, "/") and has_a_plus:  # "all +1 and poison +4", but not "+4 vs poison and spells"
        ahead = next((one for one in following if one.has(Tag.SIGNED, ",", ";", ".", Tag.FIRST, Tag.AND)), None)
        return _COMMA if ahead and ahead.has(Tag.SIGNED) else ""
    return ""


def _end_of_label(part: Tokens) -> int | None:
    """ "Poison: +4" is one entry, with no label."""
    if not has_any(part, ":", "-"):
        return None
    ends = (
        (":", "-") if part[0].has(Tag.PREPOSITION, Tag.CIRCUMSTANCE, Tag.UNUSED, Tag.WORN) else (":",)
    )  # "On mule - tent"
    colon = next((index for index, token in enumerate(part) if token.has(*ends, Tag.SIGNED)), None)
    if not colon or not part[colon].has(*ends) or has_any(part[:colon], "(") > has_any(part[:colon], ")"):
        return None
    after = part[colon + 1 :]
    is_a_bare_number = has_any(after[:1], Tag.SIGNED, Tag.NUMBER) and (len(after) == 1 or after[1].has("("))
    return None if is_a_bare_number or has_any(part[:colon], SAVES_WORD) else colon


def _is_about_use(part: Tokens) -> bool:
    says_so = first("not_in_use", part) is not None or has_any(part, Tag.WORN)
    return says_so and not has_any(part, Tag.SIGNED, Tag.UNKNOWN, *_THINGS)


def _is_an_afterthought(part: Tokens) -> bool:
    if has_any(part, Tag.SIGNED, *_THINGS):
        return False
    is_a_container = is_just(part, Tag.CONTAINER)
    starts_so = Matcher(part[:2]).at("put_away", 0) is not None
    is_an_answer = has_any(part, Tag.COUNTED) and words_are(part, Tag.COUNTED)
    return has_any(part, Tag.IT) or is_an_answer or (starts_so and not is_a_container)


def _goes_on(entry: Tokens, separator: str, part: Tokens) -> bool:
    """As in "+4 vs poison, spells", "all +2, only at night" and "Sword +1, +3 vs undead"."""
    if not has_any(entry, Tag.SIGNED):
        if is_just(part, Tag.SIGNED):  # "Ring of protection, +1"
            return separator == _COMMA
        is_a_threat = part[0].has(Tag.HAZARD, Tag.SITUATION, Tag.AND) and not has_any(part, Tag.SIGNED, Tag.IMMUNE)
        return separator == _COMMA and entry[0].has(Tag.IMMUNE) and is_a_threat
    if has_any(part, Tag.SIGNED):
        is_a_second_plus = part[0].has(Tag.SIGNED) and has_any(part[1:2], Tag.AGAINST)
        return separator == _COMMA and has_any(entry, Tag.ARMS) and is_a_second_plus
    if part[0].has("(") or (part[0].has(*_LIMITS) and (separator != _STOP or len(part) < 6)):
        return True
    threat = part[1:] if part[0].has(Tag.AND, Tag.ARTICLE) else part
    is_a_threat = has_any(threat[:1], Tag.HAZARD, Tag.SITUATION) and not has_any(part, Tag.NUMBER)
    return separator == _COMMA and has_any(entry, Tag.AGAINST) and is_a_threat


def core_and_remarks(tokens: Tokens) -> tuple[Tokens, list[Tokens]]:
    """The part with the number, and what stands in brackets."""
    core: list[Token] = []
    remarks: list[Tokens] = []
    matcher, index = Matcher(tokens), 0
    while index < len(tokens):
        bracket = matcher.at("bracket", index) if tokens[index].has("(") else None
        inside = tokens[index + 1 : bracket.end - 1] if bracket else [tokens[index]]
        if bracket is None or whole("bare_plus", inside):
            core += inside[-1:]
        elif inside:
            remarks.append(inside)
        index = bracket.end if bracket else index + 1
    with_a_plus = [remark for remark in remarks if has_any(remark, Tag.SIGNED)]
    if len(with_a_plus) != 1:
        return core, remarks
    remarks.remove(with_a_plus[0])
    # "Ring of protection (+2 AC, +1 saves)": only what is not plainly another roll is read.
    parts = split(with_a_plus[0], ",", ";") if sum(one.has(Tag.SIGNED) for one in with_a_plus[0]) > 1 else with_a_plus
    parts = [part for part in parts if has_any(part, SAVES_WORD) or not has_any(part, Tag.OTHER_ROLL)]
    pluses = {token.number for part in (core, *parts) for token in part if token.has(Tag.SIGNED)}
    name = [token for token in core if not token.has(Tag.SIGNED)]
    is_one_bonus = not has_any(core, Tag.SIGNED) or has_any(core, Tag.ARMS)
    if len(parts) == 1 and (is_one_bonus or (len(pluses) == 1 and not has_any(parts[0], Tag.AGAINST))):
        is_a_bare_size = has_any(name, Tag.PROTECTIVE) and not has_any(parts[0], *SCOPES, Tag.AGAINST)
        return ([*name, *parts[0]], remarks) if is_a_bare_size else (parts[0], [*filter(None, [name]), *remarks])
    return core, [*remarks, *parts]
