"""The exchange between a panel and its page: events come in, and one reply goes back.

It is the same on every host. The page speaks first, and waits for the reply before it speaks again.
"""

import base64
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from witless import WitlessError
from witless.files import check_size, collect_warnings, decode
from witless_widgets.kit.frame import frame
from witless_widgets.kit.html import Child, Html, join
from witless_widgets.kit.jobs import SLICE_SECONDS
from witless_widgets.kit.keeping.keeper import Keeper
from witless_widgets.kit.keeping.storage import RULES, Step
from witless_widgets.kit.state import Effects, PanelState

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())

# js/inputs.js reads no more of a file than this.
LARGEST_UPLOAD = 32_000_000
_READERS_EVENTS = "set", "do", "file"

Event = Mapping[str, Any]


class Conversation:
    """Answers a page's events. With `drawn`, the page keeps its built first view until something changes."""

    def __init__(self, panel: PanelState, *, drawn: bool = False) -> None:
        self.panel = panel
        self._keeper = Keeper(panel)
        self._drawn = drawn
        self._greeting = False
        self._error = ""
        # What to tell the reader beside any error, such as that the last file's encoding was a guess.
        self._warnings: list[str] = []
        self._done = ""
        self._said = "", panel.seed
        self._sent = ""
        self._reply: dict[str, Any] = {}

    def opening(self) -> Html:
        """Draw the first view. A fault here is the chapter's, and is raised for its author to see."""
        self.panel.work(SLICE_SECONDS)
        return frame(self._keeper, self.panel.body(), "")

    def answer(self, events: Sequence[Event]) -> dict[str, Any]:
        """Handle a batch of events, and return the reply: the markup, what to store, and when to wake."""
        panel = self.panel
        self._reply, self._done, self._greeting = {}, "", events[0]["type"] == "hello"
        only_woken = all(event["type"] == "wake" for event in events)
        if any(event["type"] in _READERS_EVENTS for event in events):
            self._error, self._warnings, self._drawn = "", [], False
        for event in events:
            self._handle(event)
        with self._guarded():
            panel.work(SLICE_SECONDS)
        with self._guarded():
            self._store(by_reader=False)
            self._announce()
            if not only_woken and (address := self._keeper.new_address()) is not None:
                self._reply["address"] = address
        if not (self._drawn and panel.job):
            html = frame(self._keeper, self._body(), self._error, " ".join(self._warnings))
            # While a job runs, the page is spared a view that has not changed.
            if html != self._sent or not only_woken:
                self._reply["html"] = self._sent = html
        return {
            **self._reply,
            **self._keeper.storage.take_requests(),
            "wake": 0 if panel.job else panel.wake_after(),
            "busy": bool(panel.job),
        }

    def _handle(self, event: Event) -> None:
        by_reader, refused = event["type"] in _READERS_EVENTS, True
        with self._guarded():
            getattr(self, f"_on_{event['type']}")(event)
            refused = False
        if by_reader and refused:
            self._reply["refused"] = True
            if not self.panel._effects.rules:
                self.panel._effects.undoable = ""
        if by_reader:
            with self._guarded():
                self._store(by_reader=True)

    @contextmanager
    def _guarded(self, sequel: str = "") -> Iterator[None]:
        """Turn any exception into the panel's error message, with `sequel` after it."""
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

    def _store(self, *, by_reader: bool) -> None:
        effects, self.panel._effects = self.panel._effects, Effects()
        if effects.download:
            self._reply["download"] = effects.download._asdict()
        if effects.backup:
            self._reply["backup"] = True
        done = self._keeper.store(effects, by_reader=by_reader)
        if effects.stays_on_link and effects.undoable and not done:
            # The reader's answer changed nothing, so there is no Undo bar to say what happened.
            self._warnings = [effects.undoable]
        self._done = done or self._done

    def _announce(self) -> None:
        """Add to the reply what a screen reader should say."""
        panel, news = self.panel, ""
        # New dice are news, even when they come to the same words.
        if not panel.job and (said := (panel.summary(), panel.seed)) != self._said:
            self._said, news = said, said[0]
        if (words := f"{self._done} {news}".strip()) and not self._greeting:
            self._reply["say"] = words

    def _on_hello(self, event: Event) -> None:
        """The page has opened. What the browser has kept follows as further events."""

    def _on_set(self, event: Event) -> None:
        self.panel.set(**{event["name"]: event["value"]})

    def _on_do(self, event: Event) -> None:
        name, *arguments = event["call"]
        keeper = self._keeper
        frames_buttons: dict[str, Callable[..., str | None]] = {
            "kit-link": lambda: self._reply.update(link=keeper.link()),
            "kit-unlink": keeper.use_own_rules,
            "kit-keep": keeper.keep_link,
            "kit-leave": keeper.leave_link,
            "kit-reset": keeper.reset_rules,
            "kit-answer": keeper.answer,
            "kit-drop-left-out": keeper.drop_left_out,
            "kit-start-over": keeper.start_over,
            "kit-undo": keeper.undo,
            "kit-seen": keeper.dismiss_offer,
            "kit-dismiss": lambda: None,
        }
        if name in frames_buttons:
            self._done = frames_buttons[name](*arguments) or ""
        else:
            self.panel.do(name, *arguments)

    def _on_file(self, event: Event) -> None:
        name, raw = event["name"], event.get("raw")
        if not raw:
            check_size(event["size"], name)
        elif event["size"] > LARGEST_UPLOAD:
            raise WitlessError(f"{name} is larger than the limit of {LARGEST_UPLOAD // 1_000_000} MB.")
        data = base64.b64decode(event["data"])
        with collect_warnings() as self._warnings:
            self.panel.do(*event["call"], name, data if raw else decode(data, name))

    def _on_wake(self, event: Event) -> None:
        if not self.panel.job and self.panel.wake_after() is not None:
            self.panel.wake()

    def _on_rules(self, event: Event) -> None:
        before = self.panel.rules
        with self._guarded(" The book's own rules are in force."):
            self._keeper.receive(RULES, event["text"], greeting=self._greeting)
        self._drawn &= self.panel.rules == before and not self._keeper.left_out

    def _on_lent(self, event: Event) -> None:
        self._drawn = False
        self._keeper.lend_rules(event["text"])

    def _on_history(self, event: Event) -> None:
        self._keeper.storage.steps = [Step(**each) for each in event["steps"]]

    def _on_stored(self, event: Event) -> None:
        key = event.get("key", self._keeper.key)
        self._drawn &= key != self._keeper.key
        with self._guarded(" It is set aside in this browser."):
            self._keeper.receive(key, event["text"], greeting=self._greeting)

    def _on_link(self, event: Event) -> None:
        self._drawn = False
        with self._guarded(" The widget shows its own example instead."):
            self._keeper.open_link(event["text"])
