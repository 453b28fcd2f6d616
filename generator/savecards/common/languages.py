"""The languages, each a gettext catalogue in `locale/`. English is the source, and needs none."""

from collections.abc import Mapping
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from savecards.common.errors import did_you_mean, refusal
from savecards.common.text import listing, quote

ENGLISH = "en"
LOCALES = Path(__file__).parent.with_name("locale")
DOMAIN = "savecards"
# A catalogue's settings, under this context. The ids are their values in English.
SETTING = "setting"
OWN_NAME = "English"
CSV_DELIMITER = ","


@cache
def locales() -> Mapping[str, str]:
    """By what `--lang` calls it. A language's first locale has the bare name: pt_BR is "pt"."""
    found = {ENGLISH: ENGLISH}
    for locale in sorted(folder.name for folder in LOCALES.iterdir() if compiled_file(folder.name).is_file()):
        language = locale.partition("_")[0]
        found[_plain(locale) if language in found else language] = locale
    return found


def as_language(value: object) -> str:
    """Takes "pt", "pt-BR" and "pt_BR"."""
    typed = _plain(str(value))
    for language, locale in locales().items():
        if typed in (language, _plain(locale)):
            return language
    raise refusal("lang", f"{quote(value)}: expected {listing(locales(), 'or')}.{did_you_mean(typed, locales())}")


def compiled_file(locale: str) -> Path:
    return LOCALES / locale / "LC_MESSAGES" / f"{DOMAIN}.mo"


@cache
def catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    with compiled_file(locales()[language]).open("rb") as file:
        return GNUTranslations(file)


def _plain(locale: str) -> str:
    return locale.strip().lower().replace("_", "-")
