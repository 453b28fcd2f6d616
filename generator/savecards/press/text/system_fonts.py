"""Asking fontconfig, which comes with Pango, for the system's fonts."""

import ctypes
import os
from contextlib import suppress
from ctypes import POINTER, byref, c_char_p, c_int, c_void_p
from functools import cache
from threading import Lock

_LIBRARY_NAMES = ("libfontconfig.so.1", "libfontconfig.1.dylib", "libfontconfig-1.dll", "fontconfig-1.dll")
# These stand for whatever font the system chooses, so they add nothing until every named one has been tried.
_GENERIC_FAMILIES = ("serif", "sans-serif", "system-ui")
_ONE_AT_A_TIME = Lock()


class _FontSet(ctypes.Structure):
    _fields_ = (("count", c_int), ("capacity", c_int), ("fonts", POINTER(c_void_p)))


@cache
def _fontconfig() -> ctypes.CDLL | None:
    # WeasyPrint looks in these folders too, so one setting serves both.
    folders = [
        "",
        *os.environ.get("WEASYPRINT_DLL_DIRECTORIES", "").split(";"),
        r"C:\msys64\ucrt64\bin",
        "/opt/homebrew/lib",
    ]
    for path in (os.path.join(folder, name) for folder in folders for name in _LIBRARY_NAMES):  # noqa: PTH118
        with suppress(OSError):
            library = ctypes.CDLL(path)
            library.FcNameParse.restype = c_void_p
            library.FcFontSort.restype = POINTER(_FontSet)
            return library
    return None


def system_fonts(family: str, weight: int, italic: bool, only_that: bool) -> list[tuple[str, int]]:
    """Each font's file and its index there, the best first. With `only_that`, at most the family's own."""
    library = _fontconfig()
    if library is None or (only_that and family in _GENERIC_FAMILIES):
        return []
    name = "".join(f"\\{letter}" if letter in "\\-:," else letter for letter in family)
    wanted = f"{name}:weight={library.FcWeightFromOpenType(weight)}:slant={100 if italic else 0}:scalable=true"
    with _ONE_AT_A_TIME:
        pattern = c_void_p(library.FcNameParse(wanted.encode()))
        library.FcConfigSubstitute(None, pattern, 0)
        library.FcDefaultSubstitute(pattern)
        found = library.FcFontSort(None, pattern, True, None, byref(c_int()))
        fonts = (
            [_file_of(library, c_void_p(one)) for one in found.contents.fonts[: found.contents.count]] if found else []
        )
        if found:
            library.FcFontSetDestroy(found)
        library.FcPatternDestroy(pattern)
    return fonts[:1] if only_that else fonts


def _file_of(library: ctypes.CDLL, font: c_void_p) -> tuple[str, int]:
    path, index = c_char_p(), c_int()
    library.FcPatternGetString(font, b"file", 0, byref(path))
    library.FcPatternGetInteger(font, b"index", 0, byref(index))
    return os.fsdecode(path.value or b""), index.value
