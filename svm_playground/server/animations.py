"""Joins the pictures that a canvas has painted into a GIF, which every slide program plays."""

import asyncio
import io
from collections.abc import Sequence

import numpy as np
from PIL import Image
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response

from svm_playground.server.previews import BY_TICKET

MOST_PICTURES, MOST_BYTES, LONGEST_SIDE = 160, 40_000_000, 1000
SAMPLES = 6  # pictures that the colours are chosen from

_line = asyncio.Lock()  # One at a time, since a GIF holds all its pictures in memory.


async def serve(request: Request) -> Response:
    """Each picture is a PNG file, whose name is its time in milliseconds."""
    if request.headers.get("x-ticket") not in BY_TICKET:
        return Response(status_code=403)
    if int(request.headers.get("content-length", MOST_BYTES + 1)) > MOST_BYTES:
        return Response(status_code=413)
    async with request.form(max_files=MOST_PICTURES, max_fields=0) as form, _line:
        files = [file for file in form.getlist("picture") if isinstance(file, UploadFile)]
        try:
            times = [int(file.filename or "") for file in files]
            content = await run_in_threadpool(gif, [await file.read() for file in files], times)
        except (ValueError, OSError, Image.DecompressionBombError):
            return Response(status_code=400)
    return Response(content, media_type="image/gif")


def gif(pictures: Sequence[bytes], times: Sequence[int]) -> bytes:
    """All the pictures share one palette, so that their colours do not flicker."""
    if not pictures or not all(0 < time < 60_000 for time in times):
        raise ValueError("no pictures, or an impossible time")
    palette = _palette(pictures)
    first, *rest = (
        _opened(each).quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures
    )
    first.save(
        file := io.BytesIO(),
        "gif",
        append_images=rest,
        duration=list(times),
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def _palette(pictures: Sequence[bytes]) -> Image.Image:
    """Half of the colours go to the large, soft areas, and half to the small, strong marks."""
    places = (k * (len(pictures) - 1) // (SAMPLES - 1) for k in range(SAMPLES))
    samples = Image.fromarray(
        np.vstack([np.asarray(_opened(pictures[k]))[::2, ::2] for k in places])
    )
    halves = (
        samples.quantize(128, way) for way in (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE)
    )
    colours = np.concatenate([half.getpalette() or [] for half in halves]).reshape(-1, 3)
    colours[colours.min(axis=1) > 240] = 255  # The ground must be as white as a slide.
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours.ravel().tolist())
    return palette


def _opened(content: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(content), formats=["PNG"])
    if max(image.size) > LONGEST_SIDE:
        raise ValueError("too large a picture")
    return image.convert("RGB")
