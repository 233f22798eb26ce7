"""The notice on a game under way whose rules are no longer the ones in force."""

from functools import lru_cache
from typing import ClassVar

from witless import Rules
from witless.rules import differences
from witless.words import listed
from witless_widgets.kit.actions import action
from witless_widgets.kit.html import Html, tag
from witless_widgets.kit.panel import Panel
from witless_widgets.kit.parts import does

_MOST_NAMED = 3


def _title(rules: Rules, key: str) -> str:
    """Name the rule at `key`: by the invented rule or the entry that it belongs to, or else by its note."""
    for rule in rules.invented_rules():
        if f"{key}.".startswith(f"{rule.key}."):
            return rule.name
    entry = key
    while "." in entry:
        if (
            rules.has_key(entry)
            and isinstance(name := getattr(rules.value(entry), "name", None), str)
            and name
        ):
            return name
        entry = entry.rpartition(".")[0]
    return rules.note(key).title


@lru_cache(maxsize=2)
def _changed_titles(kept: Rules, now: Rules, section: str, unused: tuple[str, ...]) -> list[str]:
    keys = (each.key for each in differences(kept, now))
    used = (key for key in keys if key.startswith(section) and not f"{key}.".startswith(unused))
    return list(dict.fromkeys(_title(now if now.has_key(key) else kept, key) for key in used))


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
        titles = _changed_titles(kept, self.rules, self.rules_used, self.rules_unused)
        if not titles or self._noticed == self._dismissed:
            return None
        if len(titles) > _MOST_NAMED:
            titles = [*titles[: _MOST_NAMED - 1], f"{len(titles) - _MOST_NAMED + 1} more"]
        said = tag("span", f"This {noun} keeps its old rules. Changed since: {listed(titles)}.")
        close = tag(
            "button",
            "×",
            type="button",
            class_="w-close",
            aria_label="Dismiss",
            **does("dismiss_rules_notice"),
        )
        return tag("div", said, close, class_="w-notice w-brief", data_key="kept rules")
