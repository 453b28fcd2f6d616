"""Tries dist/savecards/: it must print a kit, and serve the app when started with no arguments.

With --bare, on Linux, it runs in a root that holds only the C library and zlib, so no Python and no Pango.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

FOLDER = Path(__file__).parent.parent / "dist" / "savecards"
BROWSER = build_opener(HTTPCookieProcessor(), ProxyHandler({}))  # the key comes back as a cookie
BARE_LIBRARIES = (
    "ld-linux*",
    "libc.so.6",
    "libm.so.6",
    "libdl.so.2",
    "libpthread.so.0",
    "librt.so.1",
    "libutil.so.1",
    "libresolv.so.2",
    "libz.so.1",
)


def bare_command(root: Path) -> list[str]:
    shutil.copytree(FOLDER, root / "savecards", symlinks=True)
    system = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"))
    for name in ("lib", "tmp", "proc/self"):
        (root / name).mkdir(parents=True)
    (root / "lib64").symlink_to("lib")
    for pattern in BARE_LIBRARIES:
        for file in system.glob(pattern):
            shutil.copy(file, root / "lib")
    (root / "proc/self/exe").symlink_to("/savecards/savecards")  # where a program looks for itself
    os.environ["XDG_CACHE_HOME"] = "/tmp"
    as_root = [] if os.geteuid() == 0 else ["unshare", "--map-root-user"]
    return [*as_root, shutil.which("chroot") or "/usr/sbin/chroot", str(root), "/savecards/savecards"]


def fetch(address: str, path: str, **form: str) -> bytes:
    with BROWSER.open(urljoin(address, path), urlencode(form).encode() or None, timeout=120) as response:
        content: bytes = response.read()
    return content


def main(root: Path) -> None:
    command = bare_command(root) if "--bare" in sys.argv else [str(FOLDER / "savecards")]
    os.chdir(root)
    os.environ.update(
        SAVECARDS_CACHE_DIR="cache", SAVECARDS_PORT="0", SAVECARDS_NO_OPEN="1", SAVECARDS_FOLDER="parties"
    )
    for arguments in (
        "new party.csv",
        "new funnel.yaml --variant dcc",
        "kit party.csv funnel.yaml --blank 1 --lang de",
    ):
        subprocess.run([*command, *arguments.split()], check=True)
    for piece in ("cards", "party", "reference", "screen"):
        assert Path(f"output/{piece}.pdf").read_bytes().startswith(b"%PDF")

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(server.stdout or iter("")).split()[-1]
            assert b"Your party" in fetch(address, "") and fetch(address, "/static/main.js")
            party = json.loads(fetch(address, "/api/parties", game="dcc", sample="yes"))["party"]
            assert json.loads(fetch(address, f"/api/parties/{party}/preview?piece=tents"))["pages"] > 0
        finally:
            server.kill()
    print("The standalone folder prints a kit and serves the app.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
