"""`savecards new`: a starter party, house rules, schema or templates."""

import os
from pathlib import Path

import click

from savecards.cli import messages, options
from savecards.cli.output import write_all
from savecards.common.errors import refusal
from savecards.common.files import BUNDLED, STARTERS
from savecards.common.languages import ENGLISH, as_language
from savecards.folders.layout import NO_OPTIONS, PARTY, SETTINGS
lazy from savecards.reading.export.schema import party_schema
lazy from savecards.reading.export.starters import starter
lazy from savecards.rules.ruleset import load_rules

SCHEMA_NAME = "savecards.schema.json"
_OPTIONS_HINT = '# Options go by the commands\' names, such as: paper = "a4"\n'


@click.command(epilog="\b\nExample:\n  savecards new funnel.csv --variant dcc")
@click.argument("path", type=options.PATH)
@options.stacked(options.variant, options.lang, options.party_folder)
def new(path: Path, variant: str | None, lang: str, as_a_folder: bool) -> None:
    """Start a party (.csv, .yaml, or a folder with --party), house rules (.toml) or templates (a folder).

    It never overwrites. An English YAML party comes with savecards.schema.json, which editors use to check it.
    """
    start = _party_folder if as_a_folder else _starter
    files, next_step = start(path, variant or "granular", as_language(lang))
    if os.path.lexists(path) and not (path not in files and path.is_dir() and not any(path.iterdir())):
        raise refusal(path, "already exists, and was left as it is. Choose another name.")
    write_all({file: content for file, content in files.items() if not os.path.lexists(file)})
    messages.say(f"Wrote {path}. {next_step}")


def _party_folder(path: Path, variant: str, language: str) -> tuple[dict[Path, bytes], str]:
    files, _ = _starter(path / PARTY, variant, language)
    settings = NO_OPTIONS + ("" if language == ENGLISH else f'lang = "{language}"\n') + _OPTIONS_HINT
    return files | {path / SETTINGS: settings.encode()}, f"Edit {path / PARTY}, then run: savecards kit {path}"


def _starter(path: Path, variant: str, language: str) -> tuple[dict[Path, bytes], str]:

    suffix = path.suffix.lower()
    print_it = f"Edit it, then run: savecards kit {path}" + ("" if language == ENGLISH else f" --lang {language}")
    if suffix == ".csv":
        # With the mark, Excel reads and saves it as UTF-8.
        return {path: starter(f"{variant}.csv", language).replace("\n", "\r\n").encode("utf-8-sig")}, print_it
    if suffix in (".yaml", ".yml") and language != ENGLISH:
        return {path: starter(f"{variant}.yaml", language).encode()}, print_it  # the schema knows only English keys
    if suffix in (".yaml", ".yml"):
        party = f"# yaml-language-server: $schema={SCHEMA_NAME}\n" + starter(f"{variant}.yaml", language)
        return {path: party.encode(), path.with_name(SCHEMA_NAME): party_schema(load_rules()).encode()}, print_it
    if suffix == ".toml":
        return {path: (STARTERS / "house.toml").read_bytes()}, f"Edit it, then add: --rules {path}"
    if suffix:
        raise click.UsageError(f"{path.name!r}: expected a name ending in .csv, .yaml or .toml, or a folder's name.")
    ours = BUNDLED / "templates"
    files = {path / file.relative_to(ours): file.read_bytes() for file in ours.rglob("*") if file.is_file()}
    return files, f"Edit the files that you want, delete the rest, then add: --templates {path}"
