"""From what a browser reports to actions, each exactly once, however late or often it reports.

Every request carries the value of every widget. Code never sets a widget's value: to show another
value, it replaces the widget with one that has a new key. So a reported value that differs from the
last one under the same key is always the visitor's own move, and a late request can only name a
widget that is gone.
"""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from svm_playground.picture.canvas_message import Receipt
from svm_playground.workspace.actions import Action

Handler = Callable[[Any], Action | Sequence[Action]]  # from a widget's new value
Op = dict[str, Any]  # something that was done on a canvas, such as {"op": "erase", "rows": [7]}


@dataclass
class Widget:
    key: str
    options: object  # whatever else decides what its values mean
    start: Any  # the value that it was made with
    value: Any  # the last that the browser reported
    handler: Handler
    part: str | None = None  # the fragment that draws it
    is_drawn: bool = True


@dataclass
class Widgets:
    """These are the widgets of one connection, by name."""

    connection: str = field(default_factory=lambda: secrets.token_hex(2))
    revision: int = 0
    current: dict[str, Widget] = field(default_factory=dict)
    gone: list[str] = field(default_factory=list)  # keys, until the caller takes them
    _part: str | None = None

    def showing(self, name: str, value: Any, handler: Handler, options: object = None) -> Widget:
        """Return the widget to draw: the present one if it shows this value, or else a new one."""
        widget = self.current.get(name)
        if widget is None or (widget.value, widget.options) != (value, options):
            self.remove([name] if widget else [])
            self.revision += 1
            key = f"{name}--{self.connection}-{self.revision}"
            widget = self.current[name] = Widget(key, options, value, value, handler)
        widget.handler, widget.part, widget.is_drawn = handler, self._part, True
        return widget

    def reporting(self, name: str, handler: Handler, options: object = None) -> Widget:
        """Return a widget of our own, which reports numbered moves.

        It shows any value under one key.
        """
        widget = self.current.get(name)
        last = widget.value if widget and widget.options == options else None
        return self.showing(name, last, handler, options)

    @contextmanager
    def drawing(self, part: str | None = None) -> Iterator[None]:
        """Draw the page, or a part of it, inside this context.

        If this ends normally, the widgets it left out are gone.
        """
        for widget in list(self.current.values()):
            if part in (None, widget.part):
                widget.is_drawn = False
        self._part = part
        try:
            yield
        finally:
            self._part = None
        own = (name for name, widget in self.current.items() if part in (None, widget.part))
        self.remove([name for name in own if not self.current[name].is_drawn])

    def remove(self, names: Sequence[str]) -> None:
        self.gone += [self.current.pop(name).key for name in names]

    def moves(self, reported: Mapping[str, Any]) -> Iterator[Action]:
        """Return the actions for the widgets that the visitor has moved since the last call."""
        for widget in list(self.current.values()):
            if (value := reported.get(widget.key, widget.value)) != widget.value:
                widget.value = value
                found = widget.handler(value)
                yield from [found] if isinstance(found, Action) else found


def new_ops(mail: Mapping[str, Any] | None, receipt: Receipt) -> list[Op]:
    """Return those operations in a canvas's mail that have not been taken in yet."""
    if not mail or mail["session"] != receipt.session:  # After a restart, old mail comes again.
        return []
    last = receipt.serial if mail["client"] == receipt.client else 0
    return [op for op in mail["ops"] if op["serial"] > last]
