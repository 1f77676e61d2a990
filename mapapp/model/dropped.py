"""A weapon that lies on the ground."""

from mapapp.model.records import Record
from mapapp.model.space import Point


class Dropped(Record):
    name: str
    written: str  # as its owner's sheet has it
    at: Point
    owner: int  # who may have left the map since
    counted: bool = False  # it is one of its owner's `ammo`
