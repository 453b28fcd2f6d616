import io
import json
from pathlib import Path

import openpyxl
import pytest
from support import GRANULAR, form, loaded, problems, process, run, said, shown, write

import savecards
from savecards.common.languages import catalogue
from savecards.rules.ruleset import builtin_rules

LANGUAGES = ["de", "es", "fr", "it", "pt"]
HEADINGS = {
    "de": "Name;Klasse;Stufe;ST;IN;WE;GE;KO;CH;Boni;Ausrüstung;Zustand;Notizen\n",
    "es": "Nombre;Clase;Nivel;FUE;INT;SAB;DES;CON;CAR;Bono;Equipo;Estado;Notas\n",
    "fr": "Nom;Classe;Niveau;Force;Intelligence;Sagesse;Dextérité;Constitution;Charisme;Bonus;Équipement;Statut;Notes\n",
    "it": "Nome;Classe;Livello;FOR;INT;SAG;DES;COS;CAR;Bonus;Equipaggiamento;Stato;Note\n",
    "pt": "Nome;Classe;Nível;Força;Inteligência;Sabedoria;Destreza;Constituição;Carisma;Bônus;Itens;Estado;Notas\n",
    "en": "Name;Class;Level;STR;INT;WIS;DEX;CON;CHA;Bonus;Items;Status;Notes\n",
}
BRAN = [19, 12, 11, 14, 17, 13]


def table(language, calling="Fighter", bonus="", items="", status="", notes="", level=3):
    return f'{HEADINGS[language]}Bran;{calling};{level};13;9;8;11;14;10;"{bonus}";"{items}";{status};"{notes}"\n'


def one(text, name="party.csv", **options):
    (character,) = loaded(name, text, **options).characters
    return character


def numbers(character):
    return list(character.targets.values())


def bonuses(character):
    return [bonus[:4] for bonus in character.bonuses]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["granular.csv", "granular.yaml", "dcc.csv", "dcc.yaml"])
