"""Reading a user's file, within the size limit and its own folder."""

import codecs
import os
from pathlib import Path
from typing import Any, NamedTuple
lazy import tomllib

lazy from charset_normalizer import from_bytes
lazy from charset_normalizer.utils import iana_name

from savecards.common.errors import refusal

_PACKAGE = Path(__file__).parent.parent
# Where `templates/` and `fonts/` are: in the package in a wheel, and at the top of a checkout.
BUNDLED = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent.parent
STARTERS = _PACKAGE / "starters"
MAX_FILE_BYTES = 20 * 2**20
USUAL_CODE_PAGE = "cp1252"
WINDOWS_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"  # no file can be called these
_UNICODE = ["utf_8", "utf_16"]


class Source(NamedTuple):
    """A file that is already in memory. Messages use its name, whose ending may also tell its format."""

    name: str
    data: bytes


File = str | os.PathLike[str] | Source


class Decoded(NamedTuple):
    text: str
    is_unicode: bool


def read(file: File) -> Source:
    if isinstance(file, Source):
        return Source(file.name, _within_limit(file.data, file.name))
    return Source(os.fspath(file), read_bytes(Path(file)))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise refusal(path, f"can't be read: {error.strerror}.") from None
    except ValueError:
        raise refusal(path, "is not a name that a file can have.") from None
    return _within_limit(data, path)


def _within_limit(data: bytes, place: object) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise refusal(place, f"is over the limit of {MAX_FILE_BYTES >> 20} MB a file.")
    return data


def lies_in(folder: Path, path: Path) -> bool:
    """Links are followed first, so that neither they nor ".." can lead out of the folder."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except OSError, ValueError:
        return False


def parsed_toml(text: str, place: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise refusal(place, f"is not valid TOML: {error}.") from None
    except RecursionError, ValueError:
        raise refusal(place, "is not valid TOML: a value is too long or nested too deeply.") from None


def code_page(name: str) -> str:
    """The name that `decode` takes for an encoding."""
    try:
        b"a".decode(name, "ignore")  # refuses codecs that don't give text
        return iana_name(codecs.lookup(name).name.removesuffix("-sig"))
    except LookupError, ValueError:
        raise refusal("--encoding", f'"{name}" is unknown: expected a name such as windows-1251.') from None


def decode(data: bytes, place: object, otherwise: str = USUAL_CODE_PAGE) -> Decoded:
    """Unicode if the bytes are, and the code page `otherwise` if they are not."""

    # A roster is mostly digits and commas, so the library's scores mean little: its `best()` takes a UTF-8 file with
    # one minus sign for Windows-1252. Keep every encoding that decodes, and take them in our order.
    order = [*_UNICODE, otherwise]
    matches = from_bytes(data or b" ", cp_isolation=order, threshold=99, preemptive_behaviour=False)
    texts = [match for match in matches if "\0" not in str(match)]
    if not texts:
        raise refusal(place, "is not text in a known encoding. Save it as UTF-8, or name its encoding.")
    match = min(texts, key=lambda match: order.index(match.encoding))
    return Decoded(str(match), match.encoding in _UNICODE)
