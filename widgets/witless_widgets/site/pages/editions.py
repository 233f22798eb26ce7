"""Makes the page "What changed" from a book's editions, and tells pages of its editions and playtests."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from witless import Rules, WitlessError
from witless.editions.changes import as_house_rules, edition_changes, new_renames
from witless.editions.records import Edition, read_editions
from witless.rules.wording import RuleChange
from witless.words import count, listed
from witless_widgets.kit import Child, Html, join, links, tag
from witless_widgets.playtests.tables import table_view
from witless_widgets.reference.rulings import reference
from witless_widgets.site.pages.baked_book import HOUSE_RULES_PAGE, RULINGS_PAGE
from witless_widgets.site.source.cache import write_json
from witless_widgets.site.source.project import Project

CHANGES_PAGE, PLAYTEST_PAGE = "what-changed", "playtest"
# Holds each earlier edition as house rules, by its number. A page fetches it in order to highlight changes.
_RULES_FILE = "editions.json"


def _named(changes: list[RuleChange]) -> str:
    """List the first few of some changed rules by their titles."""
    return listed([f"“{each.title}”" for each in changes], most=6)


def _remark(text: str) -> Html:
    """Render the author's words as a paragraph of inline Markdown, in which HTML stays text."""
    markdown = MarkdownIt("commonmark", {"html": False}).disable("image")
    return tag("p", Html(markdown.renderInline(text)), class_="e-note")


@dataclass(frozen=True)
class _Step:
    """An edition with its rules, and how they differ from the last one's and from the book's present ones."""

    edition: Edition
    changes: list[RuleChange]
    renames: dict[str, str]
    changed_since: list[RuleChange]
    house_rules: str
    # What no house rule can bring back.
    lost: list[RuleChange]


