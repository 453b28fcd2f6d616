"""Unpacks the archive as a user would, and has it use every library that it holds.

With --bare, on Linux, it runs in a root that holds nothing but the oldest C library that the manual promises.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import IO
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pypdfium2
from smoke_inputs import write_inputs
from systems import ARCHIVE, CONDA, THIS_SYSTEM

UNPACKED = Path("Zoë's games (new)", "savecards")
GLIBC = ("ld-linux-x86-64", "libc", "libm", "libdl", "libpthread", "librt", "libutil", "libresolv")
BROWSER = build_opener(HTTPCookieProcessor(), ProxyHandler({}))  # the key comes back as a cookie

# A command, a file that it makes, and words in that file.
RUNS = (
    ("kit party.csv dcc.yaml --blank 1 --lang de --logo club/logo.svg", "output/reference.pdf", "Rettungsw"),
    ("cards Zoë.xlsx --logo photo.jpg --css web-font.css -o Zoë.pdf", "Zoë.pdf", "Zoë"),
    ("cards party.csv --format png --only Blinky", "output/blinky.png", "PNG"),
    ("cards party.csv --format html --only Blinky", "output/blinky.html", "Blinky"),
    ("party adventure.pdf -o foes.pdf", "foes.pdf", "Mill ogre"),
    ("odds party.csv", "output/odds.pdf", "Blinky"),
    ("show old.csv party.md party.json --rules house.toml -o new.csv", "new.csv", "Renée"),
    ("new club-night --party", "club-night/party.csv", "Blinky"),
    ("cards club-night --changed -o changed", "changed/cards.pdf", "Blinky"),
)


def bare_command(root: Path) -> list[str]:
    """The root has no shell, so this does as the launcher would."""
    (root / "lib64").mkdir()
    (root / "tmp").mkdir()
    for name in GLIBC:
        shutil.copy(next(CONDA.glob(f"*/sysroot/lib64/{name}.so.?")), root / "lib64")
    as_root = [] if os.geteuid() == 0 else ["/usr/bin/unshare", "--map-root-user"]
    internal = f"/{UNPACKED}/_internal"
    python = [f"{internal}/{THIS_SYSTEM.python}", "-I", "-B", f"{internal}/launch.py"]
    # With no /proc, the loader can't tell where the program is.
    os.environ.update(LD_ORIGIN_PATH=f"{internal}/bin", XDG_CACHE_HOME="/tmp", TMPDIR="/tmp")
    return [*as_root, shutil.which("chroot") or "/usr/sbin/chroot", str(root), *python]


def text_of(file: Path) -> str:
    if file.suffix != ".pdf":
        return file.read_text(errors="replace")
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file.read_bytes()))


@contextmanager
def running(command: list[str]) -> Iterator[IO[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield process.stdout
        finally:
            if sys.platform == "win32":  # Python is the launcher's child there
                subprocess.run(["taskkill", "/f", "/t", "/pid", str(process.pid)])
            process.kill()


def fetch(address: str, path: str, **form: str) -> bytes:
    with BROWSER.open(urljoin(address, path), urlencode(form).encode() or None, timeout=120) as response:
        content: bytes = response.read()
    return content


def main(root: Path) -> None:
    shutil.unpack_archive(ARCHIVE, UNPACKED.parent)
    write_inputs()
    os.environ.update(
        SAVECARDS_CACHE_DIR="cache", SAVECARDS_PORT="0", SAVECARDS_NO_OPEN="1", SAVECARDS_FOLDER="parties"
    )
    command = [str(root / UNPACKED / THIS_SYSTEM.launcher)]
    subprocess.run([*command, "new", "party.csv"], check=True)
    if "--bare" in sys.argv:
        command = bare_command(root)

    for arguments, file, words in RUNS:
        subprocess.run([*command, *shlex.split(arguments)], check=True)
        assert words in text_of(Path(file)), f"{file} doesn't say {words}."

    with running([*command, "cards", "party.csv", "--watch"]) as said:
        assert any("Watching" in line for line in said)

    with running(command) as said:
        address = said.readline().split()[-1]
        assert b"Your party" in fetch(address, "") and fetch(address, "/static/main.js")
        party = json.loads(fetch(address, "/api/parties", game="dcc", sample="yes"))["party"]
        assert json.loads(fetch(address, f"/api/parties/{party}/preview?piece=tents"))["pages"] > 0
    print(f"{ARCHIVE.name} reads, prints and serves the app.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        main(Path(scratch))
