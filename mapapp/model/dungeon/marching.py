"""A creature's place in the party's marching order."""

from mapapp.model.records import Record

MOST_ABREAST = 2


class Marching(Record):
    rank: int  # from the front; only the order of the numbers matters
    file: int = 0
    alone: bool = False  # for now it neither leads nor follows
