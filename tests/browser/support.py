"""Reading a page as its visitor sees it."""


def metric(page, label):
    return page.get_by_test_id("stMetric").filter(has_text=label).get_by_test_id("stMetricValue")


def choose(page, key, option):
    page.locator(f".st-key-{key} input").click()
    page.get_by_role("option", name=option, exact=True).click()


def trace(page, name, plot=0):
    """A trace's data, as plotly holds it."""
    script = "(plot, name) => plot.data.find(trace => trace.name === name)"
    return page.locator(".svm-plot").nth(plot).evaluate(script, name)


def wait_for_trace(page, name):
    script = """name => [...document.querySelectorAll(".svm-plot")]
        .some(plot => plot.data?.some(trace => trace.name === name))"""
    page.wait_for_function(script, arg=name)
