"""Lines in paragraphs, with their tokens, and where a line is only the rest of one that has wrapped."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from savecards.reading.formats.outline import Line
from savecards.reading.grammar.matching import Matcher
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, Tokens, as_typed

_MOST_LETTERS = 50_000  # that are cut into tokens at once
_NARROWEST_WRAP = 26
_SHORT_LINE = 16


class Paragraph:
    def __init__(self, lines: Sequence[Line], lexicon: Lexicon, longest_line: int = 0) -> None:
        """Or a passage of one, which has wrapped at the `longest_line` of the whole."""
        self.lines, self.lexicon = lines, lexicon
        self.text = "\n".join(line.text for line in lines)
        self.tokens = lexicon.tokens(self.text)
        self.matcher = Matcher(self.tokens)
        self._line_starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        self._width = max(_NARROWEST_WRAP, longest_line)
        self._next_lines = dict(pairwise(lines))
        firsts = [index for index, token in enumerate(self.tokens) if Tag.FIRST in token.tags] if lines[1:] else [0]
        self._line_starters = {index for index in firsts if not self._has_wrapped(index)}

    def line_at(self, index: int) -> Line:
        return self.lines[bisect_right(self._line_starts, self.tokens[index].start) - 1]

    def typed(self, tokens: Tokens) -> str:
        """On one line."""
        return as_typed(self.text, tokens).replace("-\n", "-").replace("\n", " ")

    def has(self, index: int, *tags: str) -> bool:
        """Whether there is a token at that index, with any of the tags."""
        return 0 <= index < len(self.tokens) and not self.tokens[index].tags.isdisjoint(tags)

    def starts_a_line(self, index: int) -> bool:
        """And is not the rest of the one above."""
        return index in self._line_starters

    def heads_a_list(self, line: Line) -> bool:
        """A bullet does, if the next line is set further in and is no bullet."""
        following = self._next_lines.get(line)
        return line.is_bullet and following is not None and following.indent > line.indent and not following.is_bullet

    def follows_a_full_line(self, index: int) -> bool:
        # Markup is gone by now, so a line may be shorter than it was when it wrapped.
        return len(self.line_at(index - 1).text) + len(self.tokens[index].text) >= 0.8 * self._width

    def _has_wrapped(self, index: int) -> bool:
        if index == 0 or (line := self.line_at(index)).is_bullet:
            return False
        above = self.line_at(index - 1).text
        if (above.count("(") > above.count(")") and ")" in line.text) or self.matcher.at("broken_phrase", index - 1):
            return True
        may_go_on = self.has(index - 1, ",") or (self.follows_a_full_line(index) and not self.has(index - 1, "."))
        return may_go_on and self.matcher.at("rest_of_a_line", index) is not None


def paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    gathered: list[Line] = []
    letters = 0
    for line in lines:
        if gathered and (letters > _MOST_LETTERS or _are_apart(gathered[-1], line)):
            yield gathered
            gathered, letters = [], 0
        gathered.append(line)
        letters += len(line.text)
    if gathered:
        yield gathered


def _are_apart(above: Line, line: Line) -> bool:
    if above.depth or line.depth or line.marks != above.marks:
        return True
    if line.gap != 1:
        return line.gap > 1
    # A label may stand a blank line above its number.
    is_its_number = max(len(above.text), len(line.text)) < _SHORT_LINE and line.text.lstrip("+-")[:1].isdigit()
    return not is_its_number
