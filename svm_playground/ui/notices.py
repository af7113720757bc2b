"""The workspace's notices, in a corner of the screen.

Streamlit's own toasts cannot be taken back, so they would stay after an Undo had made them untrue.
"""

import html

from streamlit.delta_generator import DeltaGenerator

from svm_playground.workspace.workspace import Workspace


def show(workspace: Workspace, slot: DeltaGenerator) -> None:
    """Draw the notices, which fade after a while.

    The stamp makes words that are said a second time show again.
    """
    lines = "".join(f"<p>{html.escape(line)}</p>" for line in dict.fromkeys(workspace.notices))
    stamp = f"{workspace.changes}-{len(workspace.notices)}" if lines else ""
    slot.html(f'<div class="svm-notices" role="status" data-stamp="{stamp}">{lines}</div>')
