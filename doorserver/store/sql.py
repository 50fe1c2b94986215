"""Running a query, and giving its rows in the shape that is wanted."""

import sqlite3
from collections.abc import Callable, Sized
from typing import Any, TypeVar

T = TypeVar("T")


def objects(db: sqlite3.Connection, make: Callable[..., T], query: str, *values: object) -> list[T]:
    """An object for each row, whose columns are the arguments of `make`."""
    return [make(*row) for row in db.execute(query, values).fetchall()]


def first(db: sqlite3.Connection, make: Callable[..., T], query: str, *values: object) -> T | None:
    return next(iter(objects(db, make, query, *values)), None)


def column(db: sqlite3.Connection, query: str, *values: object) -> list[Any]:
    return [row[0] for row in db.execute(query, values).fetchall()]


def value(db: sqlite3.Connection, query: str, *values: object, default: T) -> T:
    """The query's one value; or `default`, if there is no row or the value is NULL."""
    found: list[T] = column(db, query, *values)
    return found[0] if found and found[0] is not None else default


def exists(db: sqlite3.Connection, query: str, *values: object) -> bool:
    return bool(db.execute(query, values).fetchall())


def placeholders(values: Sized) -> str:
    return ", ".join("?" * len(values))
