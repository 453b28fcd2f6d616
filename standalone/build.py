"""`make standalone`: builds dist/savecards/ and its archive, by one recipe on Linux, macOS and Windows.

The folder is conda-forge's Python and Pango, laid out as conda has them, with our wheels beside them. Nothing is
frozen or patched, and nothing comes from the builder's own system.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path, PurePosixPath

import licences
from binaries import is_compiled, needed_glibc, needed_libraries
from packages import Package, conda_packages, wheel_packages
from systems import ARCHIVE, CONDA, FOLDER, LINUX, OLDEST_GLIBC, PYTHON_VERSION, ROOT, THIS_SYSTEM

INTERNAL = FOLDER / "_internal"
WHEELS = INTERNAL / "packages"
START = Path(__file__).with_name("start")

UNUSED_IN_PYTHON = (
    *("readline", "_dbm", "_gdbm"),  # these may link to libraries under the GPL
    *("tkinter", "_tkinter", "idlelib", "turtledemo", "curses", "_curses*", "sqlite3", "_sqlite3"),
    *("test", "_test*", "_ctypes_test", "xx*", "_xx*", "ensurepip", "venv", "pydoc_data", "config-*"),
)
UNUSED_IN_WHEELS = (
    "bin",
    "share",
    "**/*.c",
    # Some of the dictionaries, and one of the fonts, are only under the GPL.
    "pyphen/dictionaries/*",
    "reportlab/fonts",
    # These have LGPL code linked in, which a user couldn't replace.
    "lxml*",
    "PIL/_imagingft.*",
)
PARTS_OF_WINDOWS = ("api-ms-win-", "ucrtbase")

type Owners = dict[Path, Package]


def run(*command: str | Path) -> None:
    if status := subprocess.run(command).returncode:
        raise SystemExit(status)


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def install_conda_packages() -> list[Package]:
    micromamba = shutil.which("micromamba") or sys.exit("The build needs micromamba: see docs/standalone.md.")
    wanted = [f"python={PYTHON_VERSION}", "pango"]
    if THIS_SYSTEM is LINUX:
        os.environ["CONDA_OVERRIDE_GLIBC"] = dotted(OLDEST_GLIBC)
        wanted += ["libstdcxx", f"sysroot_linux-64={dotted(OLDEST_GLIBC)}"]  # for the wheels, and for smoke.py
    channel = ["--override-channels", "--channel", "conda-forge"]
    run(micromamba, "create", "--quiet", "--yes", "--prefix", CONDA, *channel, *wanted)
    return conda_packages(CONDA)


def install_wheels() -> list[Package]:
    options = ["--quiet", "--no-compile", "--no-warn-conflicts", "--only-binary=:all:"]
    options += [f"--python-version={PYTHON_VERSION}", *(f"--platform={tag}" for tag in THIS_SYSTEM.wheel_tags)]
    run(sys.executable, "-m", "pip", "install", *options, "--target", WHEELS, ROOT)
    for unused in [path for pattern in UNUSED_IN_WHEELS for path in WHEELS.glob(pattern)]:
        if unused.is_dir():
            shutil.rmtree(unused)
        else:
            unused.unlink()
    return wheel_packages(WHEELS)


def copy(source: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)
    return target


def is_wanted_in_python(file: PurePosixPath) -> bool:
    names = [PurePosixPath(part.partition(".")[0]) for part in file.parts]
    is_unused = any(name.full_match(pattern) for name in names for pattern in UNUSED_IN_PYTHON)
    return not is_unused and any(map(file.full_match, (THIS_SYSTEM.python, *THIS_SYSTEM.standard_library)))


def copy_python(conda: list[Package]) -> Owners:
    (python,) = (package for package in conda if package.name == "python")
    files = filter(is_wanted_in_python, map(PurePosixPath, python.files))
    return {copy(CONDA / file, INTERNAL / file): python for file in files}


def copy_libraries(conda: list[Package]) -> Owners:
    """Those that WeasyPrint opens, and those of conda's that any file in the folder needs."""
    on_offer = {
        file.name.lower(): (file, package)  # Windows ignores case
        for package in conda
        for file in map(PurePosixPath, package.files)
        if str(file.parent) in THIS_SYSTEM.library_folders and not file.name.startswith(PARTS_OF_WINDOWS)
    }
    wanted = list(THIS_SYSTEM.libraries.values())
    if missing := set(wanted) - set(on_offer):
        sys.exit(f"conda-forge's packages have no {', '.join(sorted(missing))}.")
    wanted += [name for file in compiled_files() for name in needed_libraries(file)]
    owners = {}
    while wanted:
        if found := on_offer.pop(wanted.pop().lower(), None):
            file, package = found
            owners[copy(CONDA / file, INTERNAL / THIS_SYSTEM.library_folders[0] / file.name)] = package
            wanted += needed_libraries(CONDA / file)
    return owners


