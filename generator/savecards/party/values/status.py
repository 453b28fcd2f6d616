"""The ways to say that a character is dead or retired."""

import re

from savecards.common.patterns import pattern
from savecards.common.text import fold
from savecards.party.vocabulary import any_of

DEAD = "dead"
RETIRED = "retired"
_DEAD_WORD = r"(?:(?:dead|deceased|k\.?i\.?a|r\.?i\.?p)\b\.?|[†✝☠💀⚰])"
_DIED = r"(?:died|killed|slain|fallen|perished)\b"
# "Dead since May" is dead, and "Dead tired" is not.
_THEN = any_of("in, at, by, on, to, of, from, since, after, as, and, during, while, session, fighting, last")
_BACK_AGAIN = pattern(r"\b(?:raised|resurrected|revived|reincarnated|not|alive|but)\b|\?", re.I)
_ONLY = pattern(rf"\W*(?P<word>{_DEAD_WORD}|retired|died|killed|slain)\W*(?:\(.*\))?", re.I)
_STARTS = pattern(rf"[(\[]?(?P<word>{_DEAD_WORD}|{_DIED}|retired\b)(?! (?!{_THEN}\b)[a-z])", re.I)
_TELLS_OF_A_DEATH = pattern(r"(?:dead|deceased|kia|rip) ?[–—:(]\s?\w|(?:killed|slain) by |died (?:in|at|on) ", re.I)
_IN_A_NAME = pattern(
    rf"(?:[(\[]|\s[-–—]\s)(?P<word>{_DEAD_WORD}|retired)[)\]]?$|(?P<sign>^(?-i:RIP) |^†|[†✝☠💀]$)", re.I
)
_PEOPLE = any_of("characters, pcs, heroes, members, retainers, hirelings, peasants, adventurers")
_GRAVEYARD = pattern(
    r"\W*(?:the |our |hall of (?:the )?)?"
    rf"(?P<word>graveyard|cemetery|dead|fallen|deceased|casualties|in memoriam|r\.?i\.?p|morgue|retired|retirees)"
    rf"(?:[ _-]?{_PEOPLE})?(?:\W+(?:(?:and|or) )?(?:retired|dead|gone))?\W*",
    re.I,
)
_NO = {"", "no", "n", "false", "f", "0", "off", "alive"}
_YES = {"yes", "y", "true", "x"}
_IN_PLAY = {"alive", "active", "ok", "living", "fine", "healthy", "playing"}


def _reason(word: str) -> str:
    return RETIRED if word.lower().startswith("retire") else DEAD


def from_field(field: str, text: str) -> str:
    """Why a `status`, `dead`, `retired` or `alive` field leaves its character out, or nothing."""
    is_ticked = fold(text) not in _NO or text in ("✓", "✔", "☑", "✅", "✗", "✘", "†", "☠", "💀")
    if field == "alive":
        return DEAD if fold(text) in _NO - {"", "alive"} else from_field("status", text)
    if field != "status":
        return field if is_ticked else ""
    match = _STARTS.match(text)
    return _reason(match["word"]) if match and not _BACK_AGAIN.search(text) else ""


def is_in_play(text: str) -> bool:
    return fold(text) in _IN_PLAY


def is_plain(text: str) -> bool:
    """Whether a status, or a tick under `dead`, is one that we know."""
    return fold(text) in _NO | _YES or is_in_play(text) or bool(from_field("status", text))


def from_whole_text(text: str) -> str:
    """For a cell that says "Dead" and nothing else."""
    match = _ONLY.fullmatch(text) if len(text) < 80 else None
    return _reason(match["word"]) if match and not _BACK_AGAIN.search(text) else ""


def from_note(text: str) -> str:
    """For a note that starts as "Dead: a ghoul" or "Killed by a troll" does."""
    is_dead = _TELLS_OF_A_DEATH.match(text.replace(" - ", ": ")) and not _BACK_AGAIN.search(text)
    return DEAD if is_dead else from_whole_text(text)


def from_name(name: str) -> str:
    match = _IN_A_NAME.search(name)
    return _reason(match["word"] or DEAD) if match else ""


def from_section(title: str) -> str:
    """For a sheet, key or caption that is a graveyard."""
    match = _GRAVEYARD.fullmatch(title) if len(title) < 60 else None
    return _reason(match["word"]) if match else ""
