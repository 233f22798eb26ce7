"""Keeps what a panel shows in step with what the reader has stored, and loses none of it."""

import json
import zlib
from contextlib import suppress

from witless import Rules, WitlessError
from witless.rules import Merge, differences, rules_toml
from witless.words import count
from witless_widgets.kit import links
from witless_widgets.kit.book import rules_over
from witless_widgets.kit.state import (
    PanelState,
    contents,
    house_base,
    open_contents,
    restore_snapshot,
    snapshot,
)
from witless_widgets.kit.storage import EARLIER, EVERYTHING, RULES, TAB, UNREADABLE, Storage, Version

UNDONE = "Undone: "
_LINK_TAKEN = "The link's version has taken the place of yours."


class Keeper:
    """A panel holds two things of the reader's: its contents, under `key`, and the house rules.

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
        # An addition to the house rules that waits for the reader's answer.
        self.conflict: Merge | None = None
        self._opening = self._held = self._text()
        # It tells panels of one class apart, and changes when the chapter's example does.
        self.name = f"{type(panel).__name__}-{zlib.crc32(f'{panel.title}{self._opening}'.encode()):x}"
        self._address: tuple[str, bool] | None = None
        panel.reader_rules = panel.rules if panel.follows_reader else house_base(panel)

    def _text(self) -> str | None:
        if self.key == TAB:
            return snapshot(self.panel)
        return self.panel.saved() if self.key else None

    def _show(self, text: str | None) -> None:
        """Open the reader's own contents; with none, the chapter's example."""
        text = self._opening if text is None else text
        if text is not None and text != self._held:
            if self.key == TAB:
                restore_snapshot(self.panel, text)
            else:
                self.panel.restore(text)
        self.borrowed, self._held = False, self._text()

    def _use(self, rules: Rules) -> None:
        # New rules may withdraw a choice. That is not the reader's doing, so it is not stored.
        if rules == self.panel.rules:
            return
        self.panel.use(rules)
        self._held = self._text()
        # They may also bring back a choice that is still stored.
        if not self.borrowed and (own := self.storage.texts.get(self.panel.storage_key or "")):
            with suppress(WitlessError):
                self._show(own)

    def _shares(self, key: str) -> bool:
        return key in self.panel.shared_keys or EVERYTHING in self.panel.shared_keys

    # News from the browser.

    def heard(self, key: str, text: str | None, *, greeting: bool) -> None:
        """A key holds `text`: it did when the page opened, or another widget or tab has changed it."""
        self.storage.heard(key, text)
        if key.endswith(EARLIER) or (key == self.key and self.borrowed):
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
            self._held = self._text()
        if key == RULES:
            self.conflict = None
            panel.reader_rules = house_base(panel)
            try:
                panel.reader_rules = rules_over(panel.reader_rules, text or "", "Your house rules")
            finally:
                if panel.follows_reader and not panel.from_link:
                    self._use(panel.reader_rules)
        elif key == self.key:
            self._show(text)

    # What the panel has done.

    def store(self, *, by_reader: bool) -> str:
        """Store whatever has changed, and return the sentence of a change that can be undone."""
        panel, stored = self.panel, self.storage.texts
        said = panel.outbox.pop("undoable", "")
        shared = panel.shared if panel.shared_keys else {}
        changes = {key: text for key, text in shared.items() if text != stored.get(key)}
        said = self._take_rules(changes, said)
        before = {key: stored.get(key) for key in changes}
        # A tab's place is only worth writing down when the reader moves it.
        if self.key and (by_reader or self.key != TAB) and (text := self._text()) != self._held:
            if by_reader or not self.borrowed:
                changes[self.key], before[self.key] = text, self._held
                if self.hides_own_work:
                    said, before[self.key] = f"{said} {_LINK_TAKEN}".strip(), stored[self.key]
                self.borrowed = False
            self._held = text
        if said and changes:
            self.storage.remember(before, said, self.name)
        for key, text in changes.items():
            if by_reader and not said:
                self.storage.stop_offering(key)
            self.storage.write(key, text)
        return str(said) if changes else ""

    def _take_rules(self, changes: dict[str, str | None], said: str) -> str:
        panel, base = self.panel, house_base(self.panel)
        rules: Rules | None = panel.outbox.pop("adopt", None)
        merged: Merge | None = panel.outbox.pop("amend", None)
        if merged and merged.conflicts:
            self.conflict = merged
            return ""
        if merged:
            rules = merged.rules
        if rules is None:
            return said
        if not merged and panel.reader_rules not in (base, rules):
            mine = count(len(differences(base, panel.reader_rules)), "house rule")
            said = said or f"{'Removed' if rules == base else 'Replaced'} your {mine}."
        if rules != panel.reader_rules:
            changes[RULES] = None if rules == base else rules_toml(rules, base)
        panel.reader_rules, panel.from_link, self.conflict = rules, False, None
        # Someone who takes rules from a link has done with it, unless their own work lies behind it.
        if not self.hides_own_work:
            self.keep_link()
        return said

    def settle_conflict(self, choice: str) -> None:
        merged, self.conflict = self.conflict, None
        if merged and choice in ("new", "mine"):
            rules = merged.rules if choice == "new" else merged.keeping_mine
            self.panel.outbox["amend"] = Merge(rules, ())
            if choice == "new":
                self.panel.outbox["undoable"] = f"Replaced {count(len(merged.conflicts), 'house rule')}."
            if self.panel.follows_reader:
                self.panel.use(rules)

    def reset_rules(self) -> None:
        self.panel.outbox["adopt"] = self.panel.book_rules
        self._use(self.panel.book_rules)

    def start_over(self) -> None:
        before = self._held
        self._show(None)
        self.resumed = False
        if self.key and before != self._held:
            self.storage.remember({self.key: before}, "Went back to the book's example.", self.name)
            self.storage.write(self.key, None)

    # Undo.

    def versions(self) -> list[Version]:
        """The steps that this panel can undo, latest first."""
        steps = {
            version.number: version
            for key, versions in self.storage.earlier.items()
            for version in versions
            if key != RULES or version.by == self.name or self.panel.edits_rules or self._shares(key)
        }
        return [steps[number] for number in sorted(steps, reverse=True)]

    def on_offer(self) -> Version | None:
        """The step that has just been taken here."""
        return next((each for each in self.versions() if each.offered and each.by == self.name), None)

    def dismiss_offer(self) -> None:
        while version := self.on_offer():
            for key in self.storage.step(version.number):
                self.storage.stop_offering(key)

    def undo(self, number: int) -> str:
        """Swap a step's earlier texts with the present ones, so that undoing can be undone too."""
        step = self.storage.step(number)
        if not step:
            raise WitlessError("That earlier version is no longer kept.")
        present = {key: self.storage.texts.get(key) for key in step}
        if RULES in step:
            rules_over(house_base(self.panel), step[RULES].text or "", "Your earlier house rules")
            self.panel.from_link = False
        # The contents may need the rules.
        for key in sorted(step, key=lambda key: key != RULES):
            self._follow(key, step[key].text)
        said = next(iter(step.values())).said
        said = said.removeprefix(UNDONE) if said.startswith(UNDONE) else UNDONE + said
        self.storage.forget(number)
        self.storage.remember(present, said, self.name)
        for key, version in step.items():
            self.storage.write(key, version.text)
        return said

    # Links.

    def link(self) -> str:
        panel = self.panel
        if not panel.can_link:
            raise WitlessError("This widget has no link.")
        rules = rules_toml(panel.rules, panel.book_rules)
        return links.pack({"widget": type(panel).__name__, **contents(panel), "rules": rules})

    def open_link(self, text: str) -> None:
        panel, link = self.panel, links.unpack(text)
        parts = link.get("widget") == type(panel).__name__, isinstance(link.get("values"), dict)
        if not (all(parts) and isinstance(link.get("rules"), str) and panel.can_link and self.key):
            raise WitlessError(links.DAMAGED)
        rules = rules_over(panel.book_rules, link["rules"], "The link's rules")
        before = self._held
        open_contents(panel, link, rules, "The link", strict=True)
        panel.from_link, self.resumed, self._held = rules != self._home_rules(), False, self._text()
        own = self.storage.texts.get(self.key)
        if own is None and self.key != TAB:
            # Nothing is in its way, and other widgets may be waiting for it.
            if self._held != before:
                self.storage.write(self.key, self._held)
        else:
            self.borrowed = self._held != own
        self._address = self.link(), self.borrowed or panel.from_link

    @property
    def hides_own_work(self) -> bool:
        """Whether a link stands in front of something that the reader made, beyond an example's controls."""
        own = self.storage.texts.get(self.key or "")
        if not self.borrowed or own is None:
            return False
        if self.key == TAB:
            with suppress(ValueError, TypeError, KeyError):
                made, *others = (json.loads(text or "")["state"] for text in (own, self._opening, self._held))
                return bool(made) and made not in others
        return True

    def _home_rules(self) -> Rules:
        return self.panel.reader_rules if self.panel.follows_reader else self.panel.book_rules

    def use_own_rules(self) -> None:
        self.panel.from_link = False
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
        """The link that the page's address must now hold for a reload to show the same, or "" for none."""
        if self._address is None:
            return None
        lent = self.borrowed or self.panel.from_link
        address = "", False
        # What has grown too large for a link must not come back as the older link.
        with suppress(WitlessError):
            address = self.link(), lent
        if address == self._address:
            return None
        self._address = address if lent else None
        return address[0] if lent else ""
