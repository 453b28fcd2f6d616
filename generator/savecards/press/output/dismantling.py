"""Taking a finished PDF, such as a plate, apart into objects that another PDF can hold. The result is cached."""

import io
import marshal
from collections.abc import Iterator

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream

from savecards.press.output.embedded_fonts import subset_tag

_SUBSET_TAG_LENGTH = len("/ABCDEF")


def dismantled(content: bytes) -> bytes:
    """What `BorrowedPages` takes."""
    with Pdf.open(io.BytesIO(content)) as pdf:
        _rename_subsets(pdf, content)
        pages = []
        for page in pdf.pages:
            form = page.obj.Contents
            form.Type, form.Subtype = Name.XObject, Name.Form
            form.BBox, form.Resources = page.mediabox, page.obj.Resources
            width, height = map(float, list(page.mediabox)[2:])
            pages.append((form.objgen[0], width, height, float(page.trimbox[3])))
        objects = {one.objgen[0]: _as_parts(one) for one in pdf.objects if isinstance(one, Object)}
        return marshal.dumps((pages, objects))


def _as_parts(pdf_object: Object) -> list[bytes | int]:
    """Its syntax, with the number of each object that it refers to kept apart."""
    parts: list[bytes | int] = [b""]
    for part in _syntax(pdf_object):
        if isinstance(part, bytes) and isinstance(parts[-1], bytes):
            parts[-1] += part
        else:
            parts.append(part)
    return parts


def _syntax(value: object) -> Iterator[bytes | int]:
    if isinstance(value, Stream):
        yield from _syntax(value.stream_dict)
        yield b"\nstream\n" + value.read_raw_bytes() + b"\nendstream"
    elif isinstance(value, Dictionary):
        yield b"<<"
        for key, inner in value.items():
            yield Name(key).unparse()
            yield from _inner_syntax(inner)
        yield b">>"
    elif isinstance(value, Array):
        yield b"["
        for inner in value.as_list():
            yield from _inner_syntax(inner)
        yield b"]"
    else:
        yield Array([value]).unparse()[1:-1].strip()  # pikepdf gives numbers as Python's own, which can't unparse


def _inner_syntax(value: object) -> Iterator[bytes | int]:
    yield b" "
    if isinstance(value, Object) and value.is_indirect:
        yield value.objgen[0]
    else:
        yield from _syntax(value)


def _rename_subsets(pdf: Pdf, content: bytes) -> None:
    """WeasyPrint and ReportLab give every subset of a font the same name."""
    fonts = pdf.pages[0].obj.Resources.get("/Font", Dictionary())
    for key, font in list(fonts.items()):
        old_name = str(font.BaseFont)
        inner = font.DescendantFonts[0] if "/DescendantFonts" in font else font
        if "/FontDescriptor" not in inner:
            del fonts[key]  # one that a library names and never uses
            continue
        name = Name(f"/{subset_tag(old_name.encode() + content)}{old_name[_SUBSET_TAG_LENGTH:]}")
        font.BaseFont = inner.BaseFont = inner.FontDescriptor.FontName = name
