"""The folder's `licences/`, and the check that it covers every file."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from binaries import is_compiled
from packages import Package

NOTICES = Path(__file__).with_name("notices")

# The texts that a package lacks: a file in notices/, or another package's, as PACKAGE/FILE.
_GCC = ("pikepdf/third-party-licenses/GPL-3.0.txt", "pikepdf/third-party-licenses/GCC-exception-3.1.txt")
_LGPL = "libglib/LICENSES/LGPL-2.1-or-later.txt"
_RUST = ("rust-crates.txt", "pypdfium2/LICENSES/Apache-2.0.txt", "pikepdf/third-party-licenses/rust-std.txt")
MORE_TEXTS = {
    "cffi": ("libffi/LICENSE",),
    "graphite2": (_LGPL,),
    "libfreetype6": ("freetype/docs/FTL.TXT",),
    "libgcc": _GCC,
    "libstdcxx": _GCC,
    "pyphen": (_LGPL,),
    "python": ("inside-python.txt",),
    "python-calamine": _RUST,
    "pyyaml": ("libyaml.txt",),
    "uharfbuzz": ("libharfbuzz/COPYING",),
    "watchfiles": _RUST,
}
# A compiled wheel often holds other people's libraries, and doesn't say so. These lack no text: any other must be
# looked into, and then listed here or above.
COMPLETE_WHEELS = {
    "brotli",
    "charset-normalizer",
    "fonttools",
    "isal",
    "markupsafe",
    "pikepdf",
    "pillow",
    "pypdfium2",
    "zopfli",
}


def is_gpl_only(licence: str) -> bool:
    """Whether some part offers nothing but the GPL or the AGPL, with no exception for programs that use it."""
    return any(
        all(re.search(r"\bA?GPL", choice) and "exception" not in choice for choice in re.split(" (?i:or) ", part))
        for part in re.sub("or later", "", licence).split(" AND ")
    )


def with_more_texts(package: Package, lenders: list[Package]) -> Package:
    known = {file.name: file for file in NOTICES.iterdir()}
    known |= {f"{lender.name}/{name}": file for lender in lenders for name, file in lender.texts.items()}
    more = {name.replace("/", "-"): known[name] for name in MORE_TEXTS.get(package.name, ())}
    return package._replace(texts=package.texts | more)


def faults(folder: Path, owners: dict[Path, Package]) -> Iterator[str]:
    """`owners` gives the package that each file came from."""
    for file in sorted(folder.rglob("*")):
        if not file.is_file():
            continue
        if not (package := owners.get(file)):
            yield f"{file} comes from no known package."
        elif not package.licence or not package.texts:
            yield f"{package.name} comes with no licence."
        elif is_gpl_only(package.licence):
            yield f"{package.name} is only under {package.licence}."
        elif is_compiled(file) and not package.recipe and package.name not in {*COMPLETE_WHEELS, *MORE_TEXTS}:
            yield f"{package.name} is a compiled wheel that licences.py doesn't list."


def write_licences(folder: Path, packages: list[Package]) -> None:
    lines = []
    for package in sorted(packages, key=lambda package: package.name):
        lines.append(f"{package.name} {package.version}: {package.licence}\n")
        for name, text in package.texts.items():
            copy = folder / package.name / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, copy)
        if package.recipe and "GPL" in package.licence:
            shutil.copytree(package.recipe, folder / package.name / "recipe")
    (folder / "README.txt").write_text((NOTICES / "README.txt").read_text() + "\n" + "".join(lines))
