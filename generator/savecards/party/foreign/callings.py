"""Classes in any language. "Mago" is a magic-user in one game and a wizard in the other, so the variant decides."""

import re
from collections.abc import Iterator
from functools import partial

from savecards.common.patterns import pattern
from savecards.common.text import listing
from savecards.party.foreign.glossary import Glossary, glossaries, key_of, phrases_in
from savecards.party.foreign.interpreter import Interpreter, two_languages, with_english_level
from savecards.party.foreign.translation import swapped
from savecards.party.values import BadValueError, classes
from savecards.rules.variant import Variant

_SHORTHAND = pattern(r"([^\W\d]{1,2})[ :-]{0,2}(\d\d?)")


def class_in_english(text: str, rules: Variant, interpreter: Interpreter, needs_a_known_class: bool = True) -> str:
    """The text of a `class` or `saves as`. One that no language knows stays as it was typed."""
    key = text, rules.name, needs_a_known_class
    if key not in interpreter.classes_met:
        interpreter.classes_met[key] = _in_english(text, rules, interpreter, needs_a_known_class)
    return interpreter.classes_met[key]


def _in_english(text: str, rules: Variant, interpreter: Interpreter, needs_a_known_class: bool) -> str:
    if rules.printed_names:
        renamed = {
            key_of(printed): [name] for name, printed in rules.printed_names.items() if name in rules.class_names
        }
        text = swapped(text, renamed)
    shorthand = _SHORTHAND.fullmatch(text)
    if _is_understood(text, interpreter) and not (shorthand and interpreter.own):
        return text
    if not needs_a_known_class and not interpreter.own:
        return text  # in an English file, it is a class of the user's own
    for fitting, is_trusted in _in_order_of_trust(interpreter):
        if shorthand and is_trusted and (lettered := _by_letter(shorthand, fitting, interpreter)):
            return lettered
        readings = {
            glossary: english
            for glossary in fitting
            if _is_understood(english := _translated(text, glossary, rules, is_trusted), interpreter)
        }
        if len({classes.calling(english, interpreter.words) for english in readings.values()}) > 1:
            raise BadValueError(two_languages(list(readings.values()), list(readings)))
        if readings:
            return next(iter(readings.values()))
    return with_english_level(text, interpreter.own[0]) if interpreter.own else text


def names_a_class_and_level(text: str, interpreter: Interpreter) -> bool:
    """Anywhere in it, in the file's language: "G2", "Guerrier 2"."""
    for glossary in interpreter.own:
        letters = re.findall(r"\b([A-Z]{1,2})\d\d?\b", text)
        ends = [found.end for found in phrases_in(text, glossary.classes)]
        if any(key_of(one) in glossary.letters for one in letters) or any(
            re.match(r"\W{1,2}\d", text[end:]) for end in ends
        ):
            return True
    return False


def _in_order_of_trust(interpreter: Interpreter) -> Iterator[tuple[list[Glossary], bool]]:
    yield interpreter.own, True
    if interpreter.lang in glossaries():
        yield [glossaries()[interpreter.lang]], True
    yield list(glossaries().values()), False


def _is_understood(text: str, interpreter: Interpreter) -> bool:
    name, level = classes.calling(text, interpreter.words)
    return name in interpreter.words.classes.values() or level == 0 or not any(map(str.isalpha, name))


def _translated(text: str, glossary: Glossary, rules: Variant, is_trusted: bool) -> str:
    table = glossary.callings
    if not is_trusted:
        table = {key: own for key, own in table.items() if not glossary.is_also_english(key)}
    return swapped(with_english_level(text, glossary), table, partial(_of_this_game, rules))


def _of_this_game(rules: Variant, meanings: list[str]) -> str:
    return next((one for one in meanings if one in rules.class_names), meanings[0])


def _by_letter(shorthand: re.Match[str], fitting: list[Glossary], interpreter: Interpreter) -> str:
    """German D4 is a thief, and English D4 a dwarf. Tables use both, so only --lang settles it."""
    letter, level = shorthand.groups()
    names = {name for glossary in fitting for name in glossary.letters.get(key_of(letter), ())}
    is_settled = [glossary.language for glossary in fitting] == [interpreter.lang]
    if names and not is_settled and letter.upper() in classes.CLASS_LETTERS:
        names.add(classes.CLASS_LETTERS[letter.upper()])
    if len(names) > 1:
        raise BadValueError(f"may be {listing(sorted(names), 'or')}: write the class in full.")
    return f"{names.pop()} {level}" if names else ""
