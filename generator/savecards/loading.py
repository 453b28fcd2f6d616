"""`savecards.load`: party files in, characters out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from savecards.common.errors import did_you_mean, refusal
from savecards.common.files import File, Source, decode, read
from savecards.common.languages import ENGLISH, as_language
from savecards.common.progress import Track, untracked
from savecards.common.text import listing, quote
from savecards.folders.defaults import shared_options
from savecards.folders.folder import PartyFolder, is_party_folder, open_folder, packed_name
from savecards.folders.settings import READING_OPTIONS, SETTINGS
from savecards.reading.characters.account import Account
from savecards.reading.words.fields import MAX_LEVEL
from savecards.rules.character import Character
from savecards.rules.variant import Variant

if TYPE_CHECKING:
    from savecards.reading.characters.people import Reader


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
        from savecards.pieces.listing import to_text

        return to_text(self.characters, explain)

    def to_json(self, explain: bool = False) -> str:
        from savecards.reading.export.party_files import to_json

        return to_json(self.characters, explain)

    def to_csv(self) -> str:
        """A party file that reads back to the same targets."""
        from savecards.reading.export.party_files import to_csv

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
    from savecards.reading.characters.parties import settle_parties, titles
    from savecards.reading.characters.selection import select
    from savecards.reading.sources import unread_beside

    named = _flattened(files)
    folders = {index: open_folder(file) for index, file in enumerate(named) if is_party_folder(file)}
    own = (variant, rules, lang, _as_list(ignore) or None, level, encoding, skip_unsure or None)
    given: dict[str, Any] = {name: value for name, value in zip(READING_OPTIONS, own, strict=True) if value is not None}
    defaults, differing = shared_options(list(folders.values()), given)
    options = {name: value for name, value in (defaults | given).items() if name in READING_OPTIONS}
    skips_unsure, variant = options.pop("skip_unsure", False), options.get("variant")

    account = Account()
    if differing:
        account.note(SETTINGS, f"the parties differ in their {listing(differing)}, so none of theirs is used.")
    for folder in folders.values():
        account.other_files += unread_beside(folder.party) if isinstance(folder.party, Path) else []
    reader = reader_for(account, **options, progress=progress)
    people = reader.people([folders[index].party if index in folders else file for index, file in enumerate(named)])
    settle_parties(people, each)
    chosen = select(people, _as_list(only), variant, skips_unsure, account)
    characters = [character for person in chosen for character in person.characters]
    for folder in folders.values():
        if portraits := _packed_portraits(folder, characters, is_alone=len(named) == 1):
            defaults["portraits"] = portraits
    english = reader.english
    return Party(characters, english.ruleset, account, variant, titles(chosen), english.lang, defaults)


def _packed_portraits(folder: PartyFolder, characters: Sequence[Character], is_alone: bool) -> list[Source]:
    """Portraits in memory go by name, and another party's could have the same."""
    names = {one.portrait.name for one in characters if one.portrait}
    found = [Source(name, folder.files[packed_name(name)]) for name in names if packed_name(name) in folder.files]
    if found and not is_alone:
        raise refusal(folder.name, "has portraits, so it is read by itself. Unzip it to read it with other files.")
    return found


def reader_for(
    account: Account,
    rules: File | None = None,
    variant: str | None = None,
    ignore: str | Iterable[str] = (),
    level: int | None = None,
    encoding: str | None = None,
    lang: str = ENGLISH,
    progress: Track = untracked,
) -> "Reader":
    # The lazy border: `import savecards` and `--help` need none of the readers.
    from savecards.reading.characters.people import Reader
    from savecards.reading.characters.variants import Defaults
    from savecards.reading.words.vocabulary import lexicon_for
    from savecards.rules.ruleset import load_rules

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
