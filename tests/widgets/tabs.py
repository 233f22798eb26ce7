"""Panels in pretend tabs over one storage, as kit/js/panel.js and kept.js drive them."""

import base64
import html
import json
import re
from unittest.mock import patch

from tests.widgets.helpers import text_of
from witless_widgets.kit import conversation

_BUTTON = re.compile(r"<button\b([^>]*)>(.*?)</button>", re.DOTALL)
_UPLOAD = re.compile(r"<label[^>]*>([^<]*)<input([^>]*type=\"file\"[^>]*)>")
_FIELD = re.compile(r"<(?:input|select|textarea|button)\b([^>]*)>")


def attributes(markup):
    return {name: html.unescape(value) for name, value in re.findall(r'([\w-]+)(?:="([^"]*)")?', markup)}


class Browser:
    """`storage` is its localStorage, without the book's prefix."""

    def __init__(self, storage=None):
        self.storage = dict(storage or {})
        self.tabs = []

    def open(self, make, *, link=None, work=True):
        """A new tab that holds the panel `make()`. Without `work`, its long jobs are left unfinished."""
        tab = Tab(self, make, link, work)
        self.tabs.append(tab)
        tab.reload()
        return tab


class Tab:
    """`address` is the link in its address bar. While `asleep`, it hears nothing, as in the Back cache."""

    def __init__(self, browser, make, link, work):
        self.browser, self.address, self.asleep = browser, link, False
        self.session = {}
        self._make, self._work = make, work

    def reload(self):
        self.panel = self._make()
        self._conversation, self._told, self.asleep = conversation.Conversation(self.panel), {}, False
        link = [] if self.address is None else [{"type": "link", "text": self.address}]
        self._ask([{"type": "hello"}, *self._news(), *link])
        return self

    def close(self):
        self.browser.tabs.remove(self)

    def follow(self, link):
        """Open a link in this tab, without loading the page again."""
        self.address = link
        return self.send({"type": "link", "text": link})

    def _place(self, key):
        return self.session if key.partition(".")[0] == "tab" else self.browser.storage

    def _news(self):
        shared, own = list(self.panel.shared_keys), self.panel.storage_key or "tab"
        keys = ["rules", *(key for key in shared if key != "*"), own]
        keys += [f"{key}.earlier" for key in keys]
        keys += [*self.browser.storage, *self._told] if "*" in shared else []
        news = {key: text for key in keys if (text := self._place(key).get(key)) != self._told.get(key)}
        self._told |= news
        return [
            {"type": "rules" if key == "rules" else "stored", "key": key, "text": text}
            for key, text in news.items()
        ]

    def _ask(self, events):
        # A slice of work is timed, and would make a test depend on the machine's speed.
        with patch.object(conversation, "SLICE_SECONDS", 0):
            reply = self.reply = json.loads(json.dumps(self._conversation.answer(events)))
        self._keep(reply)
        while self._work and reply["busy"]:
            reply = self._conversation.answer([{"type": "wake"}])
            self._keep(reply)
        for tab in self.browser.tabs:
            if not tab.asleep:
                tab.catch_up()

    def _keep(self, reply):
        self.html = reply.get("html") or self.html
        if "address" in reply and self.address is not None:
            self.address = reply["address"] or None
        for key, text in reply["store"].items():
            self._told[key] = text
            if text is None:
                self._place(key).pop(key, None)
            else:
                self._place(key)[key] = text

    def catch_up(self):
        """Hear what other tabs have stored, and say whether it changed this panel's contents."""
        self.asleep = False
        if news := self._news():
            self._ask(news)
        return any(each["type"] == "stored" and not each["key"].endswith(".earlier") for each in news)

    def send(self, event):
        """One event of the reader's. It is dropped if the panel had fallen behind."""
        if not self.catch_up() or event["type"] == "link":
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
        return self.do(*self.call_of(matches[nth]))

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
