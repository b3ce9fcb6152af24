"""Real Chromium, and the taps that people make in it."""

import contextlib
import shutil
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)

# Linux answers on all of 127.0.0.0/8, and the server counts only 127.0.0.1 as the machine itself.
ELSEWHERE = "127.0.0.2"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
]
# The address bar's pop-ups are pages too, which would cost each device a second of CPU.
LEAN = ["--disable-gpu", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"]
LAPTOP, PANEL, PHONE = (1366, 768), (480, 320), (360, 740)


@contextlib.contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*OFFLINE, *LEAN])


class Devices:
    """Opens each page on a device of its own, and notes script errors and requests to other servers."""

    def __init__(self, browser):
        self.faults = []
        self._browser = browser
        self._contexts = []

    def open(self, address, size=LAPTOP, **options):
        options = {"has_touch": True, "reduced_motion": "reduce", **options}
        context = self._browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self._contexts.append(context)
        server = urlsplit(address).netloc
        context.on("weberror", lambda error: self.faults.append(error.error))
        context.on("request", lambda it: urlsplit(it.url).netloc == server or self.faults.append(it.url))
        context.on("console", lambda it: "Security Policy" in it.text and self.faults.append(it.text))
        page = context.new_page()
        page.goto(address)
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def from_elsewhere(address):
    return address.replace("127.0.0.1", ELSEWHERE)


def button(page, name):
    """In the open dialog, if there is one when the button is used: a form closes only once it is answered."""
    top = page.locator("dialog[open], body:not(:has(dialog[open]))")
    return top.get_by_role("button", name=name, exact=True)


def card(page, word):
    return page.locator(f'#board [data-card="{word}"]')


def tap(target, **options):
    """A tap that was aimed. Any key ends the guard against double taps, which saves waiting for it."""
    target.page.keyboard.press("Shift")
    target.tap(**options)


def tap_twice(target):
    control = target.element_handle()  # an armed button changes its name
    for _ in range(2):
        target.page.keyboard.press("Shift")
        control.tap()


def turn(page, word):
    tap_twice(card(page, word))
    expect(card(page, word)).to_contain_class("turned")


def give_clue(page, word, number, opener="Type a clue"):
    tap(button(page, opener))
    page.get_by_label("Clue word").fill(word)
    tap(page.get_by_role("radio", name=str(number), exact=True))
    tap(page.locator("dialog[open] [type=submit]"))
    expect(page.locator("#turn")).to_contain_text(
        f"{word} {number}".replace("unlimited", "∞"), ignore_case=True
    )


def from_menu(page, name):
    tap(button(page, "Menu"))
    return button(page, name)


def open_panel(page):
    tap(from_menu(page, "Set up the game"))
    expect(page.locator("#panel")).to_be_visible()


def show_key(page):
    tap(page.get_by_text("Tap to show the key"))
    return page


def roles_shown(page):
    """Every role that is anywhere in the page's cards, seen or not."""
    script = "cards => cards.map(card => [card.dataset.card, card.dataset.role])"
    return dict(page.locator(".card[data-role]").evaluate_all(script))


def expect_key(page, roles):
    expect(page.locator(".card[data-role]")).to_have_count(len(roles))
    assert roles_shown(page) == roles
