"""The socket beside Streamlit's own. It answers each request with one frame."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import msgspec
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from svm_playground.picture.packing import packed
from svm_playground.server.previews import BY_TICKET, Previews, Request

PROTOCOL = "svm-live"
MOST_CHARACTERS = 250_000  # in a request. A brush stroke of 3,000 points has about 150,000.
SHORTEST_GAP = 1 / 150  # seconds from one request's start to the next
LONGEST_TURN = 0.015  # seconds for which a frame may keep other visitors' frames waiting

_line = asyncio.Lock()  # Frames go one after another. Sharing one core would make all of them late.
_workers = ThreadPoolExecutor(1000, "frames")  # A new thread starts only if all are on slow frames.
_read_request = msgspec.json.Decoder(Request).decode


async def serve(socket: WebSocket) -> None:
    """The ticket comes as a second subprotocol, because an address would get into logs."""
    ticket = "".join(socket.scope["subprotocols"][1:])
    if not _admits(socket, ticket):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept(PROTOCOL)
    with suppress(WebSocketDisconnect):
        await socket.close(await _answer_requests(socket, ticket))


def _admits(socket: WebSocket, ticket: str) -> bool:
    """Its origin must be that of the connection which Streamlit has let in."""
    previews = BY_TICKET.get(ticket)
    if previews is None or socket.headers.get("origin") != previews.origin:
        return False
    previews.socket = id(socket)
    return True


async def _answer_requests(socket: WebSocket, ticket: str) -> int:
    """Return the code to close with. Between requests, nothing here keeps the workspace alive."""
    while True:
        message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        started, text = time.monotonic(), message.get("text") or ""
        if len(text) > MOST_CHARACTERS:
            return status.WS_1009_MESSAGE_TOO_BIG
        if getattr(BY_TICKET.get(ticket), "socket", None) != id(socket):
            return status.WS_1008_POLICY_VIOLATION
        try:
            reply = await _in_turn(BY_TICKET[ticket], _read_request(text))
        except msgspec.DecodeError:
            return status.WS_1007_INVALID_FRAME_PAYLOAD_DATA
        except Exception:
            logging.getLogger(__name__).exception("A frame failed, so its socket is closed.")
            return status.WS_1011_INTERNAL_ERROR
        await socket.send_bytes(reply)
        await asyncio.sleep(started + SHORTEST_GAP - time.monotonic())


async def _in_turn(previews: Previews, request: Request) -> bytes:
    async with _line:
        work = asyncio.wrap_future(_workers.submit(lambda: packed(previews.frame(request))))
        await asyncio.wait([work], timeout=LONGEST_TURN)
    return await work
