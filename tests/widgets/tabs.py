"""Panels in pretend tabs over one storage. This plays kit/js/panel.js, and Node runs the rest."""

import atexit
import base64
import html
import itertools
import json
import re
import subprocess
from functools import cache
from pathlib import Path
from unittest.mock import patch

from tests.widgets.helpers import text_of
from witless_widgets.kit import conversation

_BUTTON = re.compile(r"<button\b([^>]*)>(.*?)</button>", re.DOTALL)
_UPLOAD = re.compile(r"<label[^>]*>([^<]*)<input([^>]*type=\"file\"[^>]*)>")
_FIELD = re.compile(r"<(?:input|select|textarea|button)\b([^>]*)>")
BOOK = "ours"
_PREFIX = f"witless:{BOOK}:"
_ids = itertools.count()


def attributes(markup):
    return {name: html.unescape(value) for name, value in re.findall(r'([\w-]+)(?:="([^"]*)")?', markup)}


@cache
def _node():
    script = Path(__file__).with_name("pretend-pages.mjs")
    command = ["node", "--experimental-detect-module", "--no-warnings", script]
    node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(node.communicate)
    return node


class Browser:
    """`storage` is its localStorage under the book's prefix, and `others` the rest, by their full keys.

    `room` is the most characters that it holds.
    """

    def __init__(self, storage=None, room=None):
        self.storage, self.others, self.room = dict(storage or {}), {}, room
        self.tabs = []
        self._id, self._synced = next(_ids), {}

    def open(self, make, *, link=None, work=True, **where):
        """A new tab that holds the panel `make()`. Without `work`, its long jobs are left unfinished."""
        tab = Tab(self, make, link, work, **where)
        self.tabs.append(tab)
        tab.reload()
        return tab

    def run(self, request):
        """Run a command of pretend-pages.mjs on this storage."""
        now = self.others | {_PREFIX + key: text for key, text in self.storage.items()}
        news = {key: now.get(key) for key in now | self._synced if now.get(key) != self._synced.get(key)}
        node = _node()
        print(json.dumps(request | {"browser": self._id, "news": news, "room": self.room}), file=node.stdin)
        node.stdin.flush()
        answer = json.loads(node.stdout.readline())
        for key, text in answer["changes"].items():
            place = self.storage if key.startswith(_PREFIX) else self.others
            place[key.removeprefix(_PREFIX)] = now[key] = text
            if text is None:
                del place[key.removeprefix(_PREFIX)], now[key]
        self._synced = now
        return answer["result"]


