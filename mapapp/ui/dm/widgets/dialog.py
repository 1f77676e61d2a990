"""A dialog that shows its title on every system."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from mapapp.ui.dm.widgets import mac
from mapapp.ui.dm.widgets.controls import label


class Dialog(QDialog):
    def open(self) -> None:
        """On a Mac this makes a sheet, which has no title bar, so the title goes above the contents."""
        layout = self.layout()
        if mac.IS_MAC and layout and not layout.menuBar():
            heading, margins = label(self.windowTitle(), "heading", wrap=True), layout.contentsMargins()
            heading.setContentsMargins(margins.left(), margins.top(), margins.right(), 0)
            self.windowTitleChanged.connect(heading.setText)
            layout.setMenuBar(heading)
            if self.testAttribute(Qt.WidgetAttribute.WA_Resized):
                self.resize(self.width(), self.height() + heading.heightForWidth(self.width()))
        super().open()
