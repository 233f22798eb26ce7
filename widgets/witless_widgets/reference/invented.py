"""The invented rules in force, as a chapter lists them."""

from witless import Rules
from witless_widgets.kit import Html, tag
from witless_widgets.kit.marks import mark


def invented_rules(rules: Rules, game: str | None = None, *topics: str) -> Html:
    """List a game's invented rules that touch any of `topics`, or all of them. An empty list is hidden."""
    found = [rule for rule in rules.invented_rules(game) if not topics or {*topics} & {*rule.topics}]
    items = [
        tag("li", tag("b", f"{r.name}."), " ", r.sentence, "\N{NO-BREAK SPACE}", mark(r.key, rules))
        for r in found
    ]
    heading = tag("p", "Invented rules in force", class_="r-invented-title")
    return tag("div", (heading, tag("ul", items)) if found else None, class_="r-invented")
