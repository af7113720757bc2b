"""All that the Playground shows, and its two stored forms: a link and a JSON file.

Both are described in docs/formats.md, and must open in every later release.
"""

import base64
import json
import zlib
from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

import numpy as np
from msgspec import DecodeError, Meta, Struct
from msgspec.json import decode

from svm_playground.data.dataset import DataError
from svm_playground.picture.look import Marks, PinnedBoundary
from svm_playground.picture.window import Window
from svm_playground.settings import SEARCHED, SHARED, Settings, from_query, settled_by
from svm_playground.workspace.drawing import FURTHEST, Drawing, Point
from svm_playground.workspace.link_migration import migrated
from svm_playground.workspace.table_links import TABLE, is_parameter

FORMAT, VERSION = "svm-playground-scene", 1
LONGEST_LINK = 6000  # characters of packed scene. Common servers take a request line of 8,000.
MOST_BYTES = 1_000_000  # of JSON

Number = Annotated[float, Meta(ge=-FURTHEST, le=FURTHEST)]
Count = Annotated[int, Meta(ge=0, lt=10**9)]


class SceneHeader(Struct):
    """This holds what a file of any later version has too."""

    format: str
    version: int
    settings: dict[str, Any] = {}


class StoredPoint(Struct, array_like=True, forbid_unknown_fields=True):
    row: Count
    x: Number
    y: Number
    label: Count
    value: Number = 0.0


class StoredBoundary(Struct):
    caption: str
    pieces: list[list[Number]]


class StoredScene(Struct):
    version: Literal[1]
    cleared: bool = False
    erased: frozenset[Count] = frozenset()
    points: list[StoredPoint] = []
    probe: tuple[Number, Number] | None = None
    zoom: tuple[Number, Number, Number, Number] | None = None
    ghost: StoredBoundary | None = None
    anchor: dict[str, Number] = {}


@dataclass(frozen=True)
class Scene:
    settings: Settings = field(default_factory=Settings)
    drawing: Drawing = field(default_factory=Drawing)
    marks: Marks = field(default_factory=Marks)
    anchor: Mapping[str, float] = field(default_factory=dict)  # where a slice lies, by column
    left_open: frozenset[str] = frozenset()  # the settings that are to be chosen to suit a table
    shared: Mapping[str, str] = field(default_factory=dict)  # the parameters of a shared table

    def to_query(self) -> tuple[dict[str, str], bool]:
        """Return the link's parameters, and whether the whole scene fitted into them."""
        # An upload's link has to state even a default, or else the search would choose anew.
        stated = SEARCHED - self.left_open if self.settings.data.is_brought else ()
        query, extras = self.settings.to_query(stated), self._extras()
        if len(urlencode(self.shared)) > LONGEST_LINK:
            return query | {TABLE: self.shared[TABLE]}, False
        if not extras:
            return query | dict(self.shared), True
        text = json.dumps({"version": VERSION} | extras, separators=(",", ":"))
        packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
        return (query | {"scene": packed}, True) if len(packed) <= LONGEST_LINK else (query, False)

    @property
    def fits_link(self) -> bool:
        """Tell whether its link holds all of it."""
        return not self.settings.data.is_table and self.to_query()[1]

    def to_file(self) -> str:
        settings = self.settings.to_query() | dict(self.shared)
        head = {"format": FORMAT, "version": VERSION, "settings": settings}
        return json.dumps(head | self._extras())

    def _extras(self) -> dict[str, Any]:
        if self.settings.data.is_table:  # Edits and marks would reveal its values.
            return {}
        drawing, marks = self.drawing, self.marks
        extras = {
            "cleared": drawing.cleared,
            "erased": sorted(drawing.erased),
            "points": [
                [row, *p[: 4 if p.value else 3]] for row, p in sorted(drawing.placed.items())
            ],
            "probe": marks.probe,
            "zoom": marks.zoom,
            "ghost": marks.pinned and _pinned_as_json(marks.pinned),
            "anchor": self.settings.data.view == "slice" and dict(self.anchor),
        }
        return {name: value for name, value in extras.items() if value}


def open_link(query: Mapping[str, str]) -> tuple[Scene, list[str]]:
    """Return the scene in a link, and a notice for each part that gave way to its default."""
    settings, unusable = from_query(query)
    notices = [f"The link's {', '.join(unusable)} could not be used, so the default stands."]
    notices = notices if unusable else []
    if query.get("v", str(VERSION)) != str(VERSION):
        notices.append("This link is from a newer release, so parts of it may be missing.")
    plain = Scene(settings, shared=_shared_part(settings, query))
    if settings.data.is_brought and "v" not in query:  # A link from Share is complete.
        left_open = SEARCHED - settled_by(query.keys() - unusable)
        is_task_open = bool(plain.shared and left_open) and "task" not in query
        return replace(
            plain, left_open=left_open | {"task"} if is_task_open else left_open
        ), notices
    if "scene" not in query or plain.shared:
        return plain, notices
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.urlsafe_b64decode(query["scene"] + "=="), MOST_BYTES)
        if not unpacker.eof:
            raise ValueError("cut short, or too large")
        return _scene(settings, decode(text, type=StoredScene)), notices
    except _DAMAGE:
        notice = (
            "The link's drawing is damaged or cut short, so it is left out. Copy the link anew."
        )
        return Scene(settings), [*notices, notice]


def open_file(content: bytes) -> tuple[Scene, list[str]]:
    content = content[:MOST_BYTES].removeprefix(BOM_UTF8)
    try:
        head = decode(content, type=SceneHeader)
        if head.format == FORMAT and head.version > VERSION:
            raise DataError("This scene is from a newer release. Update the app to open it.")
        if head.format != FORMAT:
            raise ValueError("another format")
        query = {name: str(value) for name, value in head.settings.items()}
        settings, unusable = from_query(migrated("", query).query)
        notices = [
            f"The scene's {name} could not be used; the default stands." for name in unusable
        ]
        scene = _scene(settings, decode(content, type=StoredScene))
        return replace(scene, shared=_shared_part(settings, query)), notices
    except DataError:
        raise
    except _DAMAGE:
        raise DataError("This file is damaged, or is no scene. Save one under Share.") from None


_DAMAGE = (DecodeError, ValueError, RecursionError, zlib.error)


def _shared_part(settings: Settings, query: Mapping[str, str]) -> dict[str, str]:
    is_shared = settings.data.dataset == SHARED
    return {name: text for name, text in query.items() if is_shared and is_parameter(name)}


def _scene(settings: Settings, stored: StoredScene) -> Scene:
    if settings.data.is_table:
        return Scene(settings)
    placed = {p.row: Point(p.x, p.y, p.label, p.value) for p in stored.points}
    if (zoom := Window(*stored.zoom) if stored.zoom else None) and not zoom.is_usable:
        raise ValueError("an empty window")
    pinned = None
    if stored.ghost:
        pieces = (np.reshape(piece, (-1, 2)) for piece in stored.ghost.pieces)
        line = np.vstack([part for piece in pieces for part in (piece, [np.nan, np.nan])])
        pinned = PinnedBoundary(stored.ghost.caption[:60], line)
    drawing = Drawing(placed, stored.erased, stored.cleared)
    return Scene(settings, drawing, Marks(stored.probe, zoom, pinned), stored.anchor)


def _pinned_as_json(pinned: PinnedBoundary) -> dict[str, Any]:
    parts = np.split(pinned.line, np.isnan(pinned.line[:, 0]).nonzero()[0])
    pieces = [part[~np.isnan(part)].tolist() for part in parts]
    return {"caption": pinned.caption, "pieces": [piece for piece in pieces if piece]}