def test_a_starter_has_the_english_ones_targets_without_the_option(language, name):
    variant = name.partition(".")[0]
    run("new", f"en/{name}", "--variant", variant)
    run("new", name, "--variant", variant, "--lang", language)
    kept = ("name", "variant", "class", "level", "targets", "hazards")
    assert [[entry[key] for key in kept] for entry in shown(name)] == [
        [entry[key] for key in kept] for entry in shown(f"en/{name}")
    ]
    assert "Not used" not in run("show", name).stderr
    assert "level" not in Path(name).read_text("utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("headings", ["own", "en"])
def test_every_printed_name_is_read_back(language, headings):
    def name(english):
        return catalogue(language).pgettext("name", english)

    granular, dcc = builtin_rules().values()
    headings = language if headings == "own" else "en"
    for english in granular.class_primaries:
        assert one(table(headings, name(english)), lang=language).class_name == english
    for english in granular.hazards:
        assert bonuses(one(table(headings, bonus=f"{name(english)} +2"), lang=language)) == [(english, 2, "", "")]
    keys = ",".join(map(name, ["AGI", "STA", "PER"]) if headings != "en" else ["agi", "sta", "per"])
    start = f"{','.join(HEADINGS[headings].split(';')[:3])},{keys},augur\n"
    for english in dcc.class_names:
        assert one(f"{start}Odda,{name(english)},2,9,9,9,", lang=language).class_name == english
    for english in dcc.augurs:
        assert one(f"{start}Odda,elf,2,9,9,9,{name(english)} (+1)", lang=language).augur == (english, 1)


@pytest.mark.parametrize(
    ("language", "calling", "level"),
    [
        ("de", "Kaempferin", "3."),
        ("de", "Rechtschaffener Kämpfer der 3. Stufe", ""),
        ("es", "guerrera humana", "3º"),
        ("es", "G3", ""),
        ("fr", "Guerrier de niveau 3", ""),
        ("fr", "Guerrière", "3e"),
        ("it", "Guerriero di 3° livello", ""),
        ("pt", "GUERREIRO", "Nível 3"),
        ("en", "Guerrero", "3"),
        ("de", "Ｋrieger", "3"),
        ("es", "Fighter", "3"),
    ],
)
def test_classes_and_levels_as_people_type_them(language, calling, level):
    assert numbers(one(table(language, calling, level=level))) == BRAN


def test_a_mago_is_each_games_own():
    text = "Nombre,Clase,Nivel,FUE,INT,SAB,DES,CON,CAR,AGI,VIG,PER\nA,Mago,3,9,16,9,9,9,9,,,\nB,Mago,3,,,,,,,9,9,9\n"
    first, second = loaded("p.csv", text).characters
    assert (first.class_name, first.targets["INT"]) == ("magic-user", 22)
    assert (second.class_name, numbers(second)) == ("wizard", [11, 11, 12])
    assert one("Nombre,Clase,Nivel\nC,Mago,3\n", variant="dcc").class_name == "wizard"


def test_a_heading_with_two_meanings_follows_its_neighbours():
    assert one("Nom,Classe,Niveau,For,Agi,End,Pré,Int,Cha\nOdda,Mage,1,9,9,9,9,9,15\n").scores["LUCK"] == 15
    assert one("Nom,Classe,Niveau,For,Int,Sag,Dex,Con,Cha\nOdda,Clerc,1,9,9,9,9,9,15\n").scores["CHA"] == 15
    assert numbers(one("Nombre,Ref,For,Vol\nOrco,+1,+2,-1\n")) == [11, 12, 9]
    assert one("Nome,Classe,Livello,Agi,Fib,Per,Frt\nOdda,Ladro,1,9,9,9,15\n").scores["LUCK"] == 15
    totals = "Nombre,Salvación de Reflejos,Salvación de Fortaleza,Salvación de Voluntad\nOrco,+1,+2,-1\n"
    assert numbers(one(totals)) == [11, 12, 9]


def test_force_is_a_hazard_in_english_and_an_ability_in_french():
    assert bonuses(one(table("en", bonus="force +2"), lang="fr")) == [("Force", 2, "", "")]
    assert bonuses(one(table("fr", bonus="Force +2"), lang="fr")) == [("STR", 2, "", "")]
    assert '"Force", which may be the ability or the hazard' in problems("p.csv", table("fr", bonus="Force +2"))


def test_a_letter_that_fits_two_classes_is_refused_or_settled():
    assert "may be dwarf or thief" in problems("p.csv", table("de", "D3"))
    assert one(table("de", "D3"), lang="de").class_name == "thief"
    assert one(table("en", "D3"), lang="de").class_name == "dwarf"
    assert "may be dwarf or elf" in problems("p.csv", table("es", "E3"), lang="es")


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("de", "+2 auf alle Rettungswürfe", [("all", 2, "", "")]),
        ("de", "+1 bei allen RW", [("all", 1, "", "")]),
        ("de", "+4 gegen Gift und Zauber", [("Poison", 4, "", ""), ("Spell", 4, "", "")]),
        ("de", "alle +2 (nur im Wasser)", [("all", 2, "", "nur im Wasser")]),
        ("de", "+2 gegen Fallen", [("all", 2, "", "vs Fallen")]),
        ("es", "todas +1 (anillo de la abuela)", [("all", 1, "anillo de la abuela", "")]),
        ("es", "+1 en todas las salvaciones", [("all", 1, "", "")]),
        ("es", "CON +2", [("CON", 2, "", "")]),
        ("es", "todas +2 (con escudo)", [("all", 2, "", "con escudo")]),
        ("es", "+2 contra el fuego", [("all", 2, "", "vs el fuego")]),
        ("es", "+2 contra veneno (solo de noche)", [("Poison", 2, "", "solo de noche")]),
        ("es", "todas +1 (from Pata de conejo)", [("all", 1, "Pata de conejo", "")]),
        ("fr", "+2 contre l’acide et les sorts", [("Acid", 2, "", ""), ("Spell", 2, "", "")]),
        ("fr", "+2 aux JS contre la peur", [("Fear", 2, "", "")]),
        ("it", "+1 a tutti i tiri salvezza", [("all", 1, "", "")]),
        ("it", "+2 contro i non morti", [("all", 2, "", "vs i non morti")]),
        ("pt", "+1 em todas as jogadas de proteção", [("all", 1, "", "")]),
        ("pt", "+2 contra magia", [("all", 2, "", "vs magia")]),
        ("de", "+2 bei Gift", [("Poison", 2, "", "")]),
        ("es", "+2 contra el frío y el calor", [("all", 2, "", "vs el frío, el calor")]),
        ("es", "+2 contra fuerza", [("Force", 2, "", "")]),
        ("fr", "+1 à tous les jets", [("all", 1, "", "")]),
        ("fr", "+2 contre les effets de peur", [("Fear", 2, "", "")]),
        ("en", "all +1 (rabbit foot of Sorte)", [("all", 1, "rabbit foot of Sorte", "")]),
        ("en", "+4 contra veneno", [("Poison", 4, "", "")]),
        ("en", "all +2 (gegen Gift)", [("Poison", 2, "", "")]),
    ],
)
def test_bonuses_keep_their_own_words_and_survive_saving(language, typed, meant):
    party = loaded("p.csv", table(language, bonus=typed))
    assert bonuses(party.characters[0]) == meant
    assert bonuses(one(party.to_csv())) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("todas +2 (trepando)", 'understand "trepando"'),
        ("+2 contra venneno", 'Did you mean "Veneno"?'),
        ("espada +1", '"espada", whose plus is no save bonus'),
    ],
)
def test_a_doubtful_bonus_is_refused_in_its_own_words(typed, message):
    assert message in problems("p.csv", table("es", bonus=typed))


