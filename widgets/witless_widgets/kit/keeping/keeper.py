"""Keeps what a panel shows in step with what the reader has stored, and loses none of it."""

import copy
import json
import zlib
from contextlib import suppress
from functools import lru_cache
from typing import Any

from witless import Rules, WitlessError
from witless.limits import MAX_BYTES
from witless.rules import parse_valid_rules, rules_toml
from witless.rules.in_force import rules_over
from witless.words import count
from witless_widgets.kit import links
from witless_widgets.kit.keeping.questions import Question, about_conflicts, about_reset, removal_sentence
from witless_widgets.kit.keeping.storage import EVERYTHING, RULES, TAB, UNDONE, UNREADABLE, Step, Storage
from witless_widgets.kit.state import (
    Effects,
    PanelState,
    contents,
    house_base,
    open_contents,
    restore_snapshot,
    snapshot,
)

_LINK_TAKEN = "The link's version has taken the place of yours."
_WITHDRAWN = "Left out earlier choices that the rules in force do not offer."


def _holds_more(stored: str | None, shown: str | None) -> bool:
    """Return whether a stored snapshot has values that the panel could not open under the rules in force."""

    def exceeds(whole: object, part: object) -> bool:
        if isinstance(whole, dict) and isinstance(part, dict):
            return any(key not in part or exceeds(value, part[key]) for key, value in whole.items())
        return whole != part

    if stored == shown:
        return False
    with suppress(ValueError, TypeError, KeyError):
        whole, part = json.loads(stored or ""), json.loads(shown or "")
        return "state" in whole and exceeds(whole["state"], part["state"])
    return False


@lru_cache(maxsize=4)
def _read_house_rules(base: Rules, text: str) -> tuple[Rules, list[str]]:
    """Return the valid house rules in a stored text, and a message for each of the others."""
    return parse_valid_rules(text, base, "Your house rules")


