"""`make languages`: gathers all that is translated, brings each catalogue up to date, and compiles it."""

import inspect
import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from savecards.common import languages
from savecards.pieces.phrases import Phrase
from savecards.reading.export.starters import STARTER, starter_phrases
from savecards.rules.ruleset import builtin_rules
from savecards.rules.terms import NAME, SHORT_NAME, printed_terms

TEMPLATE = languages.LOCALES / f"{languages.DOMAIN}.pot"

Entry = tuple[str | None, str | tuple[str, str], str]  # context, English, and a note for the translator


def entries() -> Iterator[Entry]:
    yield languages.SETTING, languages.OWN_NAME, "This language's name for itself."
    yield languages.SETTING, languages.CSV_DELIMITER, "What its spreadsheets put between the cells of a CSV."
    topics = _topics()
    yield from ((None, phrase.value, f"{topics[phrase.name]} ({phrase.name.lower()})") for phrase in Phrase)
    variants = builtin_rules().values()
    for rules in variants:
        yield from ((NAME, english, note) for english, note in printed_terms(rules))
        yield from ((SHORT_NAME, one.short_name, f"{name}, in a word.") for name, one in rules.hazards.items())
    yield from ((STARTER, phrase, "In a starter party, which must still be read.") for phrase in starter_phrases())


def _topics() -> dict[str, str]:
    """Each phrase's is the first sentence of the comment above it."""
    topics, topic = {}, ""
    for comment, name in re.findall(r"(?m)^    (?:# ([^.\n]+\.)|([A-Z_]+) =)", inspect.getsource(Phrase)):
        topic = comment or topic
        topics[name] = topic
    return topics


def template() -> Catalog:
    catalogue = Catalog(project=languages.DOMAIN, version="", header_comment="# savecards, in English.", fuzzy=False)
    for context, english, note in entries():
        if catalogue.get(english, context) is None:
            catalogue.add(english, context=context, auto_comments=[note])
    return catalogue


def sources() -> list[Path]:
    return sorted(languages.LOCALES.glob(f"*/LC_MESSAGES/{languages.DOMAIN}.po"))


def read(source: Path) -> Catalog:
    return read_po(io.BytesIO(source.read_bytes()))


def untranslated(catalogue: Catalog) -> list[Message]:
    def is_done(message: Message) -> bool:
        forms = message.string if isinstance(message.string, tuple | list) else [message.string]
        return all(forms) and not message.fuzzy

    return [message for message in catalogue if message.id and not is_done(message)]


def compiled(catalogue: Catalog) -> bytes:
    write_mo(content := io.BytesIO(), catalogue)
    return content.getvalue()


def _write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, no_location=True, ignore_obsolete=True)


def main() -> None:
    english = template()
    if TEMPLATE.exists():
        english.creation_date = read(TEMPLATE).creation_date  # or every run would change the file
    _write(english, TEMPLATE)
    for source in sources():
        catalogue = read(source)
        catalogue.update(english, update_creation_date=False)
        _write(catalogue, source)
        source.with_suffix(".mo").write_bytes(compiled(read(source)))
        print(f"{catalogue.locale}: {len(untranslated(catalogue))} of {len(catalogue)} entries still to translate")


if __name__ == "__main__":
    main()
