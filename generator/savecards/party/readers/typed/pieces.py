"""Plain text cut into pieces: each is a labelled value, a heading, a title or some loose text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from savecards.common.errors import refusal
from savecards.common.patterns import pattern
from savecards.party.fields import MONSTER_FIELDS, NUMBER_FIELDS, SCORE_FIELDS, field_for
from savecards.party.readers.typed.headings import Heading, Headings, as_title
from savecards.party.readers.typed.labels import EDGES, IS_KNOWN, is_known_label, labelled_parts, runs_long
from savecards.party.readers.typed.plain import Plain
from savecards.party.readers.typed.stats import Stat, stats_in
from savecards.party.records import STRIKE
from savecards.party.values import status
from savecards.party.vocabulary import any_of

MAX_PIECES = 1_000_000

_COMPANIONS = "henchman, retainer, hireling, follower, familiar, mount, steed, pet, companion, servant, squire, porter"
_GROUPS = (
    "party, characters, player characters, pcs, pregens, retainers, hirelings, henchmen, npcs, monsters, foes, alive, "
    "living, active"
)
_NAMES_A_MONSTER = pattern(r" *([A-Z][^:;.]{1,45}?)(?:(?:[:,]| -) *$|: *(?=Init\b))")
_NAME_AND_TRADE = pattern(r"[A-Z][\w' -]{1,30}, [a-z][a-z-]+(?: [a-z-]+){0,2}")
_IS_COMPANION = pattern(rf"{any_of(_COMPANIONS)}(?: ?#?\d)?", re.I)
_OPEN_BRACKET = pattern(r"[^\n(]*\((?:[^()]|\([^()]*\))*\)")
_IS_GROUP = pattern(rf"(?:the |our )?{any_of(_GROUPS)}", re.I)
_IS_BANNER = pattern(r"(?:character|pc|peasant|pregen|npc)? ?(?:no\.? |#| )\d{1,5}|generator settings", re.I)
_BETWEEN_STATS = pattern(r"[\s,;|/.:()\"'{}~-]*(?:(?:[+-]?\d|and|sv|saves?)[\s,;|/.:()]*)?", re.I)


class Role(Enum):
    STAT = auto()  # a number that a save comes from
    LABELLED = auto()
    HEADING = auto()  # a class, perhaps with a name and level
    TITLE = auto()  # a line that may be a name
    BANNER = auto()  # starts a character, but doesn't name it: "Character 2"
    GROUP = auto()  # "Retainers", "The fallen"
    TEXT = auto()


@dataclass(slots=True)
class Piece:
    role: Role
    label: str
    text: str
    line: int = 0
    gap: int = -1  # the blank lines above it, or -1 within a line
    depth: int = 0  # of a Markdown heading
    is_bullet: bool = False
    is_inline: bool = False  # a title or heading with its stats on the same line
    field: str | None = None
    heading: Heading | None = None
    fault: str = ""
    is_companion: bool = False  # a title such as "Henchman: Tom", in someone else's block
    companion_line: int = 0  # set on a companion's title and on the stats that stand beside it


def pieces_of(plain: Plain, source: str, headings: Headings) -> list[Piece]:
    cutter = _Cutter(plain, source, headings)
    pieces = list(islice(cutter.with_companions(cutter.pieces()), MAX_PIECES + 1))
    if len(pieces) > MAX_PIECES:
        raise refusal(source, f"is over the limit of {MAX_PIECES:,} values.")
    return pieces


class _Cutter:
    def __init__(self, plain: Plain, source: str, headings: Headings) -> None:
        self.plain, self.text, self.source = plain, plain.text, source
        self.headings = headings
        self.line, self.last_line = 1, -1
        self.position = 0  # up to which the text has been cut
        self.budget = 2 * MAX_PIECES
        self.next_field: str | None = None  # of the stat that ends the text being cut
        self.previous = Piece(Role.TEXT, "", "")

    def pieces(self) -> Iterator[Piece]:
        for chain in self._chains():
            for stat in chain if self._stands_apart(chain) else ():
                field = self.next_field = field_for(stat.heading)
                yield from self._worded(stat.start, ends_at_a_stat=True)
                role = Role.STAT if field in NUMBER_FIELDS else Role.LABELLED
                text = " ".join(stat.text.split())
                piece = self._placed(Piece(role, stat.heading, text, field=field, fault=stat.fault))
                if self._is_struck(stat):
                    piece.text = f"{STRIKE}{text}{STRIKE}"
                yield piece
                self.line = self.last_line = self.line + self.text.count("\n", stat.start, stat.end)
                self.position = stat.end
        yield from self._worded(len(self.text), ends_at_a_stat=False)

    def with_companions(self, pieces: Iterator[Piece]) -> Iterator[Piece]:
        """A companion's stats end with its line, or with its bracket."""
        first = last = 0
        for piece in pieces:
            if piece.is_companion and piece.is_inline:
                first = last = piece.line
                ahead = self.text[self.position : self.position + 600]
                if bracket := _OPEN_BRACKET.search(ahead, ahead.find(piece.label)):
                    last += bracket[0].count("\n")
            if first <= piece.line <= last:
                piece.companion_line = first
            yield piece

    def _chains(self) -> Iterator[list[Stat]]:
        """Stats that follow one another with only punctuation between."""
        chain: list[Stat] = []
        for stat in stats_in(self.text):
            self.budget -= 1
            if self.budget < 0:
                raise refusal(self.source, f"is over the limit of {MAX_PIECES:,} values.")
            if chain and (len(chain) > 200 or not _BETWEEN_STATS.fullmatch(self.text, chain[-1].end, stat.start)):
                yield chain
                chain = []
            elif chain and "\n" in self.text[chain[-1].end : stat.start] and self._label_before(chain[0]):
                yield chain  # a label's reach ends with its line
                chain = []
            chain.append(stat)
        if chain:
            yield chain

    def _before(self, stat: Stat) -> str:
        """The text since the last stat, on this line."""
        start = max(self.position, stat.start - 600)
        return self.text[start : stat.start].rpartition("\n")[2]

    def _label_before(self, stat: Stat) -> str:
        return next((label for label, _ in labelled_parts(self._before(stat)) if runs_long(label)), "")

    def _is_struck(self, stat: Stat) -> bool:
        line = self.text[max(0, stat.start - 600) : stat.start].rpartition("\n")[2]
        return line.count(STRIKE) % 2 == 1

    def _stands_apart(self, chain: list[Stat]) -> bool:
        """Whether these are stats, and not a sentence's "1 per 2 levels" or a bonus's "will +1"."""
        first = chain[0]
        before = self._before(first)
        label = self._label_before(first)
        scores = sum(field_for(stat.heading) in SCORE_FIELDS and stat.text[0] not in "+-" for stat in chain)
        has_colon = ":" in self.text[first.start : first.end]
        if scores >= 3 or (scores and len(chain) >= 3 and not label):
            return True
        if label:
            is_a_bonus = field_for(label) in ("bonus", "secret") and field_for(first.heading) in NUMBER_FIELDS
            return has_colon and not is_a_bonus and re.search(r"(?:[;|\t]|  ) *$", before) is not None
        if len(chain) > 1 or has_colon or field_for(first.heading) == "saves as":
            return True
        after = self.text[first.end : first.end + 12]
        if first.heading.islower() and first.heading in ("per", "will", "con", "int") and re.match(r" [a-z]", after):
            return False
        return re.search(r"(?:^|[,;|\t.:(-]|  ) *$", before) is not None or not re.match(r" [a-z]", after)

    def _placed(self, piece: Piece) -> Piece:
        piece.line = self.line
        if self.line != self.last_line:
            piece.gap = self.line - self.last_line - 1
            piece.depth = self.plain.depths.get(self.line, 0)
            piece.is_bullet = self.line in self.plain.bullets
        is_under_a_title = self.previous.role is Role.TITLE and (piece.gap == 0 or self.previous.depth > piece.depth)
        if is_under_a_title and piece.heading and piece.text.endswith(f"({piece.heading.name})"):
            # Under a name, the bracket in "Fighter 3 (Swordmaster)" is a rank or a player.
            piece.heading = piece.heading._replace(name="", rest=piece.heading.name)
        self.last_line, self.previous = self.line, piece
        return piece

    def _worded(self, end: int, ends_at_a_stat: bool) -> Iterator[Piece]:
        """The pieces of the text before the next stat."""
        lines = self.text[self.position : end].split("\n")
        starts_a_line = self.position == 0
        joined = 0
        for index, line in enumerate(lines):
            if index:
                self.line += 1
                starts_a_line = True
            if joined:
                joined -= 1
                self.last_line = self.line
                continue
            if not line.strip():
                continue
            if index + 1 < len(lines) and _is_cut_short(line, lines[index + 1]):
                line, joined = f"{line.rstrip()} {lines[index + 1].strip()}", 1
            is_last = ends_at_a_stat and index + joined == len(lines) - 1
            if not line.strip(EDGES + ".:()\"'{}~/-"):
                self.last_line = self.line if not is_last or not starts_a_line else self.last_line
                continue
            for piece in self._line_pieces(line, starts_a_line, is_last):
                yield self._placed(piece)
        self.position = end

    def _line_pieces(self, line: str, starts_a_line: bool, ends_at_a_stat: bool) -> Iterator[Piece]:
        if line.count(STRIKE) == 1 and line.lstrip().startswith(STRIKE):
            line = line.rstrip(EDGES + ":") + STRIKE  # the rest of the struck line is stats
        is_struck = re.fullmatch(r"\s*~~[^~]*~~[\s:]*", line) is not None
        line = line.replace(STRIKE, "") if is_struck else line
        if starts_a_line and (monster := self._odd_monster_name(line, ends_at_a_stat)):
            name = f"{STRIKE}{monster[1]}{STRIKE}" if is_struck else monster[1]
            yield Piece(Role.TITLE, "", name, is_inline=True)
            line, starts_a_line = line[monster.end() :], False
        parts = labelled_parts(line)
        if [label.lower() for label, _ in parts] == ["", "level"] and self.headings.read(line.strip(EDGES + ":.")):
            parts = [("", line.strip(EDGES))]  # "Wren, thief, level 8"
        for index, (label, text) in enumerate(parts):
            is_inline = ends_at_a_stat or index + 1 < len(parts)
            may_head = starts_a_line or bool(label) or re.match(r" ?\. ", line) is not None
            for piece in self._pieces_of_part(label, text, may_head and (index == 0 or bool(label)), is_inline):
                piece.is_inline = is_inline
                if is_struck and piece.heading:
                    piece.heading = piece.heading._replace(name=f"{STRIKE}{piece.heading.name}{STRIKE}")
                elif is_struck:
                    piece.text = f"{STRIKE}{piece.text}{STRIKE}"
                yield piece

    def _odd_monster_name(self, line: str, ends_at_a_stat: bool) -> re.Match[str] | None:
        """Whatever opens a stat line names it, though it reads as no title: "Hydra (5 heads)", "Dragon, young red"."""
        match = _NAMES_A_MONSTER.match(line)
        if match is None or as_title(match[1]) or len(match[1].split()) > 6 or self.headings.read(match[1]):
            return None
        if is_known_label(re.split(r" ?[,(]", match[1])[0]):
            return None
        # A comma alone may only lead on to more of a sentence, so an AC after one is not enough.
        openers = MONSTER_FIELDS if line.rstrip().endswith(",") else ("ac", *MONSTER_FIELDS)
        opens_stats = ends_at_a_stat and self.next_field in openers
        return match if opens_stats or match.end() < len(line) else None

    def _pieces_of_part(self, label: str, text: str, may_head: bool, is_inline: bool) -> Iterator[Piece]:
        if label and is_known_label(label):
            yield from self._known(label, text)
        elif text and (_IS_COMPANION.fullmatch(label) or (label and is_inline and text.endswith("("))):
            yield self._companion(label, text.strip(" (,:-"), is_inline)
        elif label and text and (heading := self.headings.read(f"{label}: {text}")) and heading.has_level:
            is_role = re.search(r"employer|master|mentor|rival|ally|father|mother|friend|enemy", label, re.I)
            if is_role or heading.name not in (label, text):
                yield Piece(Role.LABELLED, label, text)
            else:
                yield Piece(Role.HEADING, "", f"{label}: {text}", heading=heading)
        elif label and text and _IS_BANNER.fullmatch(label):
            yield Piece(Role.BANNER, "", label)
            yield self._unlabelled(text, may_head=True, is_inline=is_inline)
        elif label and text:
            yield Piece(Role.LABELLED, label, text)
        elif label:
            piece = self._unlabelled(label, may_head, is_inline)
            yield Piece(Role.LABELLED, label, "") if piece.role is Role.TEXT else piece
        else:
            yield self._unlabelled(text, may_head, is_inline)

    def _companion(self, label: str, text: str, is_inline: bool) -> Piece:
        heading = self.headings.read(text)
        if heading and heading.has_level and heading.name and is_inline:
            return Piece(Role.HEADING, label, text, heading=heading, is_companion=True)
        name = text[:1].upper() + text[1:]
        if not as_title(name) or heading:
            return (
                Piece(Role.TITLE, label, label, is_companion=True) if is_inline else Piece(Role.LABELLED, label, text)
            )
        return Piece(Role.TITLE, label, name, is_companion=True)

    def _known(self, label: str, text: str) -> Iterator[Piece]:
        field = field_for(label)
        text = re.sub(r"^\"(.*)\"$|^'(.*)'$|^\[(.*)\]$", lambda match: "".join(filter(None, match.groups())), text)
        if field in ("hp", "max hp", "ac") and text and not re.search(r"\d", text):
            yield Piece(Role.TEXT, "", f"{label}: {text}")
        elif field == "name" and (heading := self.headings.read(text)) and heading.has_level and heading.name:
            yield Piece(Role.HEADING, "", text, heading=heading)
        elif not text and (_IS_GROUP.fullmatch(label) or status.from_section(label)):
            yield Piece(Role.GROUP, "", label)
        else:
            if field in ("name", "class", "level", "player", "occupation", "party") and not re.search(
                r"\b\w{1,2}\.$", text
            ):
                text = text.removesuffix(".")
            is_augur = field == "luck" and text[:1].isalpha()
            yield Piece(Role.LABELLED, label, text, field="augur" if is_augur else field)

    def _unlabelled(self, text: str, may_head: bool, is_inline: bool) -> Piece:
        if len(text) > 200:
            return Piece(Role.TEXT, "", text)
        bare = text.strip(" .:([-") if is_inline else text.strip(" :").removeprefix(". ")
        if _IS_BANNER.fullmatch(bare):
            return Piece(Role.BANNER, "", bare)
        if _IS_GROUP.fullmatch(bare) or status.from_section(bare):
            return Piece(Role.GROUP, "", bare)
        if IS_KNOWN.fullmatch(bare) or (field_for(bare) and field_for(bare) not in NUMBER_FIELDS):
            return Piece(Role.LABELLED, bare, "", field=field_for(bare))
        if (heading := self.headings.read(bare.removesuffix("."))) and (may_head or not heading.name):
            return Piece(Role.HEADING, "", bare, heading=heading)
        is_a_peasant = is_inline and text.endswith(".") and _NAME_AND_TRADE.fullmatch(bare)
        if may_head and (as_title(bare) or is_a_peasant):
            return Piece(Role.TITLE, "", bare)
        return Piece(Role.TEXT, "", text)


def _is_cut_short(line: str, following: str) -> bool:
    """A heading may wrap: "Neutral Elf (3rd" above "level)"."""
    if len(line) > 100 or not following.strip() or re.search(r":\s*\n[\w ]+:", f"{line}\n{following[:30]}"):
        return False
    is_open = line.count("(") > line.count(")") and ")" in following[:40]
    if not is_open and ":" in following[:30] and is_known_label(following.partition(":")[0].strip()):
        return False
    ends_before_a_level = (
        re.search(
            r"(?i)(?:\d(?:st|nd|rd|th)-?|\blevel|\blvl|\b(?:name|class):|magic-|(?:,|(?<!\w)-)\s(?:lawful|neutral|chaotic))\s*$",
            line,
        )
        is not None
    )
    is_a_level = re.match(r"\s*\d\d?\s*(?:$|[,;:.])", following) and re.search(r"[a-z]\s*$", line)
    is_a_class_above_its_level = line.rstrip().endswith(",") and re.match(r"(?i)\s*(?:level|lvl) \d", following)
    return is_open or ends_before_a_level or bool(is_a_level or is_a_class_above_its_level)
