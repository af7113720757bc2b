"""A slow connection, and the check that all the parts of a page agree."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from svm_playground.data.wording import number
from svm_playground.settings import from_query
from tests.browser.support import hold_thumb, metric, press, settled, tile, trace, widget
from tests.support import metrics, open_app

DELAY = 400  # milliseconds

# Every reply is held back. `window.cut()` breaks the connection until `window.mend()`.
# With `window.gap` set, the parts of a reply arrive that many milliseconds apart.
SLOW = f"""
const Socket = WebSocket, listen = Socket.prototype.addEventListener;
let socket, isCut = false, waiting = 0, last = 0, next = 0;
Socket.prototype.addEventListener = function (type, listener, ...rest) {{
  if (this.url.endsWith("stream")) socket = this;
  const later = event => {{
    waiting++;
    const now = performance.now();
    next = Math.max(next + window.gap, now + {DELAY});
    const delay = Math.round(next - now);
    setTimeout(() => (listener(event), waiting--, last = performance.now()), delay);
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
window.gap = 0;
window.cut = () => (isCut = true, socket.close());
window.mend = () => isCut = false;
window.isQuiet = () => !waiting && performance.now() - last > 350
  && document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-testid=stSkeleton]");  // an element whose script is loading
"""

# Lists in `window.counts` each new text that the count of support vectors shows.
WATCH = """label => {
  const look = () => {
    const text = [...document.querySelectorAll("[data-testid=stMetric]")]
      .filter(card => card.checkVisibility({visibilityProperty: true}))
      .filter(card => card.textContent.includes(label))
      .map(card => card.querySelector("[data-testid=stMetricValue]").textContent).join(" and ");
    if (text !== counts.at(-1)) counts.push(text);
  };
  window.counts = [];
  look();
  const changes = {subtree: true, childList: true, attributes: true, characterData: true};
  new MutationObserver(look).observe(document.body, changes);
}"""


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
    return widget(page, name).locator("input").get_attribute("aria-valuetext")


def drag_thumb(page, name, pixels):
    """Quickly, and let go at once."""
    hold_thumb(page, name, pixels)
    page.mouse.up()


def check_one_change(page, control, label="Support vectors"):
    """After a click on it, the old numbers neither come back nor stand beside the new ones."""
    old = metric(page, label).inner_text()
    page.evaluate(WATCH, label)
    page.evaluate("window.gap = 40")
    control.click()
    at_rest(page)
    assert page.evaluate("counts") == [old, metric(page, label).inner_text()]


def check_agreement(page):
    """The controls, picture, numbers and Share link are those of the address. Give its settings."""
    at_rest(page)
    query = query_of(page.url)
    settings, fresh = from_query(query)[0], open_app(**query)
    for name in ("C", "gamma", "nu", "epsilon"):
        if widget(page, name).count():
            assert thumb(page, name) == number(settings.values()[name], 4)
    expect(tile(page, "kernel", settings.model.kernel_record.title)).to_be_checked()
    assert shown_numbers(page) == metrics(fresh)
    assert len(trace(page, "Support vectors")["x"]) == len(fresh.fit.support)
    press(page, "Share")
    assert query_of(page.get_by_test_id("stCode").first.inner_text().strip()) == {"v": "1"} | query
    page.keyboard.press("Escape")
    at_rest(page)
    return settings
