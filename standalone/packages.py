"""What conda's packages and pip's wheels say of themselves."""

import json
import re
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_LICENCE_TEXT = re.compile(r"\.dist-info/(licenses/|sboms/.*cyclonedx)|(^|/)[A-Z_]*(LICEN[CS]E|COPYING)[^/]*$")


class Package(NamedTuple):
    name: str
    version: str
    licence: str
    texts: dict[str, Path]  # of its licences, each by the name that its copy takes
    files: list[str]  # within the place where it is installed
    recipe: Path | None = None  # conda-forge's, which names the exact source and holds the patches


def conda_packages(environment: Path) -> list[Package]:
    packages = []
    for file in sorted((environment / "conda-meta").glob("*.json")):
        record = json.loads(file.read_bytes())
        about = Path(record["extracted_package_dir"], "info")
        texts = [text for text in (about / "licenses").rglob("*") if text.is_file()]
        named_texts = {text.relative_to(about / "licenses").as_posix(): text for text in texts}
        files = [name.replace("\\", "/") for name in record["files"]]
        packages.append(
            Package(record["name"], record["version"], record["license"], named_texts, files, about / "recipe")
        )
    return packages


def wheel_packages(folder: Path) -> list[Package]:
    packages = []
    for wheel in metadata.distributions(path=[str(folder)]):
        files = [file.as_posix() for file in wheel.files or () if (folder / file).is_file()]
        texts = [file for file in files if _LICENCE_TEXT.search(file)]
        named_texts = {text.partition("/")[2].removeprefix("licenses/"): folder / text for text in texts}
        name = wheel.name.lower().replace("_", "-")
        packages.append(Package(name, wheel.version, _licence_of(wheel.metadata), named_texts, files))
    return packages


def _licence_of(wheel: metadata.PackageMetadata) -> str:
    classifiers = [line for line in wheel.get_all("Classifier", []) if line.startswith("License ::")]
    classified = " AND ".join(line.rpartition(" :: ")[2] for line in classifiers)
    return wheel.get("License-Expression") or classified or wheel.get("License", "").partition("\n")[0]