@pytest.mark.parametrize(
    ("language", "items"),
    [
        ("de", "Schwert +1, Schutzring +1, Seil"),
        ("es", "espada +2; Anillo de proteccion +1"),
        ("fr", "Épée +1, cape de protection +1"),
        ("it", "scudo +1, anello di protezione +1"),
        ("pt", "Anel de proteção +1"),
        ("en", "Rope, Anillo de protección +1"),
    ],
)
def test_a_ring_among_the_items_counts(language, items):
    assert numbers(one(table(language, items=items))) == [target + 1 for target in BRAN]


def test_an_item_in_doubt_is_an_error_and_notes_print_as_typed():
    assert numbers(one(table("es", items="anillo de protección +1 (perdido)"))) == BRAN
    assert '"oxidado"' in problems("p.csv", table("es", items="anillo de protección +1 (oxidado)"))
    character = one(table("es", notes="Debe todo al gremio de la capa; veneno +2"))
    assert character.notes == "Debe todo al gremio de la capa; veneno +2"
    assert character.hazards["Poison"] == {"CON": 19}
    unheaded = table("es").replace("Notas", "Anillo").replace(';""\n', ";+1\n")
    assert "Anillo" in problems("p.csv", unheaded)


@pytest.mark.parametrize(
    ("language", "dead"), [("de", "tot"), ("es", "Muerta en la cripta"), ("fr", "mort"), ("en", "morto")]
)
def test_the_dead_are_left_out(language, dead):
    text = table(language) + table(language, status=dead).partition("\n")[2].replace("Bran", "Hob")
    assert "Left out: Hob (dead)." in said(loaded("p.csv", text))


def test_no_under_dead_is_alive():
    text = "Name,Klasse,Stufe,Tot\nAnn,Dieb,1,nein\nBo,Dieb,1,ja\n"
    assert one(text).name == "Ann"


def test_augurs_by_effect_and_in_other_wordings():
    start = "Nombre,Nivel,Ref,Fort,Vol,Augurio\nOdda,0,+0,+0,+0,"
    assert one(start + "Tiradas de salvación contra veneno (+2)").hazards["Poison"] == {"FORT": 12}
    assert one(start + "Luna de sangre (+2)").augur.name == "Luna de sangre"
    assert 'Did you mean "Survived a spider bite"' in problems("p.csv", start + "Le mordió una araña (+2)")


