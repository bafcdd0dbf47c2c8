"""A bounded store of bytes by key, on SQLite. Whatever goes wrong with it costs time and nothing else."""

import sqlite3
import sys
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread, get_ident
from zlib import crc32

FOLDER = ".clonelint_cache"
LARGEST = 400_000_000  # bytes; past it, the older half goes

_MARKERS = {
    ".gitignore": b"# Made by clonelint, and safe to delete.\n*\n",
    "CACHEDIR.TAG": b"Signature: 8a477f597d28d172789f06886806bc55\n",
}
_ON_CONNECTING = "PRAGMA synchronous = OFF; PRAGMA trusted_schema = OFF;"
_SCHEMA = """
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS entries (key BLOB NOT NULL UNIQUE, checksum INTEGER NOT NULL, value BLOB NOT NULL);
"""
_KEYS_A_QUERY = 900
_SECONDS_TO_WAIT = 2  # for another run's write
_NOT_DAMAGE = ("is locked", "readonly", "unable to open", "is full", "permission denied")  # in SQLite's messages


class Cache:
    """With no database, it holds nothing."""

    def __init__(self, database: Path | None = None) -> None:
        self._database, self._has_entries = database, False
        self._connections: dict[int, sqlite3.Connection] = {}  # by thread
        weakref.finalize(self, _close, self._connections)

    def __bool__(self) -> bool:
        return self._database is not None

    def is_empty(self) -> bool:
        if not self._has_entries:
            rows: list[object] = []
            self._attempt(lambda connection: rows.extend(connection.execute("SELECT 1 FROM entries LIMIT 1")))
            self._has_entries = bool(rows)
        return not self._has_entries

    @classmethod
    def in_project(cls, parent: Path) -> "Cache":
        """A cache in a folder that may have arrived with the scanned code, and so can't be trusted.

        The database is named after the time when this machine made the folder's .gitignore. No archive or commit
        can set that time, so a database, journal or link that came from elsewhere is never opened.
        """
        folder = parent / FOLDER
        try:
            if folder.is_symlink():
                return cls()
            mark(folder)
            database = folder / f"{(folder / '.gitignore').stat().st_ctime_ns:x}.sqlite"
            if not database.exists():
                for stale in folder.glob("*.sqlite*"):
                    if not stale.name.startswith(database.name):
                        stale.unlink(missing_ok=True)
        except OSError:
            return cls()
        return cls(database)

    @classmethod
    def at(cls, folder: Path) -> "Cache":
        """A cache where the user put it, which can be saved and restored."""
        with suppress(OSError):
            if not folder.exists() or not any(folder.iterdir()):  # others' files are not ours to hide from git
                mark(folder)
        return cls(folder.absolute() / "clonelint.sqlite")

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found = {}

        def read(connection: sqlite3.Connection) -> None:
            for start in range(0, len(keys), _KEYS_A_QUERY):
                some = keys[start : start + _KEYS_A_QUERY]
                query = f"SELECT key, checksum, value FROM entries WHERE key IN ({','.join('?' * len(some))})"
                for key, checksum, value in connection.execute(query, some):
                    if type(key) is type(value) is bytes and checksum == crc32(value, crc32(key)):
                        found[key] = value

        if keys:
            self._attempt(read)
        return found

    def later(self, key: bytes) -> Callable[[], bytes | None]:
        """Reads a large entry on a thread. The function that is returned waits for it."""
        found: dict[bytes, bytes] = {}

        def read(connection: sqlite3.Connection) -> None:
            if sys.version_info < (3, 11):
                found.update(self.get([key]))
                return
            connection.execute("BEGIN")  # so that the row stays where it is
            for row, checksum in connection.execute("SELECT rowid, checksum FROM entries WHERE key = ?", [key]):
                with connection.blobopen("entries", "value", row, readonly=True) as blob:
                    value = blob.read()  # unlike a query, it copies without holding up the other threads
                if checksum == crc32(value, crc32(key)):
                    found[key] = value

        def read_once() -> None:
            self._attempt(read)
            self.disconnect()

        (thread := Thread(target=read_once)).start()

        def entry() -> bytes | None:
            thread.join()
            return found.get(key)

        return entry

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        def write(connection: sqlite3.Connection) -> None:
            rows = ((key, crc32(value, crc32(key)), value) for key, value in entries.items())
            with connection:
                connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
                (size,) = connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
                if size[0] > LARGEST:
                    older_half = "SELECT rowid FROM entries ORDER BY rowid LIMIT (SELECT count(*) / 2 + 1 FROM entries)"
                    connection.execute(f"DELETE FROM entries WHERE rowid IN ({older_half})")

        if entries:
            self._attempt(write)

    def _connection(self, database: Path) -> sqlite3.Connection:
        """This thread's. It stays open, and holds no lock between two calls."""
        if not (connection := self._connections.get(get_ident())):
            connection = sqlite3.connect(database, timeout=_SECONDS_TO_WAIT, check_same_thread=False)
            self._connections[get_ident()] = connection
            connection.executescript(_ON_CONNECTING)
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():  # a reader takes no write lock
                connection.executescript(_SCHEMA)
        return connection

    def disconnect(self) -> None:
        """Until this thread's next call."""
        if connection := self._connections.pop(get_ident(), None):
            connection.close()

    def _attempt(self, action: Callable[[sqlite3.Connection], None]) -> None:
        """A damaged database is deleted, so that it is made anew. One that is out of reach is left alone."""
        if (database := self._database) is None:  # another thread may give it up meanwhile
            return
        try:
            action(self._connection(database))
        except (sqlite3.Error, UnicodeError) as error:
            self.disconnect()
            if any(words in str(error) for words in _NOT_DAMAGE):
                self._database = None
                return
            try:
                database.unlink(missing_ok=True)
            except OSError:
                self._database = None


def _close(connections: Mapping[int, sqlite3.Connection]) -> None:
    for connection in connections.values():
        connection.close()


def mark(folder: Path) -> None:
    """Make the folder, and have git and backup tools pass over it."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in _MARKERS.items():
        marker = folder / name
        if marker.is_symlink() or not marker.is_file() or marker.read_bytes() != content:
            marker.unlink(missing_ok=True)
            with suppress(FileExistsError), marker.open("xb") as file:
                file.write(content)
