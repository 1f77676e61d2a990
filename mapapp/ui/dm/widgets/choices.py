"""A few buttons of which one is down."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QGridLayout, QWidget

from mapapp.ui.dm.widgets.controls import button

Value = TypeVar("Value")


class Choices(QWidget, Generic[Value]):
    def __init__(self, captions: Mapping[Value, str], across: int, chosen: Callable[[Value], object]) -> None:
        super().__init__()
        self._chosen, grid = chosen, QGridLayout(self)
        grid.setSpacing(4)
        grid.setContentsMargins(0, 0, 0, 0)
        self.buttons = {
            value: button(text, partial(self.choose, value), "tight") for value, text in captions.items()
        }
        for number, choice in enumerate(self.buttons.values()):
            choice.setCheckable(True)
            choice.setChecked(not number)
            grid.addWidget(choice, number // across, number % across)

    def show_chosen(self, value: object) -> None:
        for own, choice in self.buttons.items():
            choice.setChecked(own == value)

    def choose(self, value: Value) -> None:
        self.show_chosen(value)
        self._chosen(value)