@pytest.mark.parametrize(
    "text",
    [
        "Bran, guerrero de nivel 3\nFUE 13, INT 9, SAB 8, DES 11, CON 14, CAR 10\n",
        "**Bran** (Guerrier 3) : For 13, Int 9, Sag 8, Dex 11, Con 14, Cha 10\n",
        "Name: Bran\nKlasse: Kämpfer\nStufe: 3\nStärke: 13\nIntelligenz: 9\nWeisheit: 8\nGeschicklichkeit: 11\nKonstitution: 14\nCharisma: 10\n",
        "Bran, Guerriero legale di 3° livello\nFOR INT SAG DES COS CAR\n13 9 8 11 14 10\n",
        "# Bran\nClasse: Guerreiro\nNível: 3\n\n| FOR | INT | SAB | DES | CON | CAR |\n|---|---|---|---|---|---|\n| 13 | 9 | 8 | 11 | 14 | 10 |\n",
        "| Nombre | Clase | Nivel | FUE | INT | SAB | DES | CON | CAR |\n|---|---|---|---|---|---|---|---|---|\n| Bran | Guerrero | 3 | 13 | 9 | 8 | 11 | 14 | 10 |\n",
        "Bran, guerreiro de ni\u0301vel 3: Forc\u0327a 13, INT 9, SAB 8, DES 11, CON 14, CAR 10\n",
        "Nombre\tClase\tNivel\tFUE\tINT\tSAB\tDES\tCON\tCAR\nBran\tGuerrero\t3\t13\t9\t8\t11\t14\t10\n",
        "Nombre,Bran\nClase,Guerrero\nNivel,3\nFuerza,13\nInteligencia,9\nSabiduría,8\nDestreza,11\nConstitución,14\nCarisma,10\n",
    ],
)
def test_typed_text(text):
    character = one(text, "post.txt")
    assert (character.name, numbers(character)) == ("Bran", BRAN)


def test_typed_lists_and_monsters():
    text = (
        "Bran, guerrero de nivel 3\nFUE 13, INT 9, SAB 8, DES 11, CON 14, CAR 10\n"
        "Equipo: cuerda, anillo de protección +1\nNotas: Teme el nivel 2 y la Fuerza 5\n\n"
        "Ogro: CA 5, DG 4+1, PG 19, Salvación: L6\n\n"
        "Fantasma: CA 3, DG 6 (27 pg), TS M10 V11 P12 A13 H14 (5), ML 12\n\n"
        "Bestia: CA 12; PG 5; TS Fort +1, Ref +2, Vol -1\n"
    )
    bran, ogre, ghost, beast = loaded("post.txt", text).characters
    assert (numbers(bran)[0], bran.notes) == (20, "Teme el nivel 2 y la Fuerza 5")
    assert [(one.name, one.class_name, one.level) for one in (ogre, ghost)] == [
        ("Ogro", "thief", 6),
        ("Fantasma", "fighter", 5),
    ]
    assert numbers(beast) == [12, 11, 9]


def test_trees_workbooks_and_forms():
    labels = ["Nom", "Classe", "Niveau", "FOR", "INT", "SAG", "DEX", "CON", "CHA"]
    values = ["Bran", "Guerrier", "3", "13", "9", "8", "11", "14", "10"]
    fields = dict(zip(labels, values, strict=True))
    nested = {"personnages": [{**dict(list(fields.items())[:3]), "caractéristiques": dict(list(fields.items())[3:])}]}
    assert numbers(one(json.dumps(nested), "p.json")) == numbers(one(form(fields), "p.pdf")) == BRAN
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Cimetière")):
        sheet.append(labels)
        sheet.append(values)
    book.save(content := io.BytesIO())
    assert numbers(one(content.getvalue(), "p.xlsx")) == BRAN


@pytest.mark.parametrize("lang", ["en", *LANGUAGES])
def test_an_english_file_keeps_its_meaning(lang):
    text = (
        "Name,Class,Level,STR,INT,WIS,DEX,CON,CHA,Bonus,Chance,Sort,Force,Car,Vigor,Grad,Notes,Primary\n"
        'Fortuna,Mage,3,13,9,8,11,14,10,"all +1 (gift); +2 vs chutes; force +1",4,2,11,3,12,1,Tot of rum,STR\n'
    )
    party = loaded("p.csv", text, lang=lang)
    assert party.characters[0].class_name == "Mage"
    assert bonuses(party.characters[0]) == [("all", 1, "gift", ""), ("all", 2, "", "vs chutes"), ("Force", 1, "", "")]
    assert "Not used: Chance, Sort, Force, Car, Vigor, Grad." in said(party)
    post = "Fortuna, Fighter 3: Str 13, Int 9, Wis 8, Dex 11, Con 14, Cha 10\n\nFor 3 rounds. Chance: 2 in 6. Force 9 gale. End 2.\n"
    assert numbers(one(post, "post.txt", lang=lang)) == BRAN


