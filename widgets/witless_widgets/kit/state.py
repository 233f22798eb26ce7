"""The side of a panel that the kit drives: its rules, its seed, and its contents as text."""

import copy
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from witless import Rules, WitlessError
from witless.errors import check_range
from witless.files import FORMAT, parse_json
from witless_widgets.kit.actions import is_action
from witless_widgets.kit.book import book_rules
from witless_widgets.kit.html import Child
from witless_widgets.kit.inputs import Inputs
from witless_widgets.kit.jobs import Work

MAX_SEED = 10**15


class PanelState(Inputs, Work):
    """All that a `Conversation` needs of a panel. Widgets are written against its subclass, `Panel`."""

    title: str = ""
    # With a key, the browser keeps `saved()` between visits. Without one, each tab keeps its own place.
    storage_key: str | None = None
    # Stored texts that several widgets use. They are read and written as `self.shared[key]`.
    shared_keys: ClassVar[Sequence[str]] = ()
    can_link: ClassVar[bool] = True
    # Whether it offers every earlier version of the house rules, whichever widget replaced them.
    edits_rules: ClassVar[bool] = False
    # Whether its first view is a handout, which the paper rulebook prints without its controls.
    on_paper: ClassVar[bool] = False
    # Whether `rules` are a link's, which are only borrowed.
    from_link = False

    def __init__(
        self,
        *,
        show: Iterable[str] | None = None,
        more: bool = True,
        title: str | None = None,
        rules: Rules | None = None,
        seed: int = 1,
        **scenario: Any,
    ) -> None:
        self.book_rules = self.rules = rules or book_rules()
        self.follows_reader = rules is None
        self.title = self.title if title is None else title
        self.seed = check_range("The seed", seed, 0, MAX_SEED)
        self.outbox: dict[str, Any] = {}
        self.job = None
        if self.shared_keys:
            self.shared: dict[str, str | None] = {}
        self._reader_rules: Rules | None = None
        super().__init__(scenario, show, more)
        self.changed(None)

    @property
    def reader_rules(self) -> Rules:
        """The reader's own rules, even while the panel shows a link's or keeps to its own."""
        return self._reader_rules or self.rules

    @reader_rules.setter
    def reader_rules(self, rules: Rules) -> None:
        self._reader_rules = rules

    def body(self) -> Child:
        raise NotImplementedError

    def summary(self) -> str:
        """The result in a sentence, which a screen reader speaks when it changes."""
        return ""

    def do(self, name: str, *arguments: Any) -> None:
        """Call an action, as a press would."""
        if not is_action(type(self), name):
            raise WitlessError(f"This widget has no action {name!r}.")
        getattr(self, name)(*arguments)

    def use(self, rules: Rules) -> None:
        """Show `rules` in this panel alone."""
        if rules != self.rules:
            self.rules = rules
            self.assign({})
            self.changed(None)

    def link_state(self) -> Any:
        """Whatever a link or a reload must carry, as JSON, besides the values, seed and rules."""
        return None

    def restore_link(self, state: Any) -> None:
        """Open what `link_state` returned, or raise `WitlessError`."""

    def saved(self) -> str | None:
        """What the browser keeps under `storage_key`: by default the values, seed and `link_state`."""
        return snapshot(self)

    def restore(self, text: str) -> None:
        """Become all that `saved` described, or raise `WitlessError` and change nothing."""
        restore_snapshot(self, text)


def contents(panel: PanelState) -> dict[str, Any]:
    return {"values": panel.values, "seed": panel.seed, "state": panel.link_state()}


def open_contents(
    panel: PanelState, data: Mapping[str, Any], rules: Rules, owner: str, *, strict: bool
) -> None:
    """Open what `contents` gave. Unless `strict`, a value that is no longer on offer takes its default."""
    # A copy goes first, so that contents which fail half way change nothing.
    for each in copy.copy(panel), panel:
        each.rules = rules
        each.seed = check_range(f"{owner}'s seed", data.get("seed"), 0, MAX_SEED)
        each.assign({})
        if data.get("state") is not None:
            each.restore_link(data["state"])
        each.values = each.values | data["values"]
        each.assign(data["values"] if strict else {})
        each.changed(None)


def snapshot(panel: PanelState) -> str:
    # A menu accepts its options as text, so those that JSON cannot hold are written that way.
    return json.dumps({"format": FORMAT, **contents(panel)}, default=str)


def restore_snapshot(panel: PanelState, text: str) -> None:
    name = "The work kept in this browser"
    # The browser's storage has a limit of its own.
    data = parse_json(text, name, limit=len(text))
    if not isinstance(data.get("values"), dict):
        raise WitlessError(f"{name} is damaged.")
    open_contents(panel, data, panel.rules, name, strict=False)


def house_base(panel: PanelState) -> Rules:
    """The rules that the reader's house rules are laid over. A panel given its own may not hold them."""
    return panel.book_rules if panel.follows_reader else book_rules()


def key_for(name: str, arguments: Mapping[str, Any]) -> str:
    """A storage key for one of a chapter's examples, so that two with different arguments keep apart."""
    scenario = {key: value for key, value in arguments.items() if key not in ("show", "more", "title")}
    text = json.dumps(scenario, sort_keys=True, default=lambda value: type(value).__name__)
    return f"{name}#{zlib.crc32(text.encode()):x}" if scenario else name
