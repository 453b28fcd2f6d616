"""What is marked as the GM's goes under `secret`."""

import re
from collections.abc import Iterable, Iterator

from savecards.common.patterns import pattern
from savecards.party.fields import field_for
from savecards.party.records import Setting, Value

_GM = r"\b(?:[gd]m|judge|referee|secrets?|private|hidden|sl|mj|dj|geheim|secreto|segreto|segredo)\b"
_SAYS_GM = pattern(_GM, re.I)
_SAYS_NOTES = pattern(r"\bnot(?:es?|as?|izen)\b", re.I)
_MARKED = pattern(rf"%%(.*?)%%|\|\|([^|]*)\|*|<!--(.*?)-->|\({_GM}[^():]*:(.*?)\)|{_GM}(?::| (?=a ))(.*)", re.I | re.S)


def with_secrets_apart(values: Iterable[Value]) -> Iterator[Value]:
    for value in values:
        if not _SAYS_NOTES.search(value.heading):
            yield value
        elif _SAYS_GM.search(value.heading) or value.setting is Setting.HIDDEN:
            yield value._replace(heading="secret")
        elif "(" in value.heading:
            yield value._replace(heading=value.heading.replace("(", "").replace(")", ""))  # no longer the field
        elif field_for(value.heading) == "notes":
            for match in _MARKED.finditer(value.text):
                yield value._replace(heading="secret", text=match[match.lastindex or 0])
            yield value._replace(text=_MARKED.sub("", value.text))
        else:
            yield value
