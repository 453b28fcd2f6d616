import re
import shutil
import unicodedata
from pathlib import Path

import catalogues
import pikepdf
import pytest
from support import (
    DCC,
    EXAMPLES,
    GRANULAR,
    MERTRAND,
    ODDA,
    assert_printable,
    copy_of_the_package,
    lines,
    loaded,
    pages,
    printed,
    process,
    refused,
    run,
    squeezed,
    text,
    write,
)

from savecards.pieces.phrases import Phrase
from savecards.rules.ruleset import builtin_rules

TAGS = {"de": "de", "es": "es", "fr": "fr", "it": "it", "pt": "pt-BR"}
SOURCES = pytest.mark.parametrize("source", catalogues.sources(), ids=lambda source: source.parent.parent.name)


def ids(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


@SOURCES
def test_no_entry_is_missing_or_stale(source):
    catalogue = catalogues.read(source)
    assert ids(catalogue) == ids(catalogues.template()) == ids(catalogues.read(catalogues.TEMPLATE)), "make languages"
    assert catalogues.untranslated(catalogue) == []
    assert source.with_suffix(".mo").read_bytes() == catalogues.compiled(catalogue), "make languages"


@SOURCES
def test_each_translation_keeps_its_blanks_and_bold(source):
    def marks(wording):
        return (
            sorted(set(re.findall(r"{.*?}", wording)) - {"{count}"}),
            wording.count("*"),
            wording.count("{") - wording.count("}"),
        )

    catalogue = catalogues.read(source)
    for message in (message for message in catalogue if message.id):
        english, forms = (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        assert [marks(form) for form in forms] == [marks(english)] * len(forms), english
    assert not [errors for message, errors in catalogue.check() if not message.pluralizable]


@pytest.mark.parametrize("language", TAGS)
def test_a_kit_is_wholly_in_its_language(language):
    parties = write("a.csv", GRANULAR + MERTRAND), write("b.csv", DCC + ODDA)
    result = run("kit", *parties, "--lang", language, "--paper", "a4", "--backs", "long-edge", "--blank", 1)
    assert "warning" not in result.stderr
    english = [
        wording for phrase in Phrase for wording in ([phrase.value] if isinstance(phrase.value, str) else phrase.value)
    ]
    english += [
        name for rules in builtin_rules().values() for name in (*rules.hazards, *rules.class_names, *rules.augurs)
    ]
    catalogue = Path(next(one for one in catalogues.sources() if one.parent.parent.name.startswith(language)))
    own = (
        " ".join(str(message.string) for message in catalogues.read(catalogue))
        + " Rules Cyclopedia Old-School Essentials"
    )
    only_english = words(" ".join(re.sub(r"{\w+}", "", one) for one in english)) - words(own)
    for file in Path("output").iterdir():
        sheets = pages(file)
        assert_printable(sheets)
        with pikepdf.open(file) as pdf, pdf.open_outline() as outline:
            assert pdf.Root.Lang == TAGS[language]
            titles = " ".join([str(pdf.docinfo.Title), *(item.title for item in outline.root)])
        assert words(" ".join([titles, *(sheet.extract_text() for sheet in sheets)])) & only_english == set()
    assert len(pages("output/reference.pdf")) == 2


def words(some_text):
    return set(re.findall(r"[^\W\d_]{3,}", unicodedata.normalize("NFKC", some_text).lower()))


def test_hazards_are_in_the_languages_own_order():
    (card,) = printed("cards", write("a.csv", GRANULAR + MERTRAND), "--lang", "es", "--paper", "card")
    rows = [line.split()[:2] for line in lines(card)[3:16]]
    assert [rows[0], rows[1], rows[-1]] == [["Ácido", "15"], ["Aliento", "15"], ["Veneno", "22"]]
    assert lines(card)[1] == "Guerrero de nivel 3"


@pytest.mark.parametrize(("step", "wording"), [(1, "und auch danach"), (3, "1 je 3 Stufen")])
def test_plurals(step, wording):
    write("house.toml", f"[granular]\nlevels_per_step = {step}")
    options = ("--blank", 1, "--variant", "granular", "--rules", "house.toml", "--lang", "de")
    assert squeezed(wording) in text(*printed("cards", *options))


def test_house_rules_give_a_hazard_or_a_class_its_own_name():
    write("house.toml", '[granular]\nnames.poison = "Toxin"\nnames.fighter = "Recke"\n[dcc]\nnames.halfling = "Wicht"')
    parties = write("a.csv", GRANULAR + MERTRAND), write("b.csv", DCC + ODDA)
    granular, dcc = printed("cards", *parties, "--rules", "house.toml", "--lang", "de", "--paper", "card")
    assert "Recke der Stufe 3" in lines(granular) and "Gift" not in text(granular)
    assert [line.split()[0] for line in lines(granular)[11:14]] == ["Sturz", "Toxin", "Versteinerung"]
    assert "Wicht" in text(dcc) and "Gift" in text(dcc) and "Hausregeln" not in text(granular, dcc)


@pytest.mark.parametrize(
    ("line", "message"), [('names.Posion = "X"', 'Did you mean "Poison"'), ('names.Acid = "Fear"', "already names")]
)
def test_a_bad_name_is_refused(line, message):
    assert message in refused(EXAMPLES / "dcc.yaml", "--rules", write("house.toml", f"[dcc]\n{line}"))


def test_an_unknown_language_is_bad_usage():
    assert "expected en, de, es, fr, it or pt" in run("reference", "--lang", "xx", status=2).stderr


def test_a_catalogue_alone_adds_a_language_and_a_corrected_one_is_used_at_once():
    environment = copy_of_the_package()
    folder = Path("copy/savecards/locale")
    shutil.copytree(folder / "de", folder / "nl")
    catalogue = catalogues.read(folder / "nl/LC_MESSAGES/savecards.po")
    write("a.csv", GRANULAR + MERTRAND)
    for wording in ("Gooi d{die}", "Werp d{die}"):
        catalogue[Phrase.ROLL.value].string = wording
        (folder / "nl/LC_MESSAGES/savecards.mo").write_bytes(catalogues.compiled(catalogue))
        assert process("cards", "a.csv", "--lang", "nl", "--paper", "card", env=environment).returncode == 0
        assert lines(pages("output/cards.pdf")[0])[0:3:2] == ["Mertrand", wording.format(die=20)]


@pytest.mark.parametrize("language", TAGS)
def test_the_tightest_panel_cuts_nothing(language):
    wizard = "Zorbo,Wizard,10,12,8,14,13,Guardian angel (+1)\n"
    options = ("--panel", "mini", "--theme", "large-print", "--lang", language)
    assert "warning" not in run("screen", write("a.csv", DCC + wizard), *options).stderr
    assert_printable(pages("output/screen.pdf"), least=12)


def test_spanish_reads_both_its_words_for_spells_and_stamina():
    rows = [("Vigor", "conjuro"), ("Resistencia", "hechizo")]
    old, new = (f"Nombre,Clase,Nivel,AGI,{sta},PER,Bono\nBo,Ladrón,1,9,16,9,{spell} +2\n" for sta, spell in rows)
    first, second = (loaded("p.csv", one).characters[0] for one in (old, new))
    assert first.working == second.working and first.targets["FORT"] == 13 and "Spell" in first.working.exceptions


@pytest.mark.parametrize("language", ["fr", "pt"])
def test_a_card_has_room_to_say_house_rules(language):
    rules = write("house.toml", "[granular]\nname_level = 8")
    (card,) = printed("cards", write("a.csv", GRANULAR + MERTRAND), "--rules", rules, "--lang", language)
    assert {"fr": "Règlesmaison", "pt": "Regrasdacasa"}[language] in text(card)
