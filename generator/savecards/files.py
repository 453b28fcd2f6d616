"""Reading a user's file, within the size limit."""

from pathlib import Path

from savecards.errors import refusal

MAX_FILE_BYTES = 20 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise refusal(path, f"can't be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise refusal(path, f"is over the limit of {MAX_FILE_BYTES >> 20} MB a file.")
    return data


def decode(data: bytes, place: object) -> str:
    from charset_normalizer import from_bytes

    # A roster is mostly digits and commas, so the library's scores mean little: its `best()` takes a UTF-8 file with
    # one minus sign for Windows-1252. Keep every encoding that decodes, and take them in our order.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise refusal(place, "is not text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark.")
    return text
