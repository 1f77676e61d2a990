"""The licence of everything bundled, gathered in one folder with a notice."""

import re
import shutil
from collections.abc import Iterable, Mapping
from importlib.metadata import Distribution, distributions
from pathlib import Path

import pins
from project import PACKAGING, BuildError
from runtime import Package

_QT = ("LGPL-3.0", "GPL-3.0")
# Wheels that lack some of their texts, and the standard ones that apply.
_STANDARD = {
    "pyside6-essentials": _QT,
    "shiboken6": _QT,
    "qtawesome": ("Apache-2.0", "OFL-1.1", "CC-BY-4.0", "MIT"),
}
_PUBLIC_DOMAIN = {"libsqlite"}
_QT_FOLDERS = {
    "windows": "Lib\\site-packages, in the folder that holds mapapp.exe",
    "macos": "mapapp.app/Contents/Resources/python/lib/python3.12/site-packages",
}
_AFTERWARDS = {
    "windows": "",
    "macos": "Then sign the app again, in Terminal: codesign --force --sign - /Applications/mapapp.app\n",
}


def gather(system: str, site: Path, packages: Iterable[Package], standard: Path) -> None:
    """`standard` is a folder of standard texts, each named for its SPDX identifier."""
    folder, listed, versions = site / "mapapp" / "_data" / "licenses", [], {}
    for package in packages:
        texts = package.folder / "info" / "licenses"
        found = {str(path.relative_to(texts)): path for path in texts.rglob("*") if path.is_file()}
        _keep(folder, package.name, {k: v for k, v in found.items() if v.suffix not in (".RTF", ".DOCX")})
        listed.append(f"{package.name} {package.version}")
    for wheel in distributions(path=[str(site)]):
        if (name := pins.name_of(wheel.name)) != "mapapp":
            added = {f"{text}.txt": standard / f"{text}.txt" for text in _STANDARD.get(name, ())}
            _keep(folder, name, _texts(wheel) | added)
            listed.append(f"{name} {wheel.version}")
            versions[name] = wheel.version
    if "qtawesome" in versions:
        shutil.copy(PACKAGING / "bundled" / "icon-fonts.txt", folder / "qtawesome")
    template = (PACKAGING / "bundled" / "notice.txt").read_text("utf-8")
    notice = template.format(
        qt=versions["pyside6-essentials"],
        folder=_QT_FOLDERS[system],
        afterwards=_AFTERWARDS[system],
        packages="\n".join(f"  {line}" for line in sorted(listed)),
    )
    (folder / "NOTICE.txt").write_text(notice, "utf-8")


def _texts(wheel: Distribution) -> dict[str, Path]:
    """Under flat, short names, since Windows limits the length of a path."""
    texts: dict[str, Path] = {}
    for file in sorted(wheel.files or (), key=lambda file: (len(file.parts), file)):
        filed = file.parts[0].endswith(".dist-info") and "licenses" in file.parts
        named = re.search(r"licen[cs]e|copying|notice", file.name, re.IGNORECASE) and file.suffix != ".py"
        # Qt is used under the LGPL.
        if (filed or named) and "Qt-Commercial" not in file.name:
            name = file.name
            for parent in reversed(file.parts[:-1]):
                name = f"{parent}-{name}" if name in texts else name
            texts[name] = Path(str(file.locate()))
    return texts


def _keep(folder: Path, package: str, texts: Mapping[str, Path]) -> None:
    if not texts and package not in _PUBLIC_DOMAIN:
        raise BuildError(f"{package} holds no licence text: name its licence in packaging/licenses.py")
    for name, source in texts.items():
        (folder / package / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / package / name)
