"""The table that this server was started on. Only the person who started it may have it."""

import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svm_playground.data.upload import Upload

PARAMETER = "token"  # in the address that is printed and opened


@dataclass
class OwnTable:
    table: "Upload | None" = None
    token: str = field(default_factory=lambda: secrets.token_hex(24), repr=False)

    @property
    def query(self) -> str:
        """Return the end of the address that opens the table."""
        return "" if self.table is None else f"/?{PARAMETER}={self.token}"

    def unlocked_by(self, token: str) -> "Upload | None":
        return self.table if secrets.compare_digest(token.encode(), self.token.encode()) else None


OWN_TABLE = OwnTable()
