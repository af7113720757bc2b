"""What the server does when it starts. Every look-up of an address is replaced by a stand-in."""

import asyncio
import html
import io
import socket
import subprocess
import sys
from unittest.mock import Mock

import pytest
import segno
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import config, net_util
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_cache import populate_hash_if_needed
from streamlit.testing.v1.util import patch_config_options
from streamlit.web import bootstrap
from streamlit.web.server.server_util import is_url_from_allowed_origins

from svm_playground.server import addresses, start_up
from tests.support import open_app, run, words

FOR_A_CLASS = {"server.address": "0.0.0.0", "server.port": 8501, "server.headless": True}


def networks(monkeypatch, *own):
    cards = {each: [Mock(family=socket.AF_INET, address=each)] for each in ("127.0.0.1", *own)}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: cards)
    monkeypatch.setattr("psutil.net_if_stats", lambda: dict.fromkeys(cards, Mock(isup=True)))


@pytest.fixture
def outside(monkeypatch):
    """Streamlit's call to an outside service, and the browser that it would open."""
    calls = Mock()
    monkeypatch.setattr(net_util, "get_external_ip", calls.look_up)
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "192.168.1.20")
    networks(monkeypatch, "172.17.0.1", "192.168.1.20")
    monkeypatch.setattr("streamlit.cli_util.open_browser", calls.open_browser)
    monkeypatch.setattr("streamlit.get_option", lambda name: config.get_option(name))
    monkeypatch.setattr(config, "_server_mode", "starlette-app")
    monkeypatch.setattr(start_up, "loading", Mock())
    monkeypatch.setattr(MultiPartParser, "spool_max_size", MultiPartParser.spool_max_size)
    return calls


def start(options):
    async def lifetime():
        async with start_up.lifespan(None):
            pass

    with patch_config_options(options):
        bootstrap._print_url(is_running_hello=False)
        asyncio.run(lifetime())


def test_a_class_gets_its_address_and_no_outside_service_is_asked(outside, capsys):
    start(FOR_A_CLASS)
    assert not is_url_from_allowed_origins("http://elsewhere.example")
    assert outside.mock_calls == []
    assert "Students on this network open http://192.168.1.20:8501" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("own", "said"),
    [
        (["169.254.3.3", "10.0.0.5"], "open http://10.0.0.5:8501"),
        (["169.254.3.3"], "open http://169.254.3.3:8501"),
        ([], "is on no network"),
    ],
)
def test_a_network_with_no_gateway_has_an_address_too(outside, monkeypatch, capsys, own, said):
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "127.0.0.1")
    networks(monkeypatch, *own)
    start(FOR_A_CLASS)
    assert said in capsys.readouterr().out


def test_alone_a_browser_opens_and_no_address_is_given_out(outside, capsys):
    start({"server.address": "127.0.0.1", "server.port": 8501, "server.headless": False})
    outside.open_browser.assert_called_once_with("http://127.0.0.1:8501")
    assert "Students" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "seen", "shared"),
    [
        (FOR_A_CLASS, "http://localhost:8501/svm/", "http://192.168.1.20:8501/svm/"),
        (FOR_A_CLASS, "https://example.edu/svm/", "https://example.edu/svm/"),
        (FOR_A_CLASS | {"browser.serverAddress": "lab"}, "http://[::1]:90/", "http://lab:90/"),
        ({"server.address": "127.0.0.1"}, "http://localhost:8501/", "http://localhost:8501/"),
    ],
)
def test_a_link_names_this_computer_as_others_reach_it(outside, options, seen, shared):
    with patch_config_options(options):
        assert addresses.for_others(seen) == shared


@pytest.mark.parametrize("host", ["lab", "localhost"])
def test_share_has_a_qr_code_of_its_link_if_others_can_open_that(monkeypatch, host):
    monkeypatch.setattr(addresses, "for_others", lambda url: f"http://{host}:8501/")
    app = open_app(C=10)
    app.session_state["share"] = True
    link = run(app).code[0].value
    image = html.escape(segno.make_qr(link).svg_data_uri(light="white", omitsize=True))
    assert link == f"http://{host}:8501/?v=1&C=10"
    assert any(image in part.proto.body for part in app.get("html")) == (host == "lab")
    assert ("only on this computer" in words(app)) == (host == "localhost")


def test_a_large_upload_stays_in_memory(outside):
    start(FOR_A_CLASS)

    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="a"; filename="a.csv"\r\n\r\n'
        yield b"1" * 3_000_000 + b"\r\n--x--\r\n"

    headers = Headers({"content-type": "multipart/form-data; boundary=x"})
    upload = asyncio.run(MultiPartParser(headers, body()).parse())["a"]
    assert upload.size == 3_000_000 and isinstance(upload.file._file, io.BytesIO)


def test_a_large_element_is_never_left_to_the_browser_s_message_cache():
    message = ForwardMsg()
    message.delta.new_element.bidi_component.bytes = bytes(20_000_000)
    populate_hash_if_needed(message)
    assert message.hash and not message.metadata.cacheable


def test_the_app_loads_its_libraries_with_one_thread_and_counts_the_allowed_cores(project):
    code = """if True:
        import os
        os.environ.update(OMP_NUM_THREADS="8", OPENBLAS_NUM_THREADS="8", LOKY_MAX_CPU_COUNT="1")
        os.cpu_count = lambda: 64
        import streamlit.web.cli, app, threadpoolctl
        from svm_playground.server.jobs import CORES
        print({pool["num_threads"] for pool in threadpoolctl.threadpool_info()}, CORES.places)
    """
    assert subprocess.check_output([sys.executable, "-c", code], cwd=project).strip() == b"{1} 1"
