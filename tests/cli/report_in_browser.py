"""Opens the pages that report.rs made in headless Chromium: light, dark and at a phone's size."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

SCREENS: list[tuple[str, int]] = [("light", 1280), ("dark", 1280), ("light", 360), ("dark", 360)]


def brightness(page: Page, style: str) -> float:
    colour: str = page.evaluate(f"getComputedStyle(document.body).{style}")
    return sum(map(int, colour.removeprefix("rgb(").removesuffix(")").split(","))) / 3


def visit(browser: Browser, path: Path, scheme: str, width: int) -> Page:
    """Opens a page, and checks what must hold on every one."""
    page = browser.new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    requests: list[str] = []
    complaints: list[object] = []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.goto(path.as_uri())
    where = f"{path}, {scheme}, {width} px"
    assert len(requests) == 1 and not complaints, (where, requests, complaints)
    assert page.title().endswith("sumradii") and page.locator("img").count() == 0, where
    assert page.evaluate("document.documentElement.scrollWidth") <= width, where
    contrast = brightness(page, "backgroundColor") - brightness(page, "color")
    assert contrast > 150 if scheme == "light" else contrast < -150, where
    return page


def check_sorting(page: Page) -> None:
    def sort_by(title: str) -> list[str]:
        page.locator(f"th button:text-is('{title}')").click()
        return page.locator("tbody td:nth-child(2)").all_inner_texts()

    assert sort_by("n") == ["2", "9", "26"]
    assert sort_by("n") == ["26", "9", "2"]
    assert sort_by("Width") == ["26", "9", "2"]
    assert sort_by("Shortfall") == ["9", "2", "26"]


def check_scale(page: Page) -> None:
    """The first instance has two circles of diameter 1 in a 2 x 1 rectangle."""
    picture = page.locator("#instance-1 .picture").first
    measure = "shapes => shapes.map(shape => shape.getBoundingClientRect().toJSON())"
    walls, left, right = picture.locator(".walls, circle").evaluate_all(measure)
    assert walls["width"] > 200 and abs(walls["width"] / walls["height"] - 2) < 0.02
    assert abs(left["height"] - walls["height"]) < 2 and abs(left["right"] - right["left"]) < 2
    assert (picture.locator(".contacts").get_attribute("d") or "").count("M") == 7


def check_failure(page: Page, markup: str) -> None:
    fills = "circles => circles.map(circle => getComputedStyle(circle).fill)"
    first, second, third = page.locator("#instance-1 .circles circle").evaluate_all(fills)
    assert first == second != third
    assert page.locator("pre").first.inner_text() == markup


def main(folder: Path, markup: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for screen in SCREENS:
            page = visit(browser, folder / markup / "report.html", *screen)
            assert markup in page.locator("header").inner_text()
            check_sorting(page)
            check_scale(page)
            check_failure(visit(browser, folder / "failed/report.html", *screen), markup)
            page = visit(browser, folder / "comparison.html", *screen)
            assert markup in page.locator("header").inner_text()
            assert page.locator("#instance-1 .picture svg").count() == 3


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
