"""The live socket and the scripts, on a loopback server of their own."""

import io
import json
import socket
import threading
import time
from types import SimpleNamespace

import pytest
import requests
import uvicorn
from PIL import Image, ImageSequence
from starlette.applications import Starlette
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from svm_playground.server import live_socket, web_files
from svm_playground.server.previews import Frame, Preview
from svm_playground.server.routes import routes
from svm_playground.server.waiting_files import WaitingFile
from tests.support import mail, move, open_app, unpacked

ORIGIN = "http://class.example"


@pytest.fixture(scope="module")
def address():
    server = uvicorn.Server(uvicorn.Config(Starlette(routes=routes()), log_level="critical"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def visitor(**query):
    app = open_app(**query)
    app.previews.origin = ORIGIN
    return app


def opened(address, ticket, origin=ORIGIN):
    protocols = [live_socket.PROTOCOL, *([ticket] if ticket else [])]
    return connect(f"ws://{address}/live", origin=origin, subprotocols=protocols, proxy=None)


def ask(line, **request):
    line.send(json.dumps({"preview": "picture"} | request))
    return unpacked(line.recv(30))


def test_each_ticket_gets_its_own_visitor_s_picture(address):
    for app, count in [(visitor(points=40), "of 30"), (visitor(points=80), "of 60")]:
        with opened(address, app.previews.ticket) as line:
            reply = ask(line, mail=mail(app, move(1, 0, 0)))
            assert any(text.endswith(count) for text in reply["texts"]["numbers"])


def test_a_wrong_ticket_or_origin_is_refused_and_the_visitor_goes_on(address):
    app = visitor()
    ticket = app.previews.ticket
    with opened(address, ticket) as line:
        for wrong in [("", ORIGIN), ("0" * 32, ORIGIN), (ticket, ORIGIN + ".org"), (ticket, None)]:
            with pytest.raises(InvalidStatus, match="403"), opened(address, *wrong):
                pass
        assert ask(line)["figures"]


def test_a_visitor_has_one_socket_at_a_time(address):
    app = visitor()
    with opened(address, app.previews.ticket) as old, opened(address, app.previews.ticket) as new:
        assert ask(new)["figures"]
        with pytest.raises(ConnectionClosed, match="1008"):
            ask(old)


def test_a_malformed_message_closes_the_socket_and_harms_nothing(address):
    app = visitor()
    before = app.workspace.state

    def with_op(op):
        return json.dumps({"preview": "picture", "mail": mail(app, op)})

    for message, code in [
        ("{", 1007),
        ("[]", 1007),
        (b"\x00\x01", 1007),
        ('{"preview": "picture", "control": ["C", NaN]}', 1007),
        (with_op(move(1, 1e308, 0)), 1007),
        (with_op(move(1, 0, 0, label=10**6)), 1007),
        (with_op({"op": "erase", "rows": [1] * 5000}), 1007),
        (with_op({"op": "move"}), 1011),
        (" " * (live_socket.MOST_CHARACTERS + 1), 1009),
    ]:
        with opened(address, app.previews.ticket) as line:
            line.send(message)
            with pytest.raises(ConnectionClosed, match=str(code)):
                line.recv(30)
    with opened(address, app.previews.ticket) as line:
        assert ask(line)["figures"] and app.workspace.state is before


def test_a_flood_of_requests_is_answered_at_a_bounded_rate(address):
    app = visitor()
    with opened(address, app.previews.ticket) as line:
        start = time.monotonic()
        for _ in range(31):
            line.send('{"preview": "none"}')
        for _ in range(31):
            line.recv(30)
        assert time.monotonic() - start > 0.9 * 30 * live_socket.SHORTEST_GAP


def test_a_frame_that_does_not_end_keeps_nobody_else_waiting(address):
    slow, quick, fit = visitor(), visitor(), SimpleNamespace(began=threading.Event())
    fit.may_end = threading.Event()

    def draw(trial):
        fit.began.set()
        fit.may_end.wait(60)
        return Frame()

    slow.previews.offered["picture"] = Preview(draw, None)
    with opened(address, slow.previews.ticket) as a, opened(address, quick.previews.ticket) as b:
        a.send('{"preview": "picture"}')
        assert fit.began.wait(30) and ask(b)["figures"]
        fit.may_end.set()


def test_scripts_are_kept_by_the_browser_and_nothing_else_is_served(address):
    with requests.Session() as web:
        web.trust_env, folder = False, f"http://{address}/{web_files.folder()}"
        for name, part in (("plotly.js", "plotly.js v"), ("modules/canvas.js", "class Canvas")):
            reply = web.get(f"{folder}/{name}")
            assert part in reply.text and "immutable" in reply.headers["cache-control"]
            assert reply.headers["content-encoding"] == "gzip"
        for other in (f"{folder}/%2E%2E/shell.py", f"{folder}/style.css", f"{folder}0/tools.js"):
            assert web.get(other).status_code == 404


def test_a_download_is_served_once_and_only_while_its_visitor_holds_it(address):
    def fetched(token):
        return requests.get(f"http://{address}/files/{token}", timeout=30, proxies={"http": None})

    file, dropped = WaitingFile(b"a,b"), WaitingFile(b"c").token
    assert fetched(file.token).content == b"a,b" and file.content == b""
    assert [fetched(token).status_code for token in (file.token, dropped, "x")] == [404] * 3


def test_a_gif_is_made_only_for_a_visitor_and_only_of_small_pictures(address):
    def post(ticket, *pictures):
        files = [("picture", picture) for picture in pictures]
        with requests.Session() as web:
            web.trust_env = False
            return web.post(
                f"http://{address}/animation", files=files, headers={"X-Ticket": ticket}
            )

    def png(colour, side=40):
        Image.new("RGB", (side, side), colour).save(file := io.BytesIO(), "png")
        return file.getvalue()

    app = visitor()
    ticket, good = app.previews.ticket, [("1800", png("white")), ("50", png("purple"))]
    with Image.open(io.BytesIO(post(ticket, *good).content)) as film:
        shown = [
            (f.info["duration"], f.convert("RGB").getpixel((9, 9)))
            for f in ImageSequence.Iterator(film)
        ]
    assert shown == [(1800, (255, 255, 255)), (50, (128, 0, 128))]
    assert post("0" * 32, *good).status_code == 403
    for bad in (
        [],
        [("50", b"no picture")],
        [("soon", png("red"))],
        [("50", png("red", 1001))],
        good * 81,
    ):
        assert post(ticket, *bad).status_code == 400
