"""A folder's files, packed and unpacked in memory."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import PurePosixPath

from savecards.common.errors import refusal
from savecards.common.files import MAX_FILE_BYTES, Source

MAX_UNPACKED_BYTES = 5 * MAX_FILE_BYTES  # a party comes with all its portraits
MAX_FILES = 4000
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError, ValueError, OverflowError)


def unzipped(packed: Source) -> dict[str, bytes]:
    """By path within the zip."""
    try:
        with zipfile.ZipFile(io.BytesIO(packed.data)) as archive:
            members = [one for one in archive.infolist() if one.filename and not one.is_dir()]
            if len(members) > MAX_FILES or sum(one.file_size for one in members) > MAX_UNPACKED_BYTES:
                limit = f"{MAX_FILES:,} files or {MAX_UNPACKED_BYTES >> 20} MB unpacked"
                raise refusal(packed.name, f"is over the limit of {limit}.")
            # No more is read than a file says that it holds.
            return {one.filename.replace("\\", "/"): archive.open(one).read(one.file_size) for one in members}
    except _DAMAGE:
        raise refusal(packed.name, "is damaged, or has a password.") from None


def without_wrapping(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Without what a system adds as it packs a folder: hidden files, and the folder's own name."""
    paths = {PurePosixPath(name).parts: data for name, data in files.items()}
    shown = {
        parts: data
        for parts, data in paths.items()
        if parts and not any(part.startswith((".", "~$", "__MACOSX")) for part in parts)
    }
    is_wrapped = len({parts[0] for parts in shown}) == 1 and all(len(parts) > 1 for parts in shown)
    return {"/".join(parts[1:] if is_wrapped else parts): data for parts, data in shown.items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)  # with no date, so that the same files give the same bytes
            member.external_attr = 0o644 << 16
            archive.writestr(member, data)
    return content.getvalue()
