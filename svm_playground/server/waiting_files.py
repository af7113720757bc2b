"""Files that a visitor has asked for. Each waits under a random token, and is served once."""

import secrets
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import Response


@dataclass(eq=False)
class WaitingFile:
    """Only the visitor's session holds it, so it goes when they do."""

    content: bytes
    token: str = field(default_factory=lambda: secrets.token_hex(16))

    def __post_init__(self) -> None:
        BY_TOKEN[self.token] = self


def serve(request: Request) -> Response:
    if (file := BY_TOKEN.pop(request.path_params["token"], None)) is None:
        return Response(status_code=404)
    content, file.content = file.content, b""
    headers = {"Cache-Control": "no-store", "Content-Disposition": "attachment"}
    return Response(content, headers=headers, media_type="application/octet-stream")


BY_TOKEN: WeakValueDictionary[str, WaitingFile] = WeakValueDictionary()
