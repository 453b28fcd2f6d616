"""What a compiled file needs, whichever system it is for."""

import re
from pathlib import Path

import lief

_COMPILED = re.compile(r"\.(so(\.\d+)*|dylib|dll|pyd|exe)$|^python3$", re.IGNORECASE)


def is_compiled(file: Path) -> bool:
    return bool(_COMPILED.search(file.name))


def needed_libraries(file: Path) -> list[str]:
    """A macOS library that is named by its whole path is the system's or the wheel's own, and keeps that path."""
    binary = lief.parse(file)
    if isinstance(binary, lief.MachO.Binary):
        return [library.name.removeprefix("@rpath/") for library in binary.libraries]
    if isinstance(binary, lief.ELF.Binary | lief.PE.Binary):
        return list(map(str, binary.libraries))
    raise SystemExit(f"{file} can't be read as a program or a library.")


def needed_glibc(file: Path) -> tuple[int, ...]:
    binary = lief.ELF.parse(file)
    libraries = binary.symbols_version_requirement if binary else ()
    versions = [str(version.name) for library in libraries for version in library.get_auxiliary_symbols()]
    numbers = [found[1].split(".") for version in versions if (found := re.fullmatch(r"GLIBC_([\d.]+)", version))]
    return max((tuple(map(int, number)) for number in numbers), default=())
