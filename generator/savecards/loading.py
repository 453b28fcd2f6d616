"""`savecards.load`: party files in, characters out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from savecards.common.errors import did_you_mean, refusal
from savecards.common.files import File, Source, decode, read
from savecards.common.languages import ENGLISH, as_language
from savecards.common.progress import Track, untracked
from savecards.common.text import listing, quote
from savecards.party.account import Account
from savecards.party.fields import MAX_LEVEL
from savecards.rules.character import Character
from savecards.rules.variant import Variant

if TYPE_CHECKING:
    from savecards.party.load import Loader


@dataclass(frozen=True)
class Party:
    """The characters of some files, who may belong to several parties, and the rules in force."""

    characters: Sequence[Character]
    ruleset: Mapping[str, Variant] = field(repr=False)
    account: Account = field(repr=False)
    variant: str | None = None  # the one that was asked for
    titles: Mapping[str, str] = field(default_factory=dict)  # by party, where its file has a title
    lang: str = ENGLISH

    def to_text(self, explain: bool = False) -> str:
        from savecards.pieces.listing import to_text

        return to_text(self.characters, explain)

    def to_json(self, explain: bool = False) -> str:
        from savecards.party.export import to_json

        return to_json(self.characters, explain)

    def to_csv(self) -> str:
        """A party file that reads back to the same targets."""
        from savecards.party.export import to_csv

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
    lang: str = ENGLISH,
    progress: Track = untracked,
) -> Party:
    """Read files, folders or `Source`s. The options are those of the commands.

    With no files, the party is empty, and serves for references, screens and blank cards.
    Raises `UserError` with every problem found.
    """
    from savecards.party import roll

    loader = loader_for(rules, variant, ignore, level, encoding, lang, progress)
    people = loader.people(_flattened(files))
    roll.call(people, each)
    chosen = roll.choose(people, _as_list(only), variant, loader.account)
    characters = [character for person in chosen for character in person.characters]
    return Party(characters, loader.words.ruleset, loader.account, variant, roll.titles(chosen), loader.lang)


def loader_for(
    rules: File | None,
    variant: str | None = None,
    ignore: str | Iterable[str] = (),
    level: int | None = None,
    encoding: str | None = None,
    lang: str = ENGLISH,
    progress: Track = untracked,
) -> "Loader":
    # The lazy border: `import savecards` and `--help` need none of the readers.
    from savecards.party.choosing import Defaults
    from savecards.party.load import Loader
    from savecards.rules.ruleset import load_rules

    house = read(rules) if rules is not None else None
    ruleset = load_rules(decode(house.data, house.name).text, house.name) if house else load_rules()
    if variant is not None and variant not in ruleset:
        raise refusal(
            "variant", f"expected {listing(ruleset, 'or')}, not {quote(variant)}.{did_you_mean(variant, ruleset)}"
        )
    if level is not None and (type(level) is not int or not 0 <= level <= MAX_LEVEL):
        raise refusal("level", f"expected a whole number from 0 to {MAX_LEVEL}, not {quote(level)}.")

    return Loader(ruleset, Defaults(variant, level), _as_list(ignore), encoding, as_language(lang), progress)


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
