"""A visitor without a browser, who speaks Streamlit's protocol to a server of our own."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import psutil
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from scripts.browser import served

PATIENCE = 90  # seconds for one answer


class Server:
    def __init__(self, url: str) -> None:
        self.url, self.process = url, psutil.Process().children()[-1]

    @property
    def seconds(self) -> float:
        """Of processor time, so far."""
        return sum(self.process.cpu_times()[:2])

    @property
    def megabytes(self) -> int:
        return round(self.process.memory_info().rss / 1e6)


@contextmanager
def own_server() -> Iterator[Server]:
    with served() as url:
        yield Server(url)


class Client:
    def __init__(self, socket: ClientConnection, url: str, query: str) -> None:
        self.socket, self.url, self.query, self.session = socket, url, query, ""
        self.widgets: dict[str, Any] = {}  # those on the page, by name
        self.values: dict[str, WidgetState] = {}  # of the widgets that were touched
        self.picture = ""  # a hash of the last one
        self.errors = self.moves = 0

    async def run(self, **values: dict[str, Any]) -> float:
        """Set widgets by their names and wait for the page. Give the seconds that it took."""
        self.values |= {k: WidgetState(id=self.widgets[k].id, **v) for k, v in values.items()}
        request, start = BackMsg(), time.perf_counter()
        request.rerun_script.query_string = self.query
        request.rerun_script.widget_states.widgets.extend(self.values.values())
        await self.socket.send(request.SerializeToString())
        earlier, self.widgets = self.widgets, {}
        ending = ForwardMsg.FINISHED_EARLY_FOR_RERUN
        while ending == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            ending = (await self._until("script_finished")).script_finished
        if ending == ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY:  # The rest of the page stays.
            self.widgets = earlier | self.widgets
        self.values = {key: value for key, value in self.values.items() if key in self.widgets}
        return time.perf_counter() - start

    def data(self, name: str) -> Any:
        """What one of our components was sent, without its arrays."""
        content = self.widgets[name].bytes
        return json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])

    async def slide(self, name: str, label: str) -> float:
        """An answer without a new picture counts as an error."""
        before, self.moves = self.picture, self.moves + 1
        move = {"number": self.moves, "stop": self.data(name)["stops"].index(label)}
        seconds = await self.run(**{name: {"json_value": json.dumps({"move": move})}})
        self.errors += self.picture == before
        return seconds

    async def upload(self, content: bytes) -> None:
        ask = FileURLsRequest(request_id="1", file_names=["table.csv"], session_id=self.session)
        await self.socket.send(BackMsg(file_urls_request=ask).SerializeToString())
        (urls,) = (await self._until("file_urls_response")).file_urls_response.file_urls
        with requests.Session() as web:
            web.trust_env = False  # No proxy: this stays on loopback.
            token = web.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            files, headers = {"table.csv": content}, {"X-Xsrftoken": str(token)}
            web.put(self.url + urls.upload_url, files=files, headers=headers).raise_for_status()
        file = {"name": "table.csv", "size": len(content), "file_id": urls.file_id}
        await self.run(file={"file_uploader_state_value": {"uploaded_file_info": [file]}})

    async def _until(self, kind: str) -> ForwardMsg:
        async with asyncio.timeout(PATIENCE):
            while True:
                message = ForwardMsg.FromString(await self.socket.recv(decode=False))
                self._note(message)
                if message.HasField(kind):
                    return message

    def _note(self, message: ForwardMsg) -> None:
        if message.HasField("new_session"):
            self.session = message.new_session.initialize.session_id
        elif message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        elif kind := message.delta.new_element.WhichOneof("type"):
            element = getattr(message.delta.new_element, kind)
            self.errors += kind == "exception"
            if key := getattr(element, "id", "").split("-", 2)[-1].split("--")[0]:
                self.widgets[key] = element
            if key == "picture":
                self.picture = message.hash


@asynccontextmanager
async def visit(server: Server, query: str = "") -> AsyncIterator[Client]:
    """Open the Playground, and say which tab this is."""
    address = server.url.replace("http", "ws") + "/_stcore/stream"
    async with connect(address, max_size=None, proxy=None, open_timeout=PATIENCE) as socket:
        client = Client(socket, server.url, query)
        await client.run()
        hello = json.dumps({"hello": {"key": secrets.token_hex(16)}})
        await client.run(browser_tab={"json_value": hello})
        yield client
