"""Each player's costliest choices, kept until they get them right."""

import sqlite3

from doorserver.model.study import Study


def collect(db: sqlite3.Connection, player: int, study: Study) -> None:
    pass
