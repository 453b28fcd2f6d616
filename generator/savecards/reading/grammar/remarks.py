"""A column or a key that qualifies an item, as the bracket that would say the same: "ring +1 (Worn no)"."""

from savecards.reading.grammar.headings import heading_of
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any, is_just, words_are


def as_a_remark(label: str, text: str, lexicon: Lexicon) -> str:
    """With a space before it, or empty where it says nothing."""
    heading, tokens, label = heading_of(label, lexicon), lexicon.tokens(text[:40]), label.rstrip("?")
    is_about_use = has_any(heading.tokens, Tag.WORN, Tag.QUANTITY)
    is_blank = not has_any(tokens, Tag.WORD, Tag.NUMBER, Tag.SIGNED, Tag.YES, "?")  # or a cross, a dash or an empty box
    is_off = text == "0" or is_just(tokens, Tag.NO)
    if is_blank:
        return f" ({label} {'no' if text else '?'})" if has_any(heading.tokens, Tag.WORN) else ""
    if is_off and has_any(heading.tokens, Tag.SHOWN):
        return " (secret)"
    # "Sold: no" says nothing, but "Worn: no" does, and so may a word that isn't known.
    if is_off and heading.is_known and not is_about_use:
        return ""
    if heading.field in ("notes", "status") or has_any(heading.tokens, Tag.ABOUT, Tag.PROSE) or label == "effect":
        return f" ({text})"
    return "" if heading.tokens and words_are(heading.tokens, Tag.UNIT, Tag.LABEL) else f" ({label} {text})"