def compiled_files() -> list[Path]:
    return [file for file in INTERNAL.rglob("*") if is_compiled(file) and file.is_file()]


def write_our_files() -> list[Path]:
    library_list = INTERNAL / "libraries.json"
    folder = THIS_SYSTEM.library_folders[0]
    library_list.write_text(json.dumps({name: f"{folder}/{file}" for name, file in THIS_SYSTEM.libraries.items()}))
    no_dictionaries = WHEELS / "pyphen/dictionaries/__init__.py"  # Pyphen can't do without the folder
    no_dictionaries.touch()
    return [
        library_list,
        no_dictionaries,
        copy(START / THIS_SYSTEM.launcher, FOLDER / THIS_SYSTEM.launcher),
        *(copy(file, INTERNAL / file.name) for file in (START / "launch.py", *START.glob("*.conf"))),
    ]


def add_licences(owners: Owners, lenders: list[Package]) -> None:
    held = {package.name: package for package in owners.values()}
    held = {name: licences.with_more_texts(package, lenders) for name, package in held.items()}
    if faults := set(licences.faults(FOLDER, {file: held[package.name] for file, package in owners.items()})):
        sys.exit("\n".join(sorted(faults)))
    licences.write_licences(FOLDER / "licences", list(held.values()))


def check_glibc() -> None:
    newest, file = max((needed_glibc(file), file) for file in compiled_files())
    if newest > OLDEST_GLIBC:
        sys.exit(f"{file} needs glibc {dotted(newest)}, and the manual promises {dotted(OLDEST_GLIBC)}.")


def compile_sources() -> None:
    """The folder may be read-only, and unpacking it may change its files' times."""
    options = ["-q", "-j0", "--invalidation-mode=unchecked-hash", f"-s{FOLDER}"]
    run(INTERNAL / THIS_SYSTEM.python, "-I", "-B", "-m", "compileall", *options, INTERNAL)


def write_archive() -> None:
    if ARCHIVE.suffix == ".zip":
        shutil.make_archive(str(ARCHIVE.with_suffix("")), "zip", FOLDER.parent, FOLDER.name)
    else:
        with tarfile.open(ARCHIVE, "w:gz", compresslevel=5) as archive:  # 9 takes five times as long, to save 2%
            archive.add(FOLDER, FOLDER.name)


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    conda, wheels = install_conda_packages(), install_wheels()
    (savecards,) = (wheel for wheel in wheels if wheel.name == "savecards")
    owners = {WHEELS / file: wheel for wheel in wheels for file in wheel.files}
    owners |= copy_python(conda)
    owners |= copy_libraries(conda)
    owners |= dict.fromkeys(write_our_files(), savecards)
    add_licences(owners, lenders=conda + wheels)
    if THIS_SYSTEM is LINUX:
        check_glibc()
    compile_sources()
    write_archive()
    print(f"Built {FOLDER.relative_to(ROOT)} and {ARCHIVE.name}.")


if __name__ == "__main__":
    main()
