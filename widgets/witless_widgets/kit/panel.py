"""`Panel`, the base of every widget: controls in, markup out. docs/reference/widgets.md is its manual."""

import random
from functools import cached_property
from typing import Any

from witless import Rules
from witless.rules import merge
from witless_widgets.kit.conversation import Conversation
from witless_widgets.kit.html import Child
from witless_widgets.kit.keeping.questions import removal_sentence
from witless_widgets.kit.state import Download, PanelState, house_base


class Panel(PanelState):
    """A widget. Its arguments are its opening scenario, one for each control.

    `show` names the controls in the first view; the rest fold away, or are left out with `more=False`.
    With `rules`, it keeps to those, whatever house rules the reader has.
    """

    def view(self) -> Child:
        """Draw the results for `self.values`. It is called after every event, so it must be quick."""
        raise NotImplementedError

    def body(self) -> Child:
        """Draw the controls and the view. Override it for another layout."""
        return self.first_controls(), self.view(), self.more_controls()

    def rng(self) -> random.Random:
        """Return a new generator on the current seed, so that a view drawn twice shows the same roll."""
        return random.Random(self.seed)

    def reseed(self) -> None:
        """Choose a new random seed, so that `rng` rolls other dice."""
        self.seed = random.SystemRandom().randrange(10**9)

    def download(self, name: str, text: str) -> None:
        """Give the reader a file."""
        self._effects.download = Download(name, text)

    def undoable(self, sentence: str) -> None:
        """Say what this action replaced or deleted, and offer Undo."""
        self._effects.undoable = sentence

    def adopt(self, rules: Rules) -> None:
        """Make `rules` the reader's house rules, in place of any they had. It can be undone."""
        book = house_base(self)
        if self.reader_rules not in (book, rules) and not self._effects.undoable:
            verb = "Removed" if rules == book else "Replaced"
            self._effects.undoable = removal_sentence(book, self.reader_rules, verb)
        self._effects.rules = rules
        self.use(rules)

    def amend(self, rules: Rules, *, over: Rules | None = None) -> None:
        """Add to the reader's house rules what `rules` change in this panel's, or in `over`.

        The reader is asked first if that would change a house rule of theirs, unless they were editing it:
        that is, unless the panel shows their own rules and there is no `over`.
        """
        base, mine = over or self.rules, self.reader_rules
        merged = merge(house_base(self), mine, rules, base)
        if merged.conflicts and (over is not None or mine != base):
            self._effects.conflict = merged
        else:
            self._effects.rules = merged.rules
            self.use(merged.rules if self._follows_reader else rules)

    @cached_property
    def widget(self) -> Any:
        """This panel as an ipywidget, to go inside a box or a tab."""
        # Most pages of the site never need ipywidgets, which is slow to load there.
        from witless_widgets.kit.surface import Surface

        conversation = Conversation(self)
        return Surface(conversation.opening(), conversation.answer)

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self.widget._repr_mimebundle_()