class History:
    """A book's editions, oldest first, and the changes to its rules that none records yet."""

    def __init__(self, project: Project) -> None:
        self._project, self._rules = project, project.rules
        self._steps: list[_Step] = []
        before: Rules | None = None
        declared: dict[str, str] = {}
        for edition in read_editions(project.root):
            rules, renamed = edition.load(self._rules.renamed), edition.rules.get("renamed", {})
            changes = edition_changes(before, rules) if before else []
            renames = new_renames(declared, renamed) if before else {}
            since = edition_changes(rules, self._rules)
            self._steps.append(_Step(edition, changes, renames, since, *as_house_rules(rules, self._rules)))
            before, declared = rules, renamed
        self._since = self._steps[-1].changed_since if self._steps else []
        self._renamed_since = new_renames(declared, self._rules.renamed)
        for page in self.pages:
            if page in project.chapters:
                raise WitlessError(
                    f"{project.place(page)} has the name of a page that Witless makes. Rename it."
                )

    @property
    def pages(self) -> list[str]:
        """The names of the pages that this book gets."""
        return [CHANGES_PAGE] * bool(self._steps) + [PLAYTEST_PAGE] * self._rules.playtests

    @property
    def title(self) -> str:
        """The edition that the book is, or "" if it has none."""
        if not self._steps:
            return ""
        return self._steps[-1].edition.title + ", with later changes" * bool(self._since)

    def for_scripts(self, name: str) -> dict[str, Any]:
        """Return what js/editions/ needs to know on the page `name`."""
        known: dict[str, Any] = {"chapter": name} if self.pages and name in self._project.chapters else {}
        if self._steps:
            earlier = [
                {
                    "number": each.edition.number,
                    "title": each.edition.title,
                    "changed": _named(each.changed_since),
                }
                for each in self._steps
                if each.house_rules
            ]
            known["edition"] = {
                "number": self._steps[-1].edition.number,
                "title": self.title,
                "earlier": earlier,
            }
        if self._rules.playtests:
            known["playtest"] = {"title": self._project.title}
        return known

    def extra_pages(self) -> Iterator[tuple[str, dict[str, Any], str]]:
        """Yield each page's name, its template's values, and its template, as Sphinx collects them."""
        for page in self.pages:
            values = (
                {"history": self._view()}
                if page == CHANGES_PAGE
                else {"send_to": self._rules.send_playtests_to}
            )
            yield page, values, f"{page}.html"

    def write_rules(self, site: Path) -> None:
        if self._steps:
            rules = {each.edition.number: each.house_rules for each in self._steps}
            write_json(site / _RULES_FILE, rules)

    def _view(self) -> Html:
        since = self._changes_view(self._since, self._renamed_since, {})
        unrecorded = since and (tag("h2", f"Since {self._steps[-1].edition.title}"), since)
        return join(unrecorded, map(self._edition_view, reversed(self._steps)))

    def _edition_view(self, step: _Step) -> Html:
        edition = step.edition
        why = {self._rules.new_key(key): text for key, text in edition.why.items()}
        unchanged = "This is the first edition." if step is self._steps[0] else "No rule changed."
        effects = [table_view(each) for each in edition.effects]
        return tag(
            "section",
            tag("h2", edition.title),
            edition.date and tag("p", edition.date, class_="e-date"),
            edition.note and _remark(edition.note),
            self._changes_view(step.changes, step.renames, why) or tag("p", unchanged),
            effects
            and (
                tag("h3", "What it does to the odds"),
                tag("div", effects, class_="witless w-exhibit w-stack e-effects"),
            ),
            self._going_back(step),
            id=f"edition-{edition.number}",
        )

    def _changes_view(self, changes: list[RuleChange], renames: dict[str, str], why: dict[str, str]) -> Html:
        def rule(change: RuleChange) -> Html:
            labels = ("Was", "Now") if change.before and change.after else ("Gone", "New")
            sides = zip(labels, (change.before, change.after), strict=True)
            return tag(
                "div",
                tag("p", tag("b", change.title), " ", self._link(change.key)),
                (tag("p", tag("span", f"{label}:"), " ", words) for label, words in sides if words),
                why.get(change.key) and _remark(why[change.key]),
                class_="e-rule",
            )

        def rename(old: str, new: str) -> Html:
            said = tag("code", old), " is now ", tag("code", new), ". Your house rules and links follow it."
            return tag(
                "div", tag("p", tag("b", "Renamed"), " ", self._link(new)), tag("p", said), class_="e-rule"
            )

        return join(map(rule, changes), (rename(*each) for each in renames.items()))

    @cached_property
    def _listed(self) -> set[str]:
        return {note.key for note in self._rules.notes()}

    def _link(self, key: str) -> Child:
        """Link to the row of the table of rulings that covers `key`, if there is one."""
        try:
            note = self._rules.note(self._rules.new_key(key))
        except WitlessError:
            return None
        if RULINGS_PAGE not in self._project.chapters or note.key not in self._listed:
            return None
        cited = reference(note.key, self._rules)
        return tag("a", cited, href=f"{RULINGS_PAGE}.html#{cited}")

    def _going_back(self, step: _Step) -> Child:
        """Offer an earlier edition as a link to the house-rules panel, and to highlight what has changed."""
        if not step.house_rules:
            return None
        title = step.edition.title
        link = links.pack({"widget": "HouseRules", "values": {}, "seed": 1, "rules": step.house_rules})
        play = tag(
            "a", f"Play by {title}", href=f"{HOUSE_RULES_PAGE}.html#w-HouseRules-1-{link}", class_="w-button"
        )
        mark = tag(
            "button",
            f"Highlight changes since {title}",
            type="button",
            class_="w-button",
            data_since=step.edition.number,
        )
        if HOUSE_RULES_PAGE not in self._project.chapters:
            return tag("p", mark, class_="buttons")
        said = "That opens its rules as house rules. Press “Make them mine” there to keep them."
        if step.lost:
            said += f" House rules cannot undo {count(len(step.lost), 'change')}: {_named(step.lost)}."
        return tag("p", mark, play, class_="buttons"), tag("p", said, class_="e-date")
