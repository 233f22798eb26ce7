"""`Panel`, the base of every widget: controls in, markup out."""

from __future__ import annotations

import contextlib
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from witless import Rules, WitlessError
from witless.errors import check_range, unknown
from witless.rules import rules_toml
from witless_widgets.kit.book import book_rules
from witless_widgets.kit.controls import Control
from witless_widgets.kit.html import Child, Html, tag
from witless_widgets.kit.jobs import Job
from witless_widgets.kit.parts import fold

Method = TypeVar("Method", bound=Callable[..., None])

MAX_SEED = 10**15


def action(method: Method) -> Method:
    """Let the page call this method. No other method can be reached from there."""
    method.is_action = True  # type: ignore[attr-defined]
    return method


class Panel:
    """A widget. Its arguments are its opening scenario, one for each control.

    `show` names the controls in the first view; the rest fold away, or are left out with `more=False`.
    With `rules`, it keeps to those, whatever house rules the reader has.
    """

    title: str = ""
    first: ClassVar[Sequence[str] | None] = None
    more_label: ClassVar[str] = "More options"
    storage_key: str | None = None
    can_link: ClassVar[bool] = True
    # Whether the paper rulebook needs its first view, and not merely as an example.
    on_paper: ClassVar[bool] = False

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
        self.values: dict[str, Any] = {}
        self.job: Job | None = None
        self.outbox: dict[str, Any] = {}
        self.assign(scenario)
        self.shown = self.first if show is None else [show] if isinstance(show, str) else list(show)
        self._more = more
        for name in () if show is None else self.shown or ():
            self._control(name)
        self.changed(None)

    # What a widget defines.

    def controls(self) -> Sequence[Control]:
        """The controls. They may depend on the rules, and on `self.values.get(name)`."""
        return ()

    def view(self) -> Child:
        """The results for `self.values`. It is called after every event, so it must be quick."""
        raise NotImplementedError

    def body(self) -> Child:
        return self.first_controls(), self.view(), self.more_controls()

    def changed(self, name: str | None) -> None:
        """A control changed; or, with `None`, everything may have: on opening, new rules, or a link."""

    def summary(self) -> str:
        """The result in a sentence, which a screen reader speaks when it changes."""
        return ""

    def wake_after(self) -> int | None:
        """The milliseconds until `wake` should be called, while something is playing."""
        return None

    def wake(self) -> None:
        """The time asked for by `wake_after` has passed."""

    def saved(self) -> str | None:
        """What the browser keeps under `storage_key`, for `restore` on the next visit."""
        return None

    def restore(self, text: str) -> None:
        """Open what `saved` returned, or raise `WitlessError` and change nothing."""

    def link_state(self) -> Any:
        """Whatever a link must carry, as JSON, besides the values, seed and rules."""
        return None

    def restore_link(self, state: Any) -> None:
        """Open what `link_state` returned, or raise `WitlessError`."""

    # What a widget uses.

    def rng(self) -> random.Random:
        """A new generator on the current seed, so that a view drawn twice shows the same roll."""
        return random.Random(self.seed)

    def reseed(self) -> None:
        self.seed = random.SystemRandom().randrange(10**9)

    def start(self, steps: Iterator[float | None], label: str, *, can_cancel: bool = True) -> None:
        """Begin long work, in place of any under way."""
        self.job = Job(steps, label, can_cancel)

    @action
    def cancel(self) -> None:
        self.job = None

    def progress(self) -> Html | None:
        return self.job.draw() if self.job else None

    def download(self, name: str, text: str) -> None:
        self.outbox["download"] = {"name": name, "text": text}

    def adopt(self, rules: Rules) -> None:
        """Make `rules` the reader's house rules, for every widget in the book, in place of any they had."""
        self.outbox["adopt"] = rules
        self.use(rules)

    def amend(self, rules: Rules) -> None:
        """Add to the reader's house rules what `rules` change in this widget's, which may be a link's."""
        self.outbox["amend"] = rules_toml(rules, self.rules)
        self.use(rules)

    def control(self, *names: str) -> Html:
        """The named controls, drawn together."""
        known = {control.name: control for control in self.controls()}
        return tag("div", (known[name].draw(self.values[name]) for name in names), class_="w-controls")

    def first_controls(self) -> Html | None:
        names = [name for name in (self.values if self.shown is None else self.shown) if name in self.values]
        return self.control(*names) if names else None

    def more_controls(self) -> Html | None:
        rest = [name for name in self.values if self.shown is not None and name not in self.shown]
        return fold(self.more_label, self.control(*rest), key="more") if rest and self._more else None

    # Driving a widget: the page does it through `Conversation`, a program or a test directly.

    def set(self, **values: Any) -> None:
        self.assign(values)
        for name in values:
            self.changed(name)

    def do(self, name: str, *arguments: Any) -> None:
        method = getattr(self, name, None)
        if not any(hasattr(vars(base).get(name), "is_action") for base in type(self).__mro__) or not method:
            raise WitlessError(f"This widget has no action {name!r}.")
        method(*arguments)

    def use(self, rules: Rules) -> None:
        if rules != self.rules:
            self.rules = rules
            self.assign({})
            self.changed(None)

    def work(self, seconds: float = math.inf) -> None:
        """Advance the job under way: to its end, unless `seconds` run out."""
        while job := self.job:
            unfinished = False
            try:
                unfinished = job.advance(seconds)
            finally:
                if not unfinished and self.job is job:
                    self.job = None
            if unfinished:
                return

    def assign(self, values: dict[str, Any]) -> None:
        """Take all of `values` or none. A value that its control no longer offers returns to the default."""
        before = self.values
        self.values = dict(before)
        try:
            self._settle(values)
            for name, value in values.items():
                self.values[name] = self._control(name).accept(value)
        except WitlessError:
            self.values = before
            raise

    def _settle(self, values: dict[str, Any]) -> None:
        # One control may decide what the next offers, so they are read again until nothing moves.
        wanted = self.values | values
        for _ in range(len(wanted) + 2):
            settled = {}
            for control in self.controls():
                settled[control.name] = control.default
                if control.name in wanted:
                    with contextlib.suppress(WitlessError):
                        settled[control.name] = control.accept(wanted[control.name])
            settled, self.values = self.values, settled
            if settled == self.values:
                return

    def _control(self, name: str) -> Control:
        known = {control.name: control for control in self.controls()}
        if name not in known:
            raise unknown(f"{type(self).__name__} control", name, known)
        return known[name]

    @cached_property
    def widget(self) -> Any:
        """This panel as an ipywidget, to go inside a box or a tab."""
        from witless_widgets.kit.conversation import Conversation
        from witless_widgets.kit.surface import Surface

        conversation = Conversation(self)
        return Surface(conversation.opening(), conversation.answer)

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self.widget._repr_mimebundle_()