class Tab:
    """`address` is the link in its address bar. While `asleep`, it hears nothing, as in the Back cache.

    While `slow`, Python answers none of the reader's events, which wait in the journal.
    """

    def __init__(self, browser, make, link, work, book=BOOK, root="/book/", port=""):
        self.browser, self.address, self.asleep, self.slow = browser, link, False, False
        self._make, self._work, self._id = make, work, next(_ids)
        self._book, self._port = {"book": book, "root": root}, port
        self._unanswered, self._holds_work = [], False

    def run(self, command, argument=None):
        link = "" if self.address is None else f"#w-{self.address}"
        location = {"pathname": f"{self._book['root']}page.html", "hash": link, "port": self._port}
        request = {"tab": self._id, "book": self._book, "location": location}
        return self.browser.run(request | {"command": command, "argument": argument})

    def _leave(self):
        if self._holds_work:
            self.run("handOver")
        self._unanswered, self.asleep, self.slow = [], False, False

    def reload(self):
        self._leave()
        panel = self.panel = self._make()
        self._conversation = conversation.Conversation(panel)
        self._holds_work = panel.storage_key or panel.shared_keys or panel.edits_rules
        tab = "tab" if panel.can_link and not panel.storage_key else None
        shared = json.dumps(list(panel.shared_keys))
        journal = self.run("load", {"storage": panel.storage_key, "tab": tab, "shared": shared})
        self.lost_a_step = journal["overtaken"]
        link = [] if self.address is None else [{"type": "link", "text": self.address}]
        self._ask([{"type": "hello"}, *self.run("news"), *link])
        for entry in journal["entries"]:
            if "pressed" in entry and f'data-do="{html.escape(entry["pressed"])}"' not in self.html:
                self.lost_a_step = True
                break
            self._ask([entry["event"]])
        if journal["entries"]:
            self.run("journal", [])
        return self

    def close(self):
        self._leave()
        self.browser.tabs.remove(self)

    def follow(self, link):
        """Open a link in this tab, without loading the page again."""
        self.address = link
        return self.send({"type": "link", "text": link})

    def _answer(self, events):
        # A slice of work is timed, and would make a test depend on the machine's speed.
        with patch.object(conversation, "SLICE_SECONDS", 0):
            reply = json.loads(json.dumps(self._conversation.answer(events)))
        self._keep(reply)
        return reply

    def _ask(self, events):
        reply = latest = self._answer(events)
        # The page reports at once what its own write did to the history, or what an Undo brought back.
        while news := self.run("news"):
            latest = self._answer(news)
        while self._work and latest["busy"]:
            self._keep(latest := self._conversation.answer([{"type": "wake"}]))
        for tab in self.browser.tabs:
            if not (tab.asleep or tab.slow):
                tab.catch_up()
        self.reply = reply
        if reply.get("backup"):
            reply["download"] = self.run("backupFile")

    def _keep(self, reply):
        self.html = reply.get("html") or self.html
        if "address" in reply and self.address is not None:
            self.address = reply["address"] or None
        if requests := {key: reply[key] for key in ("store", "steps", "edited", "undo") if reply.get(key)}:
            self.run("write", {"store": {}} | requests)

    def catch_up(self):
        """Hear what other tabs have stored, and say whether it changed this panel's contents."""
        self.asleep = False
        if news := self.run("news"):
            self._ask(news)
        return any(each["type"] == "stored" for each in news)

    @property
    def warns_of_unsaved_work(self):
        return self.run("hasUnsavedWork")

    def send(self, event, **pressed):
        """One event of the reader's. It is dropped if the panel had fallen behind."""
        if self.slow:
            self._unanswered.append({"event": event, **pressed})
            self.run("journal", self._unanswered)
        elif not self.catch_up() or event["type"] == "link":
            self._ask([event])
        return self

    def wake(self):
        return self.send({"type": "wake"})

    def do(self, *call):
        return self.send({"type": "do", "call": list(call)})

    def buttons(self):
        """The words, aria-label and attributes of each button that can be pressed."""
        found = ((text_of(words), attributes(opening)) for opening, words in _BUTTON.findall(self.html))
        return [
            (words, each.get("aria-label"), each)
            for words, each in found
            if "data-do" in each and "name" not in each
            if "disabled" not in each and each.get("aria-disabled") != "true"
        ]

    def call_of(self, element):
        recalled = [self.browser.storage.get(element["data-recall"])] if "data-recall" in element else []
        return [*json.loads(element["data-do"]), *recalled]

    def press(self, label, nth=0):
        matches = [each for *labels, each in self.buttons() if label in labels]
        assert matches, f"No button {label!r} among {[words for words, *_ in self.buttons()]}"
        return self.send({"type": "do", "call": self.call_of(matches[nth])}, pressed=matches[nth]["data-do"])

    def undo(self):
        """Press the Undo, or the Redo, that the kit is offering."""
        (call,) = re.findall(r'class="w-undo">.*?data-do="([^"]*)"', self.html)
        return self.do(*json.loads(html.unescape(call)))

    def fields(self):
        """The attributes of each input that speaks to Python by itself."""
        found = map(attributes, _FIELD.findall(self.html))
        return [each for each in found if "name" in each and ("data-set" in each or "data-do" in each)]

    def enter(self, name, value, nth=0):
        """Change the input of that name, be it one of the panel's controls or a bound one."""
        field = [each for each in self.fields() if each["name"] == name][nth]
        value = value if isinstance(value, bool) else str(value)
        if "data-set" in field:
            return self.send({"type": "set", "name": name, "value": value})
        return self.do(*self.call_of(field), value)

    def uploads(self):
        return {html.unescape(label): attributes(chooser) for label, chooser in _UPLOAD.findall(self.html)}

    def upload(self, label, name, contents):
        chooser, data = self.uploads()[label], contents.encode() if isinstance(contents, str) else contents
        file = {"name": name, "size": len(data), "data": base64.b64encode(data).decode()}
        return self.send(
            {"type": "file", "call": self.call_of(chooser), "raw": "data-raw" in chooser, **file}
        )

    def link(self):
        return self.do("kit-link").reply["link"]

    @property
    def text(self):
        return text_of(self.html)

    @property
    def error(self):
        found = re.search(r'class="w-error"><span role="alert">(.*?)</span>', self.html, re.DOTALL)
        return text_of(found[1]) if found else ""

    @property
    def downloaded(self):
        """The text of the file that the last press gave."""
        return self.reply["download"]["text"]
