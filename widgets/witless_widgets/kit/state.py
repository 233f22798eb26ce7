"""The side of a panel that the kit drives: its rules, its seed, and its contents serialized as text."""

import copy
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from witless import Rules, WitlessError
from witless.errors import check_range
from witless.files import FORMAT, parse_json
from witless.rules import Merge
from witless.rules.in_force import book_rules
from witless_widgets.kit.actions import is_action
from witless_widgets.kit.html import Child
from witless_widgets.kit.inputs import Inputs
from witless_widgets.kit.jobs import Work

MAX_SEED = 10**15


class Download(NamedTuple):
    name: str
    text: str


@dataclass
class Effects:
    """What an action has asked the kit to do once it returns."""

    download: Download | None = None
    backup: bool = False
    # The sentence to show beside Undo.
    undoable: str = ""
    # The reader's new house rules. Taking them closes a friend's link, unless it `stays_on_link`.
    rules: Rules | None = None
    stays_on_link: bool = False
    # New house rules that need the reader's consent first.
    conflict: Merge | None = None


class PanelState(Inputs, Work):
    """Holds all that a `Conversation` needs of a panel. Widgets subclass `Panel`, which builds on it."""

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
        self._follows_reader = rules is None
        self.title = self.title if title is None else title
        self.seed = check_range("The seed", seed, 0, MAX_SEED)
        self._effects = Effects()
        self.job = None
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
        """Return the result in a sentence. A screen reader speaks it when it changes."""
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
        """Return whatever a link or a reload must carry, as JSON, besides the values, seed and rules."""
        return None

    def restore_link(self, state: Any) -> None:
        """Open what `link_state` returned, or raise `WitlessError`."""

    def _link_base(self, state: Any) -> Rules:
        """Return the rules that a link's own are laid over, given what `link_state` put in it."""
        return self.book_rules

    def _to_send(self) -> tuple[dict[str, Any], Rules]:
        """Return the contents and the rules for a link to a friend: by default, all that the panel holds."""
        return contents(self), self.rules

    def saved(self) -> str | None:
        """Return the text to store under `storage_key`: by default the values, seed and `link_state`."""
        return snapshot(self)

    def restore(self, text: str) -> None:
        """Set all of the state from what `saved` returned, or raise `WitlessError` and change nothing."""
        restore_snapshot(self, text)


def contents(panel: PanelState) -> dict[str, Any]:
    """Return what a link or a snapshot holds of a panel."""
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
        values = _with_new_names(each, data["values"]) if rules.renamed else data["values"]
        each.values |= values
        each.assign(values if strict else {})
        each.changed(None)


def _with_new_names(panel: PanelState, values: Mapping[str, Any]) -> dict[str, Any]:
    """Return stored values in which each menu's choice follows a rule or an entry that has been renamed."""
    from witless.rules.renaming import new_ids

    renamed = {panel.rules.new_key(name): value for name, value in values.items()}
    for control in panel.controls():
        value, options = renamed.get(control.name), getattr(control, "options", ())
        if isinstance(value, str) and value not in options:
            offered = (each for each in new_ids(value, panel.rules.renamed) if each in options)
            renamed[control.name] = next(offered, value)
    return renamed


def snapshot(panel: PanelState) -> str:
    """Serialize a panel's contents as JSON."""
    # A menu accepts its options as text, so those that JSON cannot hold are written that way.
    return json.dumps({"format": FORMAT, **contents(panel)}, default=str, ensure_ascii=False)


def restore_snapshot(panel: PanelState, text: str) -> None:
    name = "The work kept in this browser"
    # The browser's storage has a limit of its own.
    data = parse_json(text, name, limit=len(text))
    if not isinstance(data.get("values"), dict):
        raise WitlessError(f"{name} is damaged.")
    open_contents(panel, data, panel.rules, name, strict=False)


def house_base(panel: PanelState) -> Rules:
    """Return the rules that the reader's house rules change: the book's, even for a panel given others."""
    return panel.book_rules if panel._follows_reader else book_rules()


def key_for(name: str, arguments: Mapping[str, Any]) -> str:
    """Return a storage key for a chapter's example. Examples with different arguments get different keys."""
    scenario = {key: value for key, value in arguments.items() if key not in ("show", "more", "title")}
    text = json.dumps(scenario, sort_keys=True, default=lambda value: type(value).__name__)
    return f"{name}#{zlib.crc32(text.encode()):x}" if scenario else name
