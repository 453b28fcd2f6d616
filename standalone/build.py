"""`make standalone`: builds dist/savecards/ with PyInstaller, from the savecards that is installed beside it."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__

HERE = Path(__file__).parent
ROOT = HERE.parent
FOLDER = ROOT / "dist" / "savecards"
# WeasyPrint opens these by name, so PyInstaller can't see that it needs them. It finds what they need in turn.
LIBRARIES = ("pango-1.0", "pangoft2-1.0", "harfbuzz", "harfbuzz-subset", "fontconfig", "gobject-2.0")
BUILD_TOOLS = ("pip", "setuptools", "altgraph", "pyinstaller-hooks-contrib")


def library_folder() -> tuple[Path, str]:
    """Where Pango is, and how its files are named."""
    if sys.platform == "win32":
        return Path(os.environ.get("WEASYPRINT_DLL_DIRECTORIES", r"C:\msys64\ucrt64\bin")), "lib{}-?.dll"
    if sys.platform == "darwin":
        return Path(subprocess.check_output(["brew", "--prefix"], text=True).strip(), "lib"), "lib{}.?.dylib"
    debian = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")
    return debian if debian.is_dir() else Path("/usr/lib64"), "lib{}.so.?"


def library_files() -> Iterator[Path]:
    folder, naming = library_folder()
    for name in LIBRARIES:
        yield next(folder.glob(naming.format(name)), None) or sys.exit(f"{folder} has no {naming.format(name)}.")


def python_licences() -> Iterator[tuple[str, Path]]:
    yield "python", Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    for package in metadata.distributions():
        for file in package.files or () if package.name not in BUILD_TOOLS else ():
            if ".dist-info" in file.parts[0] and any(word in str(file).upper() for word in ("LICEN", "COPYING")):
                yield package.name, Path(file.locate())


def library_licences() -> Iterator[tuple[str, Path]]:
    folder, _ = library_folder()
    bundled = [folder / file.name for file in (FOLDER / "_internal").iterdir() if (folder / file.name).is_file()]
    if sys.platform == "darwin":
        for package in {file.resolve().parent.parent for file in bundled}:
            yield from ((package.parent.name, file) for name in ("COPYING*", "LICEN*") for file in package.glob(name))
    elif shutil.which("dpkg"):
        owners = subprocess.run(
            ["dpkg", "--search", *(f"*/{file.name}" for file in bundled)], capture_output=True, text=True
        )
        for name in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
            yield name, Path("/usr/share/doc", name, "copyright")
        yield from (("texts", file) for file in Path("/usr/share/common-licenses").glob("*GPL-*"))
    else:
        yield from ((file.parent.name, file) for file in (folder.parent / "share/licenses").glob("*/*"))


def main() -> None:
    work = ROOT / "build"
    options = [str(HERE / "launch.py"), "--name=savecards", "--noconfirm", "--clean", "--log-level=WARN"]
    options += [f"--distpath={FOLDER.parent}", f"--workpath={work}", f"--specpath={work}"]
    options += ["--collect-data=savecards", f"--add-data={HERE / '*.conf'}:."]
    options += [f"--add-binary={file}:." for file in library_files()]
    options += ["--hidden-import=isal.igzip_lib"]  # only compiled code imports it
    # Readline is under the GPL, and nothing here needs any of these.
    options += [f"--exclude-module={name}" for name in ("readline", "tkinter", "setuptools")]
    PyInstaller.__main__.run(options)
    for package, file in (*python_licences(), *library_licences()):
        if file.is_file():
            (FOLDER / "licences" / package).mkdir(parents=True, exist_ok=True)
            shutil.copy(file, FOLDER / "licences" / package)
    print(f"Built {FOLDER.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
