import io
import random
from dataclasses import replace
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from support import FIGHTER, WARRIOR, complaints, crowd, party, printed, run, write

import savecards


def noise(width, height):
    return Image.frombytes("RGB", (width, height), random.Random(1).randbytes(3 * width * height))


def embedded(path):
    with pikepdf.open(path) as pdf:
        return [
            (one.Width, one.Height)
            for one in pdf.objects
            if isinstance(one, pikepdf.Stream) and one.get("/Subtype") == "/Image"
        ]


@pytest.mark.parametrize("size", [(1200, 900), (12000, 60)])
def test_a_logo_is_embedded_once_at_print_resolution(size):
    noise(*size).save("logo.png")
    sheets = printed("screen", party(FIGHTER, WARRIOR), "--logo", "logo.png")
    ((width, _),) = embedded("out.pdf")
    assert all(sheet.images for sheet in sheets)
    assert width == pytest.approx(max(sheet.images[0]["width"] for sheet in sheets) * 300 / 72, abs=2)


@pytest.mark.parametrize("command", ["cards", "tents"])
def test_a_portrait_is_cropped_and_never_stretched(command):
    picture = Image.new("RGB", (900, 1200), "white")
    ImageDraw.Draw(picture).ellipse((375, 350, 525, 500), fill=(0, 255, 0))
    picture.save(write("art/bran.png", ""))
    path = party(*[FIGHTER | {"portrait": "art/bran.png", "name": name} for name in ("A", "B")])
    page = printed(command, path, "--paper", "card")[0]
    assert len(embedded("out.pdf")) == 1
    if command == "tents":
        face = max(page.images, key=lambda image: image["width"])
        assert face["width"] >= page.width and face["top"] <= 0
        page = page.crop((0, 0, page.width, page.height / 2))
    red, green, _ = page.to_image(600).original.convert("RGB").split()
    spot = Image.composite(
        green.point(lambda level: 255 * (level > 240)),
        Image.new("L", red.size),
        red.point(lambda level: 255 * (level < 20)),
    )
    left, top, right, bottom = spot.getbbox()
    assert right - left == pytest.approx(bottom - top, rel=0.1)


@pytest.mark.parametrize("name", ["../outside.png", "link.png", "ABSOLUTE", "..\\outside.png"])
def test_a_portrait_outside_the_partys_folder_is_refused(name):
    noise(9, 9).save("outside.png")
    outside = Path("outside.png").absolute()
    path = party(FIGHTER | {"portrait": name.replace("ABSOLUTE", str(outside))}, name="inner/party.json")
    Path("inner/link.png").symlink_to(outside)
    assert "outside the party file's folder" in run("cards", path, status=1).stderr


def saved(image, kind="PNG"):
    image.save(content := io.BytesIO(), kind)
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: saved(noise(99, 99))[:9000], "cut short"),
        (lambda: saved(noise(99, 99), "JPEG")[:2000], "cut short"),
        (lambda: b"GIF89a", "is not a PNG"),
        (lambda: saved(Image.new("1", (9000, 9000))), "over the limit"),
        (None, "art.png"),
    ],
)
def test_a_bad_picture_is_named(make, message):
    if make:
        write("art.png", make())
    as_logo = complaints(run("cards", party(FIGHTER), "--logo", "art.png", status=1))
    as_portrait = complaints(run("cards", party(FIGHTER | {"portrait": "art.png"}), status=1))
    assert as_logo.startswith("error: art.png: ") and as_portrait.startswith("error: party.json, line ")
    assert message in as_logo and message in as_portrait and not Path("output").exists()


def test_an_image_has_every_pixel_of_its_page():
    noise(90, 70).save("face.png")
    path = party(FIGHTER | {"portrait": "face.png"}, WARRIOR)
    run("cards", path, "--format", "png", "--size", "63.1x88mm")
    run("cards", path, "--paper", "card", "--size", "63.1x88mm")
    with Image.open("output/bran.png") as image, pypdfium2.PdfDocument("output/cards.pdf") as document:
        assert (image.size, round(image.info["dpi"][0])) == ((745, 1039), 300)
        page = document[0]
        drawn = page.render(scale=min(744.99 / page.get_width(), 1038.99 / page.get_height())).to_pil()
        assert image.tobytes() == drawn.convert("RGB").tobytes()


def test_an_image_is_the_same_alone_as_over_a_plate_that_others_share():
    everyone = savecards.load(crowd(3, notes="owes the guild"))
    shared = savecards.render(everyone, "cards", format="png").files
    alone = savecards.render(replace(everyone, characters=everyone.characters[2:]), "cards", format="png").files
    assert shared["hero02.png"] == alone["hero02.png"] != shared["hero01.png"]


def test_a_pages_background_hides_no_tents_portrait():
    Image.new("RGB", (90, 60), (0, 255, 0)).save("bran.png")
    style = write("cream.css", "@page { background: #fdf6e3 }")
    run("tents", party(FIGHTER | {"portrait": "bran.png"}), "--css", style, "--format", "png")
    with Image.open("output/bran-tent.png") as tent:
        assert tent.getpixel((tent.width // 2, tent.height // 3)) == (0, 255, 0)
