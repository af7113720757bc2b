"""Users' text, made safe for a page."""

import re


def literal(text: str) -> str:
    """Text that Markdown shows as it is. For display only: it gains invisible word joiners.

    Backslashes alone would still let addresses become links, and "->" an arrow.
    """
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\u2060\\" + mark[0], text)
