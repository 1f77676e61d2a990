"""Alt with Space on Windows, where Qt opens the window's menu before any widget hears of the key."""

import sys
from collections.abc import Callable
from ctypes import wintypes

from PySide6.QtCore import QAbstractNativeEventFilter, QByteArray, QCoreApplication

_WM_SYSKEYDOWN, _VK_SPACE = 0x0104, 0x20


class AltSpace(QAbstractNativeEventFilter):
    def __init__(self, pressed: Callable[[], object]) -> None:
        super().__init__()
        self._pressed, self.taken = pressed, False

    def take(self, taken: bool) -> None:
        """The filter is in place only while the key is wanted, since it runs Python for every message."""
        app = QCoreApplication.instance()
        if sys.platform == "win32" and app and taken != self.taken:
            (app.installNativeEventFilter if taken else app.removeNativeEventFilter)(self)
        self.taken = taken

    def nativeEventFilter(self, kind: QByteArray | bytes | bytearray | memoryview, address: int) -> object:
        message = wintypes.MSG.from_address(int(address))
        heard = (message.message, message.wParam) == (_WM_SYSKEYDOWN, _VK_SPACE)
        if heard:
            self._pressed()
        return heard, 0
