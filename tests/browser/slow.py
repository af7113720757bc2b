"""A slow connection, and the check that all the parts of a page agree."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from svm_playground.data.wording import number
from svm_playground.settings import from_query
from tests.browser.support import hold_thumb, press, settled, trace, widget
from tests.support import metrics, open_app

DELAY = 400  # milliseconds

# Every reply is held back. `window.cut()` breaks the connection until `window.mend()`.
SLOW = f"""
const Socket = WebSocket, listen = Socket.prototype.addEventListener;
let socket, isCut = false, waiting = 0, last = 0;
Socket.prototype.addEventListener = function (type, listener, ...rest) {{
  if (this.url.endsWith("stream")) socket = this;
  const later = event => {{
    waiting++;
    setTimeout(() => (listener(event), waiting--, last = performance.now()), {DELAY});
  }};
  listen.call(this, type, type === "message" ? later : listener, ...rest);
}};
const send = Socket.prototype.send;
Socket.prototype.send = function (data) {{
  last = performance.now();
  send.call(this, data);
}};
window.WebSocket = new Proxy(Socket, {{
  construct: (_, [url, ...rest]) => new Socket(isCut ? url.replace("stream", "cut") : url, ...rest),
}});
window.cut = () => (isCut = true, socket.close());
window.mend = () => isCut = false;
window.isQuiet = () => !waiting && performance.now() - last > 350
  && document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-testid=stSkeleton]");  // an element whose script is loading
"""


def at_rest(page):
    """Wait until every request has been answered, and nothing more is sent."""
    page.wait_for_timeout(100)
    page.wait_for_function("isQuiet()")
    settled(page)
    page.wait_for_function("isQuiet()")


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def shown_numbers(page):
    cards = page.get_by_test_id("stMetric").filter(visible=True).all()
    parts = ("stMetricLabel", "stMetricValue")
    return dict(
        [card.get_by_test_id(part).inner_text().strip() for part in parts] for card in cards
    )


def thumb(page, name):
    return widget(page, name).locator("input").get_attribute("aria-valuetext").split(" (")[0]


def drag_thumb(page, name, pixels):
    """Quickly, and let go at once."""
    hold_thumb(page, name, pixels)
    page.mouse.up()


def check_agreement(page):
    """The controls, picture, numbers and Share link are those of the address. Give its settings."""
    at_rest(page)
    query = query_of(page.url)
    settings, fresh = from_query(query)[0], open_app(**query)
    for name in ("C", "gamma", "nu", "epsilon"):
        if widget(page, name).count():
            assert thumb(page, name) == number(settings.values()[name], 4)
    expect(page.get_by_role("radio", name=settings.model.kernel_record.title)).to_be_checked()
    assert shown_numbers(page) == metrics(fresh)
    assert len(trace(page, "Support vectors")["x"]) == len(fresh.fit.support)
    press(page, "Share")
    assert query_of(page.get_by_test_id("stCode").first.inner_text().strip()) == {"v": "1"} | query
    page.keyboard.press("Escape")
    at_rest(page)
    return settings
