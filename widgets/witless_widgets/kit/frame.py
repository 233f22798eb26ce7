"""What the kit draws around every panel: its title, whose rules and work it shows, and its messages."""

import json

from witless.rules import differences, rules_toml
from witless_widgets.kit.html import Child, Html, tag
from witless_widgets.kit.keeping.keeper import Keeper
from witless_widgets.kit.keeping.questions import Question
from witless_widgets.kit.keeping.storage import TAB, UNDONE, Step
from witless_widgets.kit.parts import button, close_button, fold, notice, row

_MOST_LISTED = 6


def frame(keeper: Keeper, body: Child, error: str, warning: str = "") -> Html:
    """Draw a panel's `body` inside its frame. The `data-` attributes tell the page what to store for it."""
    panel = keeper.panel
    lends_rules = panel.from_link and panel._follows_reader and not keeper.lent
    header = tag(
        "div",
        tag("p", panel.title, class_="w-title"),
        _rules_chip(keeper),
        _contents_chip(keeper),
        button("Copy link", "kit-link", class_="w-quiet w-link") if panel.can_link else None,
        class_="w-header",
    )
    if error:
        message = tag("div", tag("span", error, role="alert"), close_button("kit-dismiss"), class_="w-error")
    elif keeper.question:
        message = _question(keeper.question)
    else:
        step = keeper.on_offer()
        message = _undo_bar(step) if step else Html()
    return tag(
        "div",
        header,
        tag(
            "div",
            _left_out(keeper.left_out) if keeper.left_out and panel._follows_reader else None,
            body,
            class_="w-body",
        ),
        _earlier(keeper.steps()),
        _with_warning(message, warning) if warning else message,
        class_="witless w-panel",
        role="group",
        aria_label=panel.title or None,
        data_widget=type(panel).__name__,
        data_paper=panel.on_paper,
        data_storage=panel.storage_key,
        data_tab=keeper.name if keeper.key == TAB else None,
        data_shared=json.dumps(list(panel.shared_keys)) if panel.shared_keys else None,
        data_edits_rules=panel.edits_rules,
        data_own_rules=not panel._follows_reader,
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
        offers = [] if keeper.lent else [("Use mine", "kit-unlink")]
        return _chip("The link's rules", *offers, title=changed or "The book's own")
    if changed and panel._follows_reader:
        return _chip("Your house rules", ("Reset", "kit-reset"), title=changed)
    return None


def _contents_chip(keeper: Keeper) -> Html | None:
    if keeper.hides_own_work:
        return _chip("From a link", ("Keep it", "kit-keep"), ("Back to mine", "kit-leave"))
    return _chip("As you left it", ("Start over", "kit-start-over")) if keeper.resumed else None


def _undo_bar(step: Step) -> Html:
    word = "Redo" if step.said.startswith(UNDONE) else "Undo"
    label = f"{word}: {step.said.removeprefix(UNDONE)}"
    undo = button(word, "kit-undo", step.number, aria_label=label)
    return tag("div", tag("span", step.said), undo, close_button("kit-seen"), class_="w-undo")


def _earlier(steps: list[Step]) -> Html | None:
    def line(step: Step) -> Html:
        words = f"Before “{step.said.removesuffix('.')}”"
        back = button("Bring back", "kit-undo", step.number, aria_label=f"Bring back: {words}")
        return tag("li", tag("span", words), back, data_key=step.number)

    listed = fold(f"Earlier versions ({len(steps)})", tag("ul", map(line, steps)), key="earlier")
    return tag("div", listed, class_="w-earlier") if steps else None


def _left_out(problems: list[str]) -> Html:
    """Name the stored house rules that are not in force, and offer to remove them."""
    listed = [tag("p", problem) for problem in problems[:_MOST_LISTED]]
    remove = button("Remove them" if problems[1:] else "Remove it", "kit-drop-left-out", class_="w-quiet")
    return notice(listed, row("Your other house rules are in force.", remove), tone="warn")


def _question(question: Question) -> Html:
    lines = (tag("li", tag("b", name), f": {words}") for name, words in question.details[:_MOST_LISTED])
    more = len(question.details) - _MOST_LISTED
    return tag(
        "div",
        tag("p", question.text, role="alert"),
        tag("ul", lines, more > 0 and tag("li", f"and {more} more")) if question.details else None,
        row(
            (button(label, "kit-answer", label) for label in question.answers),
            button("Cancel", "kit-answer", "Cancel", class_="w-quiet"),
        ),
        class_="w-question",
    )
