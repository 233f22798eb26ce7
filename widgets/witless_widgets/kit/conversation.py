"""The exchange between a panel and its page: events come in, and one reply goes back.

It is the same on every host. The page speaks first, and waits for the reply before it speaks again.
"""

import base64
import copy
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from witless import WitlessError
from witless.errors import check_range
from witless.files import check_size, decode
from witless.rules import differences, rules_toml
from witless_widgets.kit import links
from witless_widgets.kit.book import rules_over
from witless_widgets.kit.html import Child, Html, join, tag
from witless_widgets.kit.jobs import SLICE_SECONDS
from witless_widgets.kit.panel import MAX_SEED, Panel
from witless_widgets.kit.parts import button, does

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())


class Conversation:
    """With `drawn`, the page already shows the finished opening, and keeps it until there is news."""

    def __init__(self, panel: Panel, *, drawn: bool = False) -> None:
        self.panel = panel
        self._drawn = drawn
        self._house = panel.book_rules
        self._linked = False
        # A link's contents are only borrowed while the reader has something of their own in storage.
        self._has_own = self._borrowed = False
        self._error = ""
        self._said = "", panel.seed
        self._sent = ""
        self._stored: str | None = None
        self._reply: dict[str, Any] = {}

    def opening(self) -> Html:
        """The first view. A fault here is the chapter's, and is raised for its author to see."""
        self.panel.work(SLICE_SECONDS)
        return self._frame(self.panel.body())

    def answer(self, events: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        panel = self.panel
        self._reply = {"store": {}}
        if any(event["type"] in ("set", "do", "file") for event in events):
            self._error, self._drawn = "", False
        for event in events:
            with self._guarded():
                getattr(self, f"_on_{event['type']}")(event)
        with self._guarded():
            panel.work(SLICE_SECONDS)
        with self._guarded():
            self._collect(greeting=events[0]["type"] == "hello")
        if not (self._drawn and panel.job):
            html = self._frame(self._body())
            # While a job runs, the page is spared a view that has not changed.
            if html != self._sent or any(event["type"] != "wake" for event in events):
                self._reply["html"] = self._sent = html
        return self._reply | {"wake": 0 if panel.job else panel.wake_after(), "busy": bool(panel.job)}

    @contextmanager
    def _guarded(self, sequel: str = "") -> Iterator[None]:
        try:
            yield
        except WitlessError as error:
            self._error, self._drawn = f"{error}{sequel}", False
        except Exception as error:
            log.exception("%s failed", type(self.panel).__name__)
            cause = f"{type(error).__name__}: {error}".splitlines()[0][:200]
            self._error, self._drawn = f"This widget could not do that ({cause}).{sequel}", False

    def _body(self) -> Child:
        with self._guarded():
            return join(self.panel.body())
        return self.panel.first_controls(), self.panel.more_controls()

    def _collect(self, *, greeting: bool) -> None:
        panel = self.panel
        outbox, panel.outbox = panel.outbox, {}
        rules = outbox.pop("adopt", None)
        if amendment := outbox.pop("amend", None):
            rules = rules_over(self._house, amendment, "That change, without the link's rules")
        if rules:
            self._house, self._linked = rules, False
            panel.use(rules)
            changes = rules != panel.book_rules
            self._reply["store"]["rules"] = rules_toml(rules, panel.book_rules) if changes else None
        self._reply |= outbox
        if panel.storage_key and not self._borrowed and (text := panel.saved()) != self._stored:
            self._stored = text
            if not greeting:
                self._has_own = True
                self._reply["store"][panel.storage_key] = text
        # New dice are news, even when they come to the same words.
        if not panel.job and (summary := panel.summary(), panel.seed) != self._said:
            self._said = summary, panel.seed
            self._reply["say"] = "" if greeting else summary

    def _on_hello(self, event: Mapping[str, Any]) -> None:
        """The page has opened. What the browser has kept follows as further events."""

    def _on_set(self, event: Mapping[str, Any]) -> None:
        self.panel.set(**{event["name"]: event["value"]})

    def _on_do(self, event: Mapping[str, Any]) -> None:
        name, *arguments = event["call"]
        if name == "kit-link":
            self._reply["link"] = self._link()
        elif name == "kit-unlink":
            self._linked = False
            self.panel.use(self._house)
        elif name == "kit-keep":
            self._borrowed, self._stored = False, None
        elif name == "kit-reset":
            self.panel.adopt(self.panel.book_rules)
        elif name != "kit-dismiss":
            self.panel.do(name, *arguments)

    def _on_file(self, event: Mapping[str, Any]) -> None:
        check_size(event["size"], event["name"])
        text = decode(base64.b64decode(event["data"]), event["name"])
        self.panel.do(*event["call"], event["name"], text)

    def _on_wake(self, event: Mapping[str, Any]) -> None:
        if not self.panel.job and self.panel.wake_after() is not None:
            self.panel.wake()

    def _on_rules(self, event: Mapping[str, Any]) -> None:
        if not self.panel.follows_reader:
            return
        self._house = self.panel.book_rules
        with self._set_aside("rules", event["text"], " The book's own rules are in force."):
            self._house = rules_over(self._house, event["text"] or "", "Your house rules")
        if not self._linked and self._house != self.panel.rules:
            self._drawn = False
            self.panel.use(self._house)

    def _on_stored(self, event: Mapping[str, Any]) -> None:
        self._drawn, self._has_own = False, True
        if not self._borrowed:
            with self._set_aside(self.panel.storage_key, event["text"], " It is set aside in this browser."):
                self.panel.restore(event["text"])
            self._stored = self.panel.saved()

    @contextmanager
    def _set_aside(self, key: str | None, text: str | None, sequel: str) -> Iterator[None]:
        """Keep a copy of stored text that cannot be opened, since the next change is saved in its place."""
        self._reply["store"][f"{key}.unreadable"] = text
        with self._guarded(sequel):
            yield
            del self._reply["store"][f"{key}.unreadable"]

    def _link(self) -> str:
        panel = self.panel
        return links.pack(
            {
                "widget": type(panel).__name__,
                "values": panel.values,
                "seed": panel.seed,
                "rules": rules_toml(panel.rules, panel.book_rules),
                "state": panel.link_state(),
            }
        )

    def _on_link(self, event: Mapping[str, Any]) -> None:
        self._drawn = False
        with self._guarded(" The widget shows its own example instead."):
            link = links.unpack(event["text"])
            parts = link.get("widget") == type(self.panel).__name__, isinstance(link.get("values"), dict)
            if not all(parts) or not isinstance(link.get("rules"), str):
                raise WitlessError(links.DAMAGED)
            # A copy tries the link first, so that one which fails half way changes nothing.
            self._open(copy.copy(self.panel), link)
            self._open(self.panel, link)
            self._linked, self._borrowed = True, self._has_own

    @staticmethod
    def _open(panel: Panel, link: Mapping[str, Any]) -> None:
        panel.rules = rules_over(panel.book_rules, link["rules"], "The link's rules")
        panel.seed = check_range("The link's seed", link.get("seed"), 0, MAX_SEED)
        panel.assign({})
        if link.get("state") is not None:
            panel.restore_link(link["state"])
        panel.assign(link["values"])
        panel.changed(None)

    def _rules_chip(self) -> Html | None:
        panel = self.panel
        if self._linked and panel.rules != self._house:
            text, undo = "The link's rules", button("Use mine", "kit-unlink", class_="w-quiet")
        elif panel.rules != panel.book_rules:
            text, undo = "Your house rules", button("Reset", "kit-reset", class_="w-quiet")
        else:
            return None
        changed = ", ".join(difference.key for difference in differences(panel.book_rules, panel.rules))
        return tag("span", text, undo, class_="w-chip", title=changed or "The book's own")

    def _borrowed_chip(self) -> Html | None:
        keep = button("Keep it in place of mine", "kit-keep", class_="w-quiet")
        return tag("span", "From a link", keep, class_="w-chip") if self._borrowed else None

    def _frame(self, body: Child) -> Html:
        panel = self.panel
        link = button("Copy link", "kit-link", class_="w-quiet w-link") if panel.can_link else None
        header = tag(
            "div",
            tag("p", panel.title, class_="w-title"),
            self._rules_chip(),
            self._borrowed_chip(),
            link,
            class_="w-header",
        )
        close = tag("button", "×", type="button", aria_label="Dismiss", **does("kit-dismiss"))
        error = tag("div", tag("span", self._error, role="alert"), close, class_="w-error")
        return tag(
            "div",
            header,
            tag("div", body, class_="w-body"),
            error if self._error else None,
            class_="witless w-panel",
            role="group",
            aria_label=panel.title or None,
            data_widget=type(panel).__name__,
            data_paper=panel.on_paper,
            data_storage=panel.storage_key,
        )
