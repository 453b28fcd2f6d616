"""All that differs between the three builds."""

import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).absolute().parent.parent
PYTHON_VERSION = (ROOT / ".python-version").read_text().strip()
# The oldest that pikepdf's and Pillow's wheels allow.
OLDEST_GLIBC = (2, 28)

# By the name that WeasyPrint looks for, each library's file on Linux, macOS and Windows.
_LIBRARIES = {
    "gobject-2.0": ("libgobject-2.0.so.0", "libgobject-2.0.0.dylib", "gobject-2.0-0.dll"),
    "pango-1.0": ("libpango-1.0.so.0", "libpango-1.0.0.dylib", "pango-1.0-0.dll"),
    "pangoft2-1.0": ("libpangoft2-1.0.so.0", "libpangoft2-1.0.0.dylib", "pangoft2-1.0-0.dll"),
    "harfbuzz": ("libharfbuzz.so.0", "libharfbuzz.0.dylib", "harfbuzz.dll"),
    "harfbuzz-subset": ("libharfbuzz-subset.so.0", "libharfbuzz-subset.0.dylib", "harfbuzz-subset.dll"),
    "harfbuzz-vector": ("libharfbuzz-vector.so.0", "libharfbuzz-vector.0.dylib", "harfbuzz-vector.dll"),
    "fontconfig": ("libfontconfig.so.1", "libfontconfig.1.dylib", "fontconfig-1.dll"),
}


class System(NamedTuple):
    archive: str
    wheel_tags: tuple[str, ...]  # they, and not the builder, set the oldest system that the folder runs on
    libraries: dict[str, str]
    # The rest is as on Linux and macOS. The paths are within conda's environment, and within `_internal/` too.
    launcher: str = "savecards"
    python: str = "bin/python3"
    standard_library: tuple[str, ...] = (f"lib/python{PYTHON_VERSION}/**/*.py", "lib/python*/lib-dynload/*.so")
    library_folders: tuple[str, ...] = ("lib",)  # all are gathered into the first


LINUX = System(
    archive="savecards-linux-x86_64.tar.gz",
    wheel_tags=tuple(f"manylinux_2_{minor}_x86_64" for minor in range(OLDEST_GLIBC[1], 4, -1)),
    libraries={name: files[0] for name, files in _LIBRARIES.items()},
)
MACOS = System(
    archive="savecards-macos-arm64.tar.gz",
    wheel_tags=("macosx_15_0_arm64",),
    libraries={name: files[1] for name, files in _LIBRARIES.items()},
)
WINDOWS = System(
    archive="savecards-windows-x86_64.zip",
    wheel_tags=("win_amd64",),
    libraries={name: files[2] for name, files in _LIBRARIES.items()},
    launcher="savecards.cmd",
    python="python.exe",
    standard_library=("Lib/**/*.py", "DLLs/*.pyd"),
    library_folders=(".", "Library/bin"),  # Windows always looks beside the program
)
THIS_SYSTEM = {"darwin": MACOS, "win32": WINDOWS}.get(sys.platform, LINUX)

CONDA = ROOT / "build" / "conda"
FOLDER = ROOT / "dist" / "savecards"
ARCHIVE = FOLDER.with_name(THIS_SYSTEM.archive)