class Keeper:
    """Stores a panel's contents under `key`, and the house rules, and follows changes to both.

    A link lends both. Its contents are `borrowed` until the reader edits or keeps them, and its rules
    apply while `panel.from_link`.
    """

    def __init__(self, panel: PanelState) -> None:
        self.panel = panel
        self.storage = Storage()
        self.key = panel.storage_key or (TAB if panel.can_link else None)
        self.borrowed = False
        # Whether the panel has opened as the reader left it, and not on the chapter's example.
        self.resumed = False
        # Whether the panel shows the rules of a link to another panel on its page.
        self.lent = False
        self.question: Question | None = None
        # A message for each stored house rule that is not in force, as after the book has renamed it.
        self.left_out: list[str] = []
        # The contents as text: those of the chapter's example, and those last stored or opened.
        self._opening = self._held = self._serialize()
        # It tells panels of one class apart, and changes when the chapter's example does.
        self.name = f"{type(panel).__name__}-{zlib.crc32(f'{panel.title}{self._opening}'.encode()):x}"
        self._address: tuple[str, bool] | None = None
        panel.reader_rules = panel.rules if panel._follows_reader else house_base(panel)

    def _serialize(self) -> str | None:
        if self.key == TAB:
            return snapshot(self.panel)
        return self.panel.saved() if self.key else None

    def _restore(self, panel: PanelState, text: str) -> None:
        if self.key == TAB:
            restore_snapshot(panel, text)
        else:
            panel.restore(text)

    def _show(self, text: str | None) -> None:
        """Open the reader's own contents or, with `None`, the chapter's example."""
        text = self._opening if text is None else text
        if text is not None and text != self._held:
            self._restore(self.panel, text)
        self.borrowed, self._held = False, self._serialize()

    def _use(self, rules: Rules) -> None:
        # New rules may withdraw a choice. That is not the reader's doing, so it is not stored.
        if rules == self.panel.rules:
            return
        self.panel.use(rules)
        self._held = self._serialize()
        # They may also bring back a choice that is still stored.
        if not self.borrowed and (own := self.storage.texts.get(self.panel.storage_key or "")):
            with suppress(WitlessError):
                self._show(own)

    def _shares(self, key: str) -> bool:
        return key in self.panel.shared_keys or EVERYTHING in self.panel.shared_keys

    # News from the browser.

    def receive(self, key: str, text: str | None, *, greeting: bool) -> None:
        """Follow a stored text: one that was there when the page opened, or that has changed since."""
        self.storage.texts[key] = text
        if key == self.key and self.borrowed:
            return
        try:
            self._follow(key, text)
        except Exception:
            if key == TAB:
                return
            # The next change is stored in its place.
            self.storage.write(key + UNREADABLE, text)
            raise
        if greeting and key == self.key:
            self.resumed = self._held != self._opening and (key == TAB or self._held == snapshot(self.panel))

    def _follow(self, key: str, text: str | None) -> None:
        panel = self.panel
        if self._shares(key):
            panel.shared[key] = text
            panel.assign({})
            self._held = self._serialize()
        if key == RULES:
            panel.reader_rules, self.left_out, self.question = house_base(panel), [], None
            try:
                panel.reader_rules, self.left_out = _read_house_rules(panel.reader_rules, text or "")
            finally:
                if panel._follows_reader and not panel.from_link:
                    self._use(panel.reader_rules)
        elif key == self.key:
            self._show(text)

    def lend_rules(self, text: str | None) -> None:
        """Follow the rules of a link to another panel on the page or, with `None`, the reader's again."""
        if self._address:
            return
        rules = None if text is None else rules_over(self.panel.book_rules, text, "The link's rules")
        self.lent = self.panel.from_link = rules is not None
        self._use(rules or self._home_rules())

    # What the panel has done.

    def store(self, effects: Effects, *, by_reader: bool) -> str:
        """Store whatever has changed, and return the sentence of a change that can be undone."""
        panel, stored, said = self.panel, self.storage.texts, effects.undoable
        changes = {key: text for key, text in panel.shared.items() if text != stored.get(key)}
        if effects.conflict:
            self.question = about_conflicts(effects.conflict)
        elif effects.rules:
            if self.left_out:
                said = f"{said} Removed {count(len(self.left_out), 'house rule')} not in force.".strip()
            changes |= self._take_rules(effects.rules, effects.stays_on_link)
        before = {key: stored.get(key) for key in changes}
        # A chapter's example is saved for this tab only after the reader has changed it.
        if self.key and (by_reader or self.key != TAB) and (text := self._serialize()) != self._held:
            self._check_opens(text)
            if by_reader or not self.borrowed:
                changes[self.key], before[self.key] = text, self._held
                if self.hides_own_work:
                    said, before[self.key] = f"{said} {_LINK_TAKEN}".strip(), stored[self.key]
                elif not self.borrowed and _holds_more(stored.get(self.key), self._held):
                    said, before[self.key] = said or _WITHDRAWN, stored[self.key]
                self.borrowed = False
            self._held = text
        if said and changes:
            self.storage.remember(before, said, self.name)
        for key, text in changes.items():
            if by_reader and not said:
                self.storage.stop_offering(key)
            self.storage.write(key, text)
        return said if changes else ""

    def _check_opens(self, text: str | None) -> None:
        """Take back a change that makes the contents larger than a file may be, unless they still open."""
        if text is None or not len(self._held or "") <= MAX_BYTES < len(text):
            return
        try:
            self._restore(copy.copy(self.panel), text)
        except WitlessError as error:
            if self._held is not None:
                self._restore(self.panel, self._held)
            raise WitlessError(f"That was not done, since it could not be opened again. {error}") from None

    def _take_rules(self, rules: Rules, stays_on_link: bool) -> dict[str, str | None]:
        """Make `rules` the reader's house rules, and return the change to storage, if there is any."""
        panel, base = self.panel, house_base(self.panel)
        text = None if rules == base else rules_toml(rules, base)
        changed = rules != panel.reader_rules or self.left_out
        try:
            if problems := _read_house_rules(base, text or "")[1]:
                raise WitlessError(problems[0])
        except WitlessError as error:
            self.use_own_rules()
            raise WitlessError(f"That was not done, since it could not be opened again. {error}") from None
        panel.reader_rules, self.left_out, self.question = rules, [], None
        if not stays_on_link:
            panel.from_link = self.lent = False
            # Someone who takes rules from a link has done with it, unless their own work lies behind it.
            if not self.hides_own_work:
                self.keep_link()
        return {RULES: text} if changed else {}

    def _change_rules(self, rules: Rules, said: str, *, stays_on_link: bool = False) -> None:
        effects = self.panel._effects
        effects.rules, effects.undoable, effects.stays_on_link = rules, said, stays_on_link

    def answer(self, label: str) -> str:
        """Act on the reader's answer to the question, and return what happened. Any other label cancels."""
        if not (self.question and label in self.question.answers):
            self.question = None
            return ""
        answer, panel = self.question.answers[label](), self.panel
        self._change_rules(answer.rules, answer.said, stays_on_link=answer.declines)
        if panel._follows_reader and not (answer.declines and panel.from_link):
            # Declining new rules is no edit of the panel's contents, so those are not stored.
            (self._use if answer.declines else panel.use)(answer.rules)
        return answer.said

    def reset_rules(self) -> None:
        book, mine = self.panel.book_rules, self.panel.reader_rules
        self.question = about_reset(book, mine)
        if not self.question:
            self._change_rules(book, removal_sentence(book, mine))
            self._use(book)

    def drop_left_out(self) -> None:
        """Remove from storage the house rules that are not in force."""
        self._change_rules(self.panel.reader_rules, "", stays_on_link=True)

    def start_over(self) -> None:
        before = self._held
        self._show(None)
        self.resumed = False
        if self.key and before != self._held:
            self.storage.remember({self.key: before}, "Went back to the book's example.", self.name)
            self.storage.write(self.key, None)

    # Undo.

    def steps(self) -> list[Step]:
        """List the steps that this panel can undo, latest first."""
        every = self.panel.edits_rules or self._shares(RULES)
        return [
            step for step in self.storage.steps if every or step.by == self.name or {*step.keys} - {RULES}
        ]

    def on_offer(self) -> Step | None:
        """Return the step that has just been taken in this panel, if its Undo button is still offered."""
        return next((step for step in self.storage.steps if step.offered and step.by == self.name), None)

    def dismiss_offer(self) -> None:
        for step in self.storage.steps:
            for key in step.keys if step.by == self.name else ():
                self.storage.stop_offering(key)

    def undo(self, number: int) -> str:
        """Have the page undo a step, and return the sentence that says so."""
        step = next((each for each in self.storage.steps if each.number == number), None)
        if step is None:
            raise WitlessError("That earlier version is no longer kept.")
        # What comes back is the reader's own, so no link may stand in front of it.
        if RULES in step.keys:
            self.use_own_rules()
        if self.borrowed and self.key and self.key in step.keys:
            self._show(self.storage.texts.get(self.key))
        self.storage.undo(step, self.name)
        return step.said.removeprefix(UNDONE) if step.said.startswith(UNDONE) else UNDONE + step.said

    # Links.

    def link(self) -> str:
        """Return the link to send to a friend."""
        if not self.panel.can_link:
            raise WitlessError("This widget has no link.")
        return self._pack(*self.panel._to_send())

    def _whole_link(self) -> str:
        return self._pack(contents(self.panel), self.panel.rules)

    def _pack(self, held: dict[str, Any], rules: Rules) -> str:
        text = rules_toml(rules, self.panel.book_rules)
        return links.pack({"widget": type(self.panel).__name__, **held, "rules": text})

    def open_link(self, text: str) -> None:
        panel, link = self.panel, links.unpack(text)
        parts = link.get("widget") == type(panel).__name__, isinstance(link.get("values"), dict)
        if not (all(parts) and isinstance(link.get("rules"), str) and panel.can_link and self.key):
            raise WitlessError(links.DAMAGED)
        rules = rules_over(panel._link_base(link.get("state")), link["rules"], "The link's rules")
        before = self._held
        open_contents(panel, link, rules, "The link", strict=True)
        panel.from_link, self.resumed, self._held = rules != self._home_rules(), False, self._serialize()
        own = self.storage.texts.get(self.key)
        if own is None and self.key != TAB:
            # Nothing is in its way, and other widgets may be waiting for it.
            if self._held != before:
                self.storage.write(self.key, self._held)
        else:
            self.borrowed = self._held != own
        self.lent = False
        self._address = self._whole_link(), self.borrowed or panel.from_link

    @property
    def hides_own_work(self) -> bool:
        """Whether a link hides something that the reader made, beyond an example's controls."""
        own = self.storage.texts.get(self.key or "")
        if not self.borrowed or own is None:
            return False
        if self.key == TAB:
            with suppress(ValueError, TypeError, KeyError):
                made, *others = (json.loads(text or "")["state"] for text in (own, self._opening, self._held))
                return bool(made) and made not in others
        return True

    def _home_rules(self) -> Rules:
        return self.panel.reader_rules if self.panel._follows_reader else self.panel.book_rules

    def use_own_rules(self) -> None:
        self.panel.from_link = self.lent = False
        self._use(self._home_rules())

    def leave_link(self) -> None:
        if self._address:
            self.use_own_rules()
        if self.borrowed and self.key:
            self._show(self.storage.texts.get(self.key))

    def keep_link(self) -> None:
        if self.borrowed and self.key:
            if self.hides_own_work:
                self.storage.remember({self.key: self.storage.texts[self.key]}, _LINK_TAKEN, self.name)
            self.borrowed = False
            self.storage.write(self.key, self._held)

    def new_address(self) -> str | None:
        """Return the link that the page's address must hold for a reload to show the same.

        It is "" when the address must lose its link, and `None` when the address is right as it is.
        """
        if self._address is None:
            return None
        lent = self.borrowed or self.panel.from_link
        address = "", False
        # What has grown too large for a link must not come back as the older link.
        with suppress(WitlessError):
            address = self._whole_link(), lent
        if address == self._address:
            return None
        self._address = address if lent else None
        return address[0] if lent else ""
