"""Putting a backup in the database's place. At every step the path has the old data or the new."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count, starmap
from pathlib import Path

from doorserver.clock import in_utc
from doorserver.errors import Failure
from doorserver.link.wire import INVITATION_NAME, LEFT_HUB_NAME
from doorserver.store import access, backups, drafts, file, pulse
from doorserver.store.access import Access
from doorserver.store.offline import reading
from doorserver.store.opening import ASIDE
from doorserver.text import counted

RESCUE_NOTE = "RESCUED.txt"  # says which backup to restore
_NAMES_LISTED = 50
_MOVED_IN = "The backup has none of this board's players, so its own grants and keys come with it."
_UNREADABLE = (
    "The old database cannot be read, so bans, grants, passwords, SSH keys and invited boards are"
    " as the backup has them."
)


@contextmanager
def staged(backup: Path, data: Path) -> Iterator[Path]:
    """Make a checked and migrated copy of the backup in the data directory, for `swap` to take."""
    if not backup.is_file():
        raise Failure(f"{backup}: no such backup file")
    with drafts.draft(data) as copy:
        try:
            with backups.checked(backup) as db:
                backups.write_copy(db, copy)
            with closing(file.open_for_writing(copy)) as db, file.explained(copy):
                db.execute("DELETE FROM logins")  # some may have been ended since the backup
                pulse.stop_clocks(db)  # nobody could move in these games while they lay in it
        except Failure as failure:
            reason = str(failure).partition("; put a backup")[0]  # advice for the live file
            reason = reason.replace(str(copy), str(backup))
            raise Failure(f"nothing was restored: {reason}") from None
        yield copy


def compared(copy: Path, data: Path) -> str:
    """Say what the copy and the board each hold, so that a sysop notices a wrong backup."""
    with file.opened(copy) as db:
        said = f"it has {_contents(db)}"
    with suppress(Failure), reading(data) as db:
        said += f"; the board has {_contents(db)}"
    return said


def rehearse(copy: Path, data: Path, as_it_was: bool) -> list[str]:
    """Say, in sentences, what `swap` would keep of the board and which files it would write."""
    with file.opened(copy, write=True) as db:
        db.execute("BEGIN")  # and never committed
        return _reconcile(db, data, as_it_was)[0]


def aside_name(data: Path) -> str:
    """A free name for the database that a restore replaces."""
    stem = f"{ASIDE}{backups.stamp()}"
    names = (f"{stem}-{number}" if number else stem for number in count())
    return next(name for name in names if not (data / name).exists())


def swap(copy: Path, aside: Path, as_it_was: bool = False) -> None:
    """Make the copy the database, and keep the old one `aside`.

    Call this with the data's lock held, and the database closed.
    """
    path = aside.with_name(file.FILE_NAME)
    with file.explained(path):
        if not copy.exists():
            raise Failure("the restore was called off")
        with closing(file.connect(copy, write=True)) as db, db:
            db.execute("BEGIN")
            files = _reconcile(db, path.parent, as_it_was)[1]
        _empty_the_log(path)
        # These go first, as a board that is half moved in must still look new to another try.
        for name, content in files.items():
            _put(path.with_name(name), content, aside.name.removeprefix(file.FILE_NAME))
        for end in ("", "-wal"):
            if os.path.exists(f"{path}{end}") and os.path.getsize(f"{path}{end}"):
                _keep(f"{path}{end}", f"{aside}{end}")
        # A log that stayed would be played into the backup.
        for end in ("-wal", "-shm", "-journal"):
            Path(f"{path}{end}").unlink(missing_ok=True)
        drafts.sync_names(path.parent)
        drafts.publish(copy, path)
        path.with_name(RESCUE_NOTE).unlink(missing_ok=True)


def _reconcile(
    backup: sqlite3.Connection, data: Path, as_it_was: bool
) -> tuple[list[str], dict[str, bytes]]:
    """Carry the board's access into the backup. Returns what to say, and the files to write."""
    present = backups.board_files_in(data)
    carried = backups.unpack_board_files(backup)
    files = {name: content for name, content in carried.items() if present.get(name) != content}
    said: list[str] = []
    staying: set[str] = set()
    if not as_it_was:
        then, now = Access.of(backup), _access_in(data)
        is_same_board = now is not None and now.is_same_board(then)
        if now is None or is_same_board:
            staying |= present.keys()
        # Joining and leaving a hub are the sysop's own deeds, on a new machine too.
        if is_same_board or INVITATION_NAME in present or (data / LEFT_HUB_NAME).exists():
            staying.add(INVITATION_NAME)
        if now is None:
            said.append(_UNREADABLE)
        else:
            if now.players and then.players and not is_same_board:
                said.append(_MOVED_IN)
            said += starmap(_sentence, access.carry_into(backup, then, now).items())
    if kept := sorted(files.keys() & staying - {backups.LEDGER_NAME}):
        said.append(_sentence("Left as they are, unless you add --as-it-was", kept))
    if taken := sorted(files.keys() - staying):
        said.append(_sentence("Taken from the backup", taken))
    return said, {name: files[name] for name in taken}


def _contents(db: sqlite3.Connection) -> str:
    query = "SELECT count(*), (SELECT count(*) FROM games), max(last_call) FROM accounts"
    players, games, last_call = db.execute(query).fetchone()
    until = f", up to {in_utc(last_call)[:10]}" if last_call else ""
    return f"{counted(players, 'player')} and {counted(games, 'game')}{until}"


def _access_in(data: Path) -> Access | None:
    try:
        with reading(data) as db:
            return Access.of(db)
    except Failure:
        return None


def _sentence(heading: str, names: list[str]) -> str:
    more = f", and {len(names) - _NAMES_LISTED} more" if names[_NAMES_LISTED:] else ""
    return f"{heading}: {', '.join(names[:_NAMES_LISTED])}{more}."


def _put(path: Path, content: bytes, aside_suffix: str) -> None:
    if path.exists():
        _keep(str(path), f"{path}{aside_suffix}")
    drafts.write(path, content)


def _empty_the_log(path: Path) -> None:
    """Make the old file whole without its log. One that is missing or damaged cannot be made so."""
    if not path.exists() or not path.stat().st_size:
        return
    try:
        with closing(file.connect(path, write=True)) as db:
            busy = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if file.is_damage(error):
            return
        raise
    if busy:
        raise Failure(f"nothing was restored, as another program is using {path}")


def _keep(path: str, aside: str) -> None:
    try:
        os.link(path, aside)
    except OSError:  # a file system without links
        with drafts.draft(Path(aside).parent) as copy:
            shutil.copyfile(path, copy)
            drafts.publish(copy, Path(aside))
