"""Workspaces that outlive their connection, so that a reload or a broken network loses nothing.

A browser tab makes a random key for itself, and sends it only over its own connection.
"""

import threading
import time
from dataclasses import dataclass

from svm_playground.workspace.workspace import Workspace

KEPT_SECONDS = 30 * 60
MOST_MEGABYTES = 1000  # for all the workspaces whose visitors are away


@dataclass
class Entry:
    workspace: Workspace
    connection: object
    left: float | None = None  # when that connection ended


class KeptWorkspaces:
    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}
        self._lock = threading.Lock()

    def find(self, key: str) -> Workspace | None:
        entry = self._entries.get(key)
        return entry.workspace if entry else None

    def keep(self, key: str, workspace: Workspace, connection: object) -> None:
        """Note that the workspace is in use."""
        with self._lock:
            self._entries[key] = Entry(workspace, connection)

    def leave(self, key: str, connection: object) -> None:
        """After a reload, the end of the old connection may be noticed later than the new one."""
        with self._lock:
            if (entry := self._entries.get(key)) and entry.connection == connection:
                entry.left = time.monotonic()

    def sweep(self, grace: float) -> None:
        """Drop what is too old, and then the oldest until the rest is small enough.

        A workspace that was left less than `grace` seconds ago stays as it is.
        """
        now, kept = time.monotonic(), list[Workspace]()
        with self._lock:
            away = [(now - e.left, key) for key, e in self._entries.items() if e.left is not None]
            for seconds, key in sorted(away):
                if seconds < grace:
                    continue
                workspace = self._entries[key].workspace
                workspace.cache.clear()
                if seconds >= KEPT_SECONDS or _megabytes([*kept, workspace]) > MOST_MEGABYTES:
                    del self._entries[key]
                else:
                    kept.append(workspace)

    def shrink_to(self, megabytes: float, grace: float) -> bool:
        """Return whether all the workspaces fit into so much memory.

        Those that were left over `grace` seconds ago give way, the oldest first, if that is enough.
        """
        with self._lock:
            due, staying = time.monotonic() - grace, dict(self._entries)
            away = sorted((e.left, key) for key, e in staying.items() if e.left is not None)
            may_go = [key for left, key in away if left <= due]
            while _megabytes([entry.workspace for entry in staying.values()]) > megabytes:
                if not may_go:
                    return False
                del staying[may_go.pop(0)]
            self._entries = staying
            return True


def _megabytes(workspaces: list[Workspace]) -> float:
    """Tables that differ only in their roles, or in their visitor, share their cells."""
    tables = {id(table.rows): table for each in workspaces for table in each.tables()}
    rest = sum(each.megabytes_without_tables() for each in workspaces)
    return rest + sum(table.megabytes for table in tables.values())


KEPT = KeptWorkspaces()