def test_house_rules_words_are_not_translated():
    rules = '[granular]\nclasses.guerrero = ["CHA"]\nhazards.Miedo = { save = ["INT"], covers = "x" }\nnames.thief = "Pícaro"\nnames.Acid = "Corrosión"'
    options = {"rules": savecards.Source("house.toml", rules.encode())}
    character = one(table("es", "Guerrero", bonus="miedo +2; corrosión +1"), **options)
    assert (character.class_name, bonuses(character)) == ("guerrero", [("Miedo", 2, "", ""), ("Acid", 1, "", "")])
    assert one(table("en", "Pícaro"), **options).class_name == "thief"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table("de", items="Zauberschutzring +2"), '"Zauberschutzring +2" under "Ausrüstung" may change a save'),
        ("Nome;Classe;Livello;FOR;AGI;RES;PER;INT;FORT\nBo;Ladro;1;9;16;8;5;9;13", "looks like a target or a score"),
        ("Nombre;Clase;Nivel;AGI;VIG;PER;Destino\nBo;Ladrón;1;9;9;9;Le cayó un rayo (+1)", "may be the birth augur"),
        ("Ours : CA 6, DV 4, PV 18, Défense : G2", "saves as"),
    ],
)
def test_words_that_no_lexicon_has_never_pass_in_silence(text, message):
    assert message in problems("p.txt", text)


def test_an_unknown_item_with_a_plus_is_named():
    assert '"Zweihänder +1" is in no target' in said(loaded("p.csv", table("de", items="Zweihänder +1")))


def test_names_and_notes_that_spell_a_label_stay_as_typed():
    turned = "Nom;Chance;Mort\nClasse;Nain;Elfe\nNiveau;3;2\nNotes;Force;Groupe\n"
    assert [(one.name, one.notes) for one in loaded("p.csv", turned).characters] == [
        ("Chance", "Force"),
        ("Mort", "Groupe"),
    ]
    assert [one.name for one in loaded("p.csv", "Name;Fortuna;Al\nClass;Dwarf;Elf\nLevel;3;2").characters] == [
        "Fortuna",
        "Al",
    ]
    post = "Barbara, guerriera di livello 3\nFOR 13, INT 9, SAG 8, DES 11, COS 14, CAR 10\nNote:\n- teme il livello 2\n"
    character = one(post, "post.txt")
    assert (character.name, character.notes) == ("Barbara", "teme il livello 2")


def test_the_classic_save_against_death_kills_nobody():
    assert one("Nom;Classe;Niveau;Mort;Baguettes;Souffle\nBo;Nain;1;8;9;13\n").name == "Bo"


def test_a_portuguese_for_is_a_score_among_scores_and_a_save_among_saves():
    character = one("Nome;Ocupação;FOR;AGI;VIG;PER;INT;SOR;REF;FOR;VON\nBo;Padeiro;9;16;8;5;9;13;2;1;-2")
    assert (character.scores["STR"], numbers(character)) == (9, [12, 11, 8])


def test_graveyards_and_totals_in_a_table():
    text = "Nombre;Clase;Nivel;Notas\nAna;Maga;1;\nBo;Mago;1;Muerto por un ogro\nMedia;;1;\nPersonajes muertos\nCy;Mago;1;\n"
    assert "Left out: Bo (dead), Cy (dead)." in said(loaded("p.csv", text))


def test_ignore_takes_a_heading_as_typed():
    party = loaded("p.csv", table("es", bonus="10 monedas"), ignore="Bono")
    assert "Not used: Bono." in said(party)


def test_an_english_run_opens_no_catalogue():
    write(
        "party.csv",
        GRANULAR.replace("bonus", "bonus,XP,items") + "Bran,Fighter,3,13,9,8,11,14,10,poison +4,90,sword +1\n",
    )
    refuse = "import gettext\ngettext.GNUTranslations._parse = None\nimport sys\nsys.modules['babel'] = None"
    assert process("kit", "party.csv", before=refuse).returncode == 0
    assert process("kit", "party.csv", "--lang", "de", before=refuse).returncode != 0
