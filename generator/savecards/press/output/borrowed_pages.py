"""The pages of another PDF, such as a plate or an SVG logo, as forms that ours can draw."""

import marshal
from typing import NamedTuple

import pydyf

from savecards.press.output.pdf_file import PdfFile, Reference


class BorrowedPage(NamedTuple):
    number: int  # of its form, in the PDF that it comes from
    width: float
    height: float
    top_of_trim: float


class BorrowedPages:
    """Each object is copied once, and only if a page that is drawn needs it."""

    def __init__(self, pdf: PdfFile, dismantled: bytes) -> None:
        self._pdf = pdf
        pages, self._objects = marshal.loads(dismantled)
        self.pages = [BorrowedPage(*page) for page in pages]
        self._copies: dict[int, Reference] = {}

    def form(self, page: BorrowedPage, matrix: tuple[float, ...] = (1, 0, 0, 1, 0, 0)) -> Reference:
        start, *rest = self._objects[page.number]
        parts = [b"<</Matrix" + pydyf.Array(matrix).data, start.removeprefix(b"<<"), *rest]
        return self._pdf.add(_Verbatim(self._renumbered(parts)))

    def _renumbered(self, parts: list[bytes | int]) -> bytes:
        return b"".join([self._copy_of(part) if isinstance(part, int) else part for part in parts])

    def _copy_of(self, number: int) -> Reference:
        if number not in self._copies:
            copy = _Verbatim()
            self._copies[number] = self._pdf.add(copy)  # first, since objects may refer to each other
            copy.syntax = self._renumbered(self._objects[number])
        return self._copies[number]


class _Verbatim(pydyf.Object):  # type: ignore[misc]
    def __init__(self, syntax: bytes = b"") -> None:
        super().__init__()
        self.syntax = syntax

    @property
    def data(self) -> bytes:
        return self.syntax
