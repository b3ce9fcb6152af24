"""Two taps on one spot, a moment apart."""

import time

from playwright.sync_api import expect

# Notes each control that a click reaches, and what lay under the spot when the finger came down.
WATCH = """() => {
    window.clicked = [];
    document.addEventListener("click", (event) => clicked.push(event.target.closest("button")), true);
}"""
BENEATH = "({ x, y }) => document.elementFromPoint(x, y).closest('button')?.className"


def double_tap(target, brings, mouse=False):
    """Taps again once the first tap has brought something, and gives the class of the button that is there.

    The two taps are stamped 0.2 s apart, so that they are a double tap on the slowest machine.
    """
    page, wire = target.page, target.page.context.new_cdp_session(target.page)
    page.keyboard.press("Shift")
    expect(target).to_be_visible()
    box = target.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(at):
        if mouse:
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
                wire.send("Input.dispatchMouseEvent", spot | press)
        else:
            wire.send(
                "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot], "timestamp": at}
            )
            wire.send(
                "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": at + 0.03}
            )

    touch(first := time.time())
    expect(brings).to_be_visible()
    page.evaluate(WATCH)
    beneath = page.evaluate(BENEATH, spot)
    touch(first + 0.2)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate("clicked.filter(Boolean).map(it => it.outerHTML)") == []
    return beneath
