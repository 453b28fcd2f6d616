"""Where the standalone folder's Python starts."""

import ctypes.util
import json
import os
import runpy
import sys
from pathlib import Path

HERE = Path(__file__).absolute().parent
LIBRARIES = {name: HERE / file for name, file in json.loads((HERE / "libraries.json").read_bytes()).items()}


def find_our_library(name: str) -> str | None:
    return str(LIBRARIES[name]) if name in LIBRARIES else None


# WeasyPrint tries several names for each library. A search of the system could answer one of them with another
# program's GLib or Pango, which doesn't mix with ours.
ctypes.util.find_library = find_our_library
os.environ["WEASYPRINT_DLL_DIRECTORIES"] = str(LIBRARIES["fontconfig"].parent)
os.environ["FONTCONFIG_FILE"] = str(HERE / ("fonts-windows.conf" if sys.platform == "win32" else "fonts.conf"))
sys.path.append(str(HERE / "packages"))

if len(sys.argv) == 1:  # as after a double click
    sys.argv.append("app")
runpy.run_module("savecards", run_name="__main__")
