"""Make the README's pictures: `python -m scripts.pictures`."""

from scripts.browser import PROJECT, chromium, served

IMAGES = PROJECT / "docs" / "images"


def main() -> None:
    with served() as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(url)
        page.wait_for_selector(".svm-plot .heatmaplayer image", timeout=120_000)
        page.wait_for_timeout(1000)
        page.screenshot(path=IMAGES / "playground.png")


if __name__ == "__main__":
    main()
