"""The notice on a game under way whose rules are no longer the ones in force."""

from functools import lru_cache
from typing import ClassVar

from witless import Rules
from witless.rules import differences
from witless.rules.wording import changed_titles
from witless.words import listed
from witless_widgets.kit.actions import action
from witless_widgets.kit.html import Html, tag
from witless_widgets.kit.panel import Panel
from witless_widgets.kit.parts import close_button


@lru_cache(maxsize=2)
def _rules_changed(kept: Rules, now: Rules, section: str, unused: tuple[str, ...]) -> list[str]:
    keys = (each.key for each in differences(kept, now))
    used = (key for key in keys if key.startswith(section) and not f"{key}.".startswith(unused))
    return changed_titles(kept, now, used)


class KeepsRules(Panel):
    """A panel whose game is played to its end under the rules that it began with."""

    # How the keys of the game's rules begin, and those among them that have no bearing on play.
    rules_used: ClassVar[str]
    rules_unused: ClassVar[tuple[str, ...]] = ()
    _noticed: tuple[Rules, Rules] | None = None
    _dismissed: tuple[Rules, Rules] | None = None

    @action
    def dismiss_rules_notice(self) -> None:
        self._dismissed = self._noticed

    def rules_notice(self, noun: str, kept: Rules) -> Html | None:
        """Name the rules in force that differ from those `kept`. Dismissal lasts until the next change."""
        self._noticed = kept, self.rules
        titles = _rules_changed(kept, self.rules, self.rules_used, self.rules_unused)
        if not titles or self._noticed == self._dismissed:
            return None
        said = tag("span", f"This {noun} keeps its old rules. Changed since: {listed(titles, most=3)}.")
        close = close_button("dismiss_rules_notice")
        return tag("div", said, close, class_="w-notice w-brief", data_key="kept rules")
