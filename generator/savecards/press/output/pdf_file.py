"""A PDF that is being put together. pydyf writes it: that takes a millisecond to import, where pikepdf takes 40."""

import io

import pydyf
from isal import isal_zlib

from savecards.press.sizes import Box

Reference = bytes  # such as b"12 0 R"


class PdfFile(pydyf.PDF):  # type: ignore[misc]
    """As in pydyf, a value that is a `str` is PDF syntax, so a user's text must be a `pydyf.String`."""

    def add(self, pdf_object: pydyf.Object) -> Reference:
        self.add_object(pdf_object)
        reference: Reference = pdf_object.reference
        return reference

    def add_dictionary(self, **entries: object) -> Reference:
        return self.add(pydyf.Dictionary(entries))

    def add_stream(self, content: bytes, **entries: object) -> Reference:
        """ISA-L is several times as fast as zlib's quickest level, and packs as well."""
        return self.add(pydyf.Stream([isal_zlib.compress(content, 1)], {"Filter": "/FlateDecode", **entries}))

    def to_bytes(self) -> bytes:
        self.write(output := io.BytesIO())
        return output.getvalue()


def corners(box: Box) -> pydyf.Array:
    return pydyf.Array(round(side, 2) for side in (box.x, box.y, box.x + box.width, box.y + box.height))
