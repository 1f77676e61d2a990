"""Signing a Windows program. NSIS signs its uninstaller with: python packaging/authenticode.py FILE"""

import base64
import binascii
import os
import shutil
import sys
import tempfile
from pathlib import Path

import tools
from project import BuildError


def wanted() -> bool:
    return bool(os.environ.get("WINDOWS_CERTIFICATE"))


def sign(program: Path) -> None:
    password = os.environ.get("WINDOWS_CERTIFICATE_PASSWORD", "")
    clock = os.environ.get("WINDOWS_TIMESTAMP_SERVER")
    with tempfile.TemporaryDirectory() as folder:
        certificate, signed = Path(folder) / "certificate.pfx", Path(folder) / "signed.exe"
        try:
            certificate.write_bytes(base64.b64decode(os.environ["WINDOWS_CERTIFICATE"]))
        except binascii.Error:
            raise BuildError("WINDOWS_CERTIFICATE should be a .pfx file in base64") from None
        if sys.platform == "win32":
            options = [
                *(["/p", password] if password else []),
                *(["/tr", clock, "/td", "sha256"] if clock else []),
            ]
            tools.run(_signtool(), "sign", "/fd", "sha256", "/f", certificate, *options, program)
        else:
            options = ["-h", "sha256", "-pass", password, *(["-ts", clock] if clock else [])]
            tools.run(
                "osslsigncode", "sign", "-pkcs12", certificate, *options, "-in", program, "-out", signed
            )
            shutil.copyfile(signed, program)


def _signtool() -> str | Path:
    kits = Path(os.environ.get("PROGRAMFILES(X86)", "")).glob("Windows Kits/10/bin/*/x64/signtool.exe")
    if found := shutil.which("signtool") or max(kits, default=None):
        return found
    raise BuildError("signing needs signtool, from the Windows SDK")


if __name__ == "__main__":
    sign(Path(sys.argv[1]))
