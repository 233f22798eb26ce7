"""What the kit draws around every panel: its title, whose rules and work it shows, and its messages."""

import json

from witless.rules import Difference, Merge, differences, rules_toml
from witless.rules.house import toml_value
from witless_widgets.kit.html import Child, Html, tag
from witless_widgets.kit.keeper import UNDONE, Keeper
from witless_widgets.kit.parts import button, does, fold, row
from witless_widgets.kit.storage import TAB, Version

_CONFLICTS_LISTED = 6


def frame(keeper: Keeper, body: Child, error: str, warning: str = "") -> Html:
    panel = keeper.panel
    lends_rules = panel.from_link and panel.follows_reader
    header = tag(
        "div",
        tag("p", panel.title, class_="w-title"),
        _rules_chip(keeper),
        _contents_chip(keeper),
        button("Copy link", "kit-link", class_="w-quiet w-link") if panel.can_link else None,
        class_="w-header",
    )
    if error:
        message = tag("div", tag("span", error, role="alert"), _close("kit-dismiss"), class_="w-error")
    elif keeper.conflict:
        message = _question(keeper.conflict)
    else:
        version = keeper.on_offer()
        message = _undo_bar(version) if version else Html()
    return tag(
        "div",
        header,
        tag("div", body, class_="w-body"),
        _earlier(keeper.versions()),
        _with_warning(message, warning) if warning else message,
        class_="witless w-panel",
        role="group",
        aria_label=panel.title or None,
        data_widget=type(panel).__name__,
        data_paper=panel.on_paper,
        data_storage=panel.storage_key,
        data_tab=keeper.name if keeper.key == TAB else None,
        data_shared=json.dumps(list(panel.shared_keys)) if panel.shared_keys else None,
        data_own_rules=not panel.follows_reader,
        data_link_rules=rules_toml(panel.rules, panel.book_rules) if lends_rules else None,
    )


def _with_warning(message: Html, warning: str) -> Html:
    """Stack a warning on the panel's message, so that both stay in sight."""
    said = tag("p", warning, role="alert"), row(button("OK", "kit-dismiss"))
    return tag("div", said, message, class_="w-question")


def _chip(text: str, *offers: tuple[str, str], title: str | None = None) -> Html:
    buttons = (button(label, call, class_="w-quiet") for label, call in offers)
    return tag("span", text, buttons, class_="w-chip", title=title, data_key=text)


def _rules_chip(keeper: Keeper) -> Html | None:
    panel = keeper.panel
    changed = ", ".join(difference.key for difference in differences(panel.book_rules, panel.rules))
    if panel.from_link:
        return _chip("The link's rules", ("Use mine", "kit-unlink"), title=changed or "The book's own")
    if changed and panel.follows_reader:
        return _chip("Your house rules", ("Reset", "kit-reset"), title=changed)
    return None


def _contents_chip(keeper: Keeper) -> Html | None:
    if keeper.hides_own_work:
        return _chip("From a link", ("Keep it", "kit-keep"), ("Back to mine", "kit-leave"))
    return _chip("As you left it", ("Start over", "kit-start-over")) if keeper.resumed else None


def _close(call: str) -> Html:
    return tag("button", "×", type="button", class_="w-close", aria_label="Dismiss", **does(call))


def _undo_bar(version: Version) -> Html:
    word = "Redo" if version.said.startswith(UNDONE) else "Undo"
    label = f"{word}: {version.said.removeprefix(UNDONE)}"
    undo = button(word, "kit-undo", version.number, aria_label=label)
    return tag("div", tag("span", version.said), undo, _close("kit-seen"), class_="w-undo")


def _earlier(versions: list[Version]) -> Html | None:
    def line(version: Version) -> Html:
        words = f"Before “{version.said.removesuffix('.')}”"
        back = button("Bring back", "kit-undo", version.number, aria_label=f"Bring back: {words}")
        return tag("li", tag("span", words), back, data_key=version.number)

    listed = fold(f"Earlier versions ({len(versions)})", tag("ul", map(line, versions)), key="earlier")
    return tag("div", listed, class_="w-earlier") if versions else None


def _question(merged: Merge) -> Html:
    def line(conflict: Difference) -> Html:
        mine, new = (toml_value(value) for value in (conflict.before, conflict.after))
        sides = f": yours {mine}, new {new}" if len(mine + new) < 80 else ": yours is different"
        return tag("li", tag("code", conflict.key), sides)

    more = len(merged.conflicts) - _CONFLICTS_LISTED
    return tag(
        "div",
        tag("p", "This would change house rules that you already have.", role="alert"),
        tag(
            "ul", map(line, merged.conflicts[:_CONFLICTS_LISTED]), more > 0 and tag("li", f"and {more} more")
        ),
        row(
            button("Replace mine", "kit-conflict", "new"),
            button("Keep mine", "kit-conflict", "mine"),
            button("Cancel", "kit-conflict", "cancel", class_="w-quiet"),
        ),
        class_="w-question",
    )
