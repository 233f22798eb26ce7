"""Pressing things as a person does, who looks first. A click or a tap waits by itself; a key does not."""

from tests.browser.reader import settle

# Timers longer than `gap` do not fire until `releaseTimers()`.
HOLD_TIMERS = """gap => {
    const plain = setTimeout, { promise, resolve } = Promise.withResolvers();
    window.setTimeout = (work, wait, ...rest) =>
        plain(wait > gap ? () => promise.then(() => work(...rest)) : work, wait, ...rest);
    window.releaseTimers = () => { window.setTimeout = plain; resolve() };
}"""


def double_click(button, gap=120):
    """Click twice. However slow the machine, the page's timers see only `gap` milliseconds between."""
    page = button.page
    seen(page)
    button.hover()
    page.evaluate(HOLD_TIMERS, gap)
    for count in 1, 2:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(gap)
        settle(page)
    page.evaluate("releaseTimers()")


def seen(page):
    """Wait until everything on the page has been there long enough to take a press."""
    page.wait_for_function("!document.querySelector('[data-unseen]')")
