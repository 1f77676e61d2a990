"""What mapapp.exe runs. It has no console, so a message that nobody would see goes in a box."""

import ctypes
import io
import sys
import traceback

_ERROR, _INFORMATION = 0x10, 0x40
_LONGEST = 3000


def main() -> int:
    printed, complaints = io.StringIO(), io.StringIO()
    sys.stdout, sys.stderr = sys.stdout or printed, sys.stderr or complaints
    try:
        from mapapp import cli

        code = cli.main()
    except SystemExit as stop:
        code = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except Exception:
        traceback.print_exc()
        code = 1
    message = (printed.getvalue() + (complaints.getvalue() if code else "")).strip()
    if message and sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(
            None, message[-_LONGEST:], "mapapp", _ERROR if code else _INFORMATION
        )
    return code


if __name__ == "__main__":
    sys.exit(main())
