"""Pressing things as a person does, who looks first. A click or a tap waits by itself; a key does not."""


def seen(page):
    """Wait until everything on the page has been there long enough to take a press."""
    page.wait_for_function("!document.querySelector('[data-unseen]')")
