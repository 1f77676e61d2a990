"""One page of the manual, set to the width of its window."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from string import Template

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextBlock, QTextCursor, QTextDocument, QTextFragment
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from mapapp.formats.io import folders
from mapapp.formats.manual import Location, read_page
from mapapp.ui import theme

# A picture's file has this many pixels to each pixel of the page, so that it is sharp at 200%.
PICTURE_RATIO = 2
_TEXT_PX = 14
_LONGEST_LINE = 940
_MARGIN = 24
_SCROLL_BAR = 8


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.pictures: list[tuple[QTextCursor, QImage]] = []
        self._fitted: tuple[int, float] | None = None
        self.setObjectName("manual")
        self.setFont(theme.font(_TEXT_PX))
        # A bar that came and went would change the width, which would change the height again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        sheet = Template((folders.RESOURCES / "manual.css").read_text("utf-8"))
        self.document().setDefaultStyleSheet(sheet.substitute(theme.COLORS))
        self.document().setDocumentMargin(_MARGIN)
        self.document().setIndentWidth(26)

    def show_page(self, name: str) -> None:
        page = read_page(name)
        self.setHtml(_for_qt(page.html))
        self.setAccessibleName(f"Page: {page.title}")
        self.pictures, self._fitted = [], None
        for fragment in (one for block in self._blocks() for one in _fragments(block)):
            if fragment.charFormat().isImageFormat():
                file = Location(name).follow(fragment.charFormat().toImageFormat().name()).page
                if not (whole := QImage(str(folders.MANUAL / file))).isNull():
                    self.pictures.append((self._over(fragment.position(), 1), whole))
        self._fit_pictures()

    def turn_to(self, anchor: str, words: Sequence[re.Pattern[str]] = ()) -> None:
        """Go to a section and mark the words. If their best line is out of sight, scroll on to it."""
        blocks = list(self._blocks())
        heading = next((one for one in blocks if anchor in _anchors(one)), blocks[0])
        spans = sorted(
            (block.position() + found.start(), len(found[0]))
            for block in blocks
            for word in words
            for found in word.finditer(block.text())
        )
        self.setExtraSelections([self._mark(*span) for span in spans])
        # Tab goes on to the links from here.
        self.setTextCursor(QTextCursor(heading))
        top = self.document().documentLayout().blockBoundingRect(heading).top()
        self.verticalScrollBar().setValue(round(top) - _MARGIN // 2 if heading.position() else 0)
        body = takewhile(lambda block: not _anchors(block), blocks[heading.blockNumber() + 1 :])
        # The rarer a word, the more it says about which line is wanted.
        worth = {word: 1 / (1 + len(word.findall(self.toPlainText()))) for word in words}
        best = max(
            (heading, *body), key=lambda line: sum(worth[one] for one in words if one.search(line.text()))
        )
        if not self._in_sight(QTextCursor(best)):
            self._bring_up(QTextCursor(best))

    def next_mark(self) -> None:
        """Scroll to the first marked word below the view, or else round to the top."""
        marks = [QTextCursor(mark.cursor) for mark in self.extraSelections()]
        below = [one for one in marks if self.cursorRect(one).top() > 0 and not self._in_sight(one)]
        if marks:
            self._bring_up((below or marks)[0])

    def _in_sight(self, cursor: QTextCursor) -> bool:
        return 0 <= self.cursorRect(cursor).top() < self.viewport().height() - 2 * _MARGIN

    def _bring_up(self, cursor: QTextCursor) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - self.viewport().height() // 3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max(0, (self.width() - _SCROLL_BAR - _LONGEST_LINE) // 2)
        if side != self.viewportMargins().left():
            self.setViewportMargins(side, 0, side, 0)
        super().resizeEvent(event)
        self._fit_pictures()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._fit_pictures()
        return super().event(event)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Qt is given no resource to read, since `_fit_pictures` puts the pictures in."""
        return None

    def _fit_pictures(self) -> None:
        """Pictures are shrunk here, since Qt's own shrinking makes their lettering ragged."""
        room, ratio = self.viewport().width() - 2 * _MARGIN, self.devicePixelRatioF()
        if self._fitted == (room, ratio):
            return
        self._fitted = room, ratio
        for cursor, whole in self.pictures:
            form, width = cursor.charFormat().toImageFormat(), min(room, whole.width() // PICTURE_RATIO)
            fitted = whole.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(form.name()), fitted)
            form.setWidth(width)
            form.setHeight(fitted.height() / ratio)
            cursor.setCharFormat(form)

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _over(self, start: int, length: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _mark(self, start: int, length: int) -> QTextEdit.ExtraSelection:
        mark = QTextEdit.ExtraSelection()
        mark.cursor = self._over(start, length)
        mark.format.setBackground(theme.color("amber"))
        mark.format.setForeground(theme.color("well"))
        return mark


def _fragments(block: QTextBlock) -> Iterator[QTextFragment]:
    at = block.begin()
    while not at.atEnd():
        yield at.fragment()
        at += 1


def _anchors(block: QTextBlock) -> list[str]:
    if not block.blockFormat().headingLevel():
        return []
    return [name for fragment in _fragments(block) for name in fragment.charFormat().anchorNames()]


def _for_qt(html: str) -> str:
    """Qt pads nothing but a table's cell, and takes a table's width only from the tag."""
    html = re.sub(r"(?s)<table>.*?</table>", lambda table: _with_widths(table[0]), html)
    html = html.replace("<pre>", '<table width="100%"><tr><td class="code"><pre>')
    html = html.replace("\n</code></pre>", "</code></pre></td></tr></table>")
    return html.replace("<p><img", '<p class="picture"><img')


def _with_widths(table: str) -> str:
    """Qt would give a column of keys as much room as one of sentences."""
    rows = [re.findall(r"(?s)<t[hd]\b[^>]*>(.*?)</t[hd]>", line) for line in table.split("<tr>")[1:]]
    lengths = [[len(re.sub("<.*?>", "", cell)) for cell in cells] for cells in zip(*rows, strict=True)]
    weights = [(4 + (max(cells) + sum(cells) / len(cells)) / 2) ** 0.75 for cells in lengths]
    shares = iter(int(998 * weight / sum(weights)) / 10 for weight in weights)
    table = re.sub(r"<th\b", lambda _: f'<th width="{next(shares)}%"', table)
    return table.replace("<table>", '<table width="100%">')
