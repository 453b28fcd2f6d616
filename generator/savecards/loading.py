"""`savecards.load`: party files in, characters out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from savecards.common.errors import did_you_mean, refusal
from savecards.common.files import File, Source, decode, read
from savecards.common.languages import ENGLISH, as_language
from savecards.common.progress import Track, untracked
from savecards.common.text import listing, quote
from savecards.folders.layout import READING_OPTIONS, SETTINGS, is_party_folder
from savecards.reading.characters.account import Account
from savecards.reading.words.fields import MAX_LEVEL
from savecards.rules.character import Character
from savecards.rules.variant import Variant
lazy from savecards.folders.defaults import FoldersOfARun
lazy from savecards.pieces.listing import to_text
lazy from savecards.reading.characters.parties import settle_parties, titles
lazy from savecards.reading.characters.people import Reader
lazy from savecards.reading.characters.selection import select
lazy from savecards.reading.characters.variants import Defaults
lazy from savecards.reading.export.party_files import to_csv, to_json
lazy from savecards.reading.sources import unread_beside
lazy from savecards.reading.words.vocabulary import lexicon_for
lazy from savecards.rules.ruleset import load_rules


@dataclass(frozen=True)
class Party:
    """The characters of some files, who may belong to several parties, and the rules in force."""

    characters: Sequence[Character]
    ruleset: Mapping[str, Variant] = field(repr=False)
    account: Account = field(repr=False)
    variant: str | None = None  # the one that was asked for
    titles: Mapping[str, str] = field(default_factory=dict)  # by party, where its file has a title
    lang: str = ENGLISH
    defaults: Mapping[str, Any] = field(default_factory=dict, repr=False)  # the options of its party folder

    def to_text(self, explain: bool = False) -> str:

        return to_text(self.characters, explain)

    def to_json(self, explain: bool = False) -> str:

        return to_json(self.characters, explain)

    def to_csv(self) -> str:
        """A party file that reads back to the same targets."""
        return to_csv(self.characters)


def load(
    *files: File | Iterable[File],
    rules: File | None = None,
    variant: str | None = None,
    only: str | Iterable[str] = (),
    each: bool = False,
    ignore: str | Iterable[str] = (),
    level: int | None = None,
    encoding: str | None = None,
    lang: str | None = None,
    skip_unsure: bool = False,
    progress: Track = untracked,
) -> Party:
    """Read files, folders or `Source`s. The options are those of the commands.

    A party folder, or a zip of one, gives the options that are not given here, and those of `render` too.
    With no files, the party is empty, and serves for references, screens and blank cards.
    Raises `UserError` with every problem and question.
    """
    own = (variant, rules, lang, _as_list(ignore) or None, level, encoding, skip_unsure or None)
    given = {name: value for name, value in zip(READING_OPTIONS, own, strict=True) if value is not None}
    named = _flattened(files)
    if not any(map(is_party_folder, named)):
        return _loaded(named, Account(), _as_list(only), each, progress, given)

    run, account = FoldersOfARun(named, given), Account()
    if run.differing:
        account.note(SETTINGS, f"the parties differ in their {listing(run.differing)}, so none of theirs is used.")
    for folder in run.folders:
        account.other_files += unread_beside(folder.party) if isinstance(folder.party, Path) else []
    party = _loaded(run.files, account, _as_list(only), each, progress, run.options | given)
    portraits = run.packed_portraits({one.portrait.name for one in party.characters if one.portrait})
    return replace(party, defaults=run.options | {"portraits": portraits})


def _loaded(
    files: Sequence[File], account: Account, only: list[str], each: bool, progress: Track, options: Mapping[str, Any]
) -> Party:

    reading = {name: value for name, value in options.items() if name in READING_OPTIONS}
    skip_unsure, variant = reading.pop("skip_unsure", False), reading.get("variant")
    reader = reader_for(account, **reading, progress=progress)
    people = reader.people(files)
    settle_parties(people, each)
    chosen = select(people, only, variant, skip_unsure, account)
    characters = [character for person in chosen for character in person.characters]
    return Party(characters, reader.english.ruleset, account, variant, titles(chosen), reader.english.lang)


def reader_for(
    account: Account,
    rules: File | None = None,
    variant: str | None = None,
    ignore: str | Iterable[str] = (),
    level: int | None = None,
    encoding: str | None = None,
    lang: str = ENGLISH,
    progress: Track = untracked,
) -> Reader:

    house = read(rules) if rules is not None else None
    ruleset = load_rules(decode(house.data, house.name).text, house.name) if house else load_rules()
    if variant is not None and variant not in ruleset:
        raise refusal(
            "variant", f"expected {listing(ruleset, 'or')}, not {quote(variant)}.{did_you_mean(variant, ruleset)}"
        )
    if level is not None and (type(level) is not int or not 0 <= level <= MAX_LEVEL):
        raise refusal("level", f"expected a whole number from 0 to {MAX_LEVEL}, not {quote(level)}.")

    english = lexicon_for(ruleset, as_language(lang))
    return Reader(english, Defaults(variant, level), _as_list(ignore), encoding, progress, account)


def _as_list(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _flattened(files: Iterable[File | Iterable[File]]) -> list[File]:
    flat: list[File] = []
    for one in files:
        if isinstance(one, str | Source) or not isinstance(one, Iterable):
            flat.append(one)
        else:
            flat += one
    return flat
