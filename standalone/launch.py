"""Where the standalone program starts."""

import os
import sys
from pathlib import Path

from savecards.__main__ import run

BUNDLE = Path(__file__).parent

os.environ["FONTCONFIG_FILE"] = str(BUNDLE / ("fonts-windows.conf" if sys.platform == "win32" else "fonts.conf"))
os.environ["WEASYPRINT_DLL_DIRECTORIES"] = os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = str(BUNDLE)
# This process has already read the path to our libraries. A browser that it starts must not load them.
os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

if len(sys.argv) == 1:  # as after a double click
    sys.argv.append("app")
run()
