"""Our scripts and images, and plotly's own plotly.js, as files that a browser keeps."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

import plotly
from plotly.offline import get_plotlyjs
from starlette.requests import Request
from starlette.responses import Response

WEB = Path(__file__).parents[1] / "ui" / "web"
PLOTLY = "plotly.js"
MEDIA_TYPES = {".js": "text/javascript", ".webp": "image/webp"}


@cache
def _ours() -> dict[str, bytes]:
    paths = sorted(path for path in WEB.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(WEB).as_posix(): path.read_bytes() for path in paths}


@cache
def folder() -> str:
    """Name the scripts' folder.

    The name changes with any of the files, so a browser never has to ask whether one has.
    """
    contents = repr((_ours(), plotly.__version__)).encode()
    return f"web/{hashlib.sha256(contents).hexdigest()[:12]}"


@cache
def content(name: str, is_compressed: bool) -> bytes:
    """Streamlit would compress plotly.js for each visitor, and stall the others meanwhile."""
    text = get_plotlyjs().encode() if name == PLOTLY else _ours()[name]
    return gzip.compress(text, 6) if is_compressed else text


def serve(request: Request) -> Response:
    version, name = request.path_params["version"], request.path_params["name"]
    if f"web/{version}" != folder() or name not in (PLOTLY, *_ours()):
        return Response(status_code=404)
    is_compressed = "gzip" in request.headers.get("accept-encoding", "")
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    headers |= {"Content-Encoding": "gzip"} if is_compressed else {}
    media_type = MEDIA_TYPES[Path(name).suffix]
    return Response(content(name, is_compressed), headers=headers, media_type=media_type)
