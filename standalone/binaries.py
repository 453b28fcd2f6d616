"""What a compiled file needs, whichever system it is for."""

import re
from pathlib import Path

lazy import lief  # the tests do without it

_COMPILED = re.compile(r"\.(so(\.\d+)*|dylib|dll|pyd|exe)$|^python3$", re.IGNORECASE)


def is_compiled(file: Path) -> bool:
    return bool(_COMPILED.search(file.name))


def needed_libraries(file: Path) -> list[str]:
    """A macOS library that is named by its whole path is the system's or the wheel's own, and keeps that path."""
    binary = lief.parse(file)
    if binary is None:
        raise SystemExit(f"{file} can't be read as a program or a library.")
    names = [library if isinstance(library, str) else library.name for library in binary.libraries]
    return [name.removeprefix("@rpath/") for name in names]


def needed_glibc(file: Path) -> tuple[int, ...]:
    libraries = lief.ELF.parse(file).symbols_version_requirement
    versions = [version.name for library in libraries for version in library.get_auxiliary_symbols()]
    numbers = [found[1].split(".") for version in versions if (found := re.fullmatch(r"GLIBC_([\d.]+)", version))]
    return max((tuple(map(int, number)) for number in numbers), default=())
