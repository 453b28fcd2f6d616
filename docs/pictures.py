"""`make pictures`: remakes the README's pictures from the example parties."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from savecards.cli import main

HERE = Path(__file__).parent
GAP = 12


def pages(pdf: Path, height: int, *numbers: int) -> list[Image.Image]:
    document = pypdfium2.PdfDocument(pdf)
    return [document[number].render(scale=height / document[number].get_height()).to_pil() for number in numbers]


def save_row(images: list[Image.Image], name: str) -> None:
    row = Image.new("RGB", (sum(image.width + GAP for image in images) + GAP, images[0].height + 2 * GAP), "#d9d6d0")
    left = GAP
    for image in images:
        row.paste(image, (left, GAP))
        left += image.width + GAP
    row.quantize(48).save(HERE / "pictures" / name, optimize=True)


with tempfile.TemporaryDirectory() as scratch:
    kit = Path(scratch)
    parties = [str(HERE.parent / "examples" / name) for name in ("rules-cyclopedia.csv", "dcc.yaml")]
    main(["kit", *parties, "--paper", "card", "--backs", "long-edge", "-o", scratch], standalone_mode=False)
    save_row(pages(kit / "cards.pdf", 420, 4, 5, 14, 15), "cards.png")
    sheets = [("party", 0), ("reference", 1), ("screen", 0)]
    save_row([image for piece, number in sheets for image in pages(kit / f"{piece}.pdf", 360, number)], "sheets.png")
