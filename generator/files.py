"""Reading a user's file, within the size limit."""

from pathlib import Path

from generator.errors import refusal

MAX_FILE_BYTES = 20 * 2**20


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

    # A roster is mostly digits and commas, which the default threshold can reject as noise.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False).best()
    if match is None or "\0" in (text := str(match)):
        raise refusal(place, "is not text in UTF-8, UTF-16 or Windows-1252.")
    return text
