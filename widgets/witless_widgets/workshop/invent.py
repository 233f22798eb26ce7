"""The page on which a reader picks or builds a rule, sees what it does, tries it and keeps it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from witless import Rules, WitlessError
from witless.files import parse_json, slug
from witless.files.records import one_of, reading, typed
from witless.rules.conditions import Condition, Facts
from witless.rules.games import installed_games, load
from witless.rules.invented import InventedRule
from witless.rules.merging import merge, without
from witless.rules.reader import Faults
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Host,
    Html,
    action,
    button,
    classes,
    fold,
    hint,
    in_view,
    notice,
    row,
    screen,
    tag,
)
from witless_widgets.kit.state import key_for
from witless_widgets.workshop.menus import condition_controls, first_condition, form_view
from witless_widgets.workshop.rule_forms import Draft, Entry, Inventing, Preview, RuleForm, Trial
from witless_widgets.workshop.settings import tabs

# The menu's option for the rule that the reader has edited, and the prefix of those that start a new one.
EDITED, NEW = "draft", "new-"


class _Offer(NamedTuple):
    """An option in the menu of rules."""

    group: str
    label: str
    draft: Draft


class InventRule(Host):
    """Opens on a `rule` from the gallery of a `game`. Each game brings its own menus and preview."""

    title = "Invent a rule"
    back_label = "Back to the rule"

    def __init__(self, **scenario: Any) -> None:
        self.storage_key = key_for("invented-rule", scenario)
        # The game and the rule that the reader last edited. It stays on the menu while they look at others.
        self._edited: tuple[str, Draft] | None = None
        self._trial: Trial | None = None
        self._preview: Preview | None = None
        self._fault = ""
        # Choosing to build a rule opens the menus. They then stay as the reader leaves them.
        self._building = ""
        self._menu: tuple[object, dict[str, _Offer]] = None, {}
        super().__init__(**scenario)

    # The rule on show.

    def _inventing(self, game: str | None = None) -> Inventing:
        inventing: Inventing = load(installed_games()[game or self.values["game"]].inventing or "")
        return inventing

    def _offers(self, game: str) -> dict[str, _Offer]:
        """Return the options of the menu of rules, by their values."""
        if self._menu[0] != (key := (game, self.rules, self._edited)):
            inventing, offers = self._inventing(game), {}
            # A draft that has been kept is listed once, under its own name.
            listed: dict[str, Any] = {}
            if self._edited and self._edited[0] == game:
                draft = self._edited[1]
                form = inventing.forms[draft.form]
                if form.in_force(self.rules, draft.entry):
                    listed = form.changes(self.rules, form.validated(self.rules, draft.entry))
                label = draft.entry.get("name") or form.label
                offers[EDITED] = _Offer("Yours", label if listed else f"Draft: {label}", draft)
            for rule in self.rules.invented_rules(game):
                for name, form in inventing.forms.items():
                    if rule.key not in listed and (entry := form.read(self.rules, rule.key)):
                        offers[rule.key] = _Offer("Yours", rule.name, Draft(name, entry))
            for name, draft in inventing.gallery.items():
                label = draft.entry.get("name") or inventing.forms[draft.form].label
                offers[name] = _Offer("Ready rules", label, draft)
            for name, form in inventing.forms.items():
                if form.blank:
                    offers[NEW + name] = _Offer(
                        "Build your own", form.label, Draft(name, form.fresh(self.rules))
                    )
            self._menu = key, offers
        return self._menu[1]

    def controls(self) -> list[Control]:
        games = {name: each.title for name in self.rules.games if (each := installed_games()[name]).inventing}
        if not games:
            raise WitlessError("No game in this book has rules that can be invented from menus.")
        game = self.values["game"] if self.values.get("game") in games else next(iter(games))
        offers = self._offers(game)
        opening = next(name for name in offers if offers[name].group != "Yours")
        groups = {name: offer.group for name, offer in offers.items()}
        labels = {name: offer.label for name, offer in offers.items()}
        return [tabs("game", "Game", games), Choice("rule", "Start from", opening, labels, groups=groups)]

    @property
    def _form(self) -> RuleForm:
        return self._inventing().forms[self.draft.form]

    def changed(self, name: str | None) -> None:
        if self.values["rule"].startswith(NEW):
            self._building = self.values["rule"]
        form_name, entry = self._offers(self.values["game"])[self.values["rule"]].draft
        self.draft = Draft(form_name, self._inventing().forms[form_name].validated(self.rules, entry))
        try:
            trial, self._fault = self._make_trial(), ""
        except WitlessError as error:
            trial, self._fault = None, self._explain(error)
        if trial != self._trial:
            self._trial, self._preview, self._job = trial, None, None
        if trial and not self._job and not (self._preview and self._preview.done == 1):
            self.start(self._measure(trial), "Working out what it does", can_cancel=False)

    def _make_trial(self) -> Trial:
        form, entry, before = self._form, self.draft.entry, self.rules
        # A rule that is in force already is measured against the rules without it, unless others need it.
        with suppress(WitlessError):
            before = without(self.book_rules, before, *form.changes(before, entry))
        return Trial(form.key(entry), self.draft, before, before.changed(form.changes(before, entry)))

    def _explain(self, error: WitlessError) -> str:
        """Reword an error for someone who has seen the menus' labels, and no keys."""
        form, entry = self._form, self.draft.entry
        labels = {control.name: f"“{control.label}”" for control in form.parts(self.rules, entry)}
        if not isinstance(error, Faults):
            return str(error)
        fault = error.found[0]
        return f"{labels.get(fault.key[-1], 'This rule')} {fault.message.removesuffix('.')}."

    def _measure(self, trial: Trial) -> Iterator[float | None]:
        try:
            for preview in self._inventing().preview(trial):
                self._preview = preview or self._preview
                yield self._preview and self._preview.done
        except WitlessError as error:
            self._preview = Preview("Its effect cannot be worked out.", hint(str(error)))

    def _described(self, trial: Trial) -> list[InventedRule]:
        """Return the rules that the draft puts in force, in words."""
        keys = self._form.changes(trial.before, trial.draft.entry)
        return [rule for rule in trial.after.invented_rules(self.values["game"]) if rule.key in keys]

    def _is_kept(self, trial: Trial) -> bool:
        with suppress(WitlessError):
            return (
                merge(self.book_rules, self.reader_rules, trial.after, trial.before).rules
                == self.reader_rules
            )
        return False

    # Editing.

    def _edit(self, entry: Entry) -> None:
        draft = Draft(self.draft.form, self._form.validated(self.rules, entry))
        if self._edited and self.values["rule"] != EDITED:
            self.undoable("This has taken the place of your earlier draft.")
        self._edited = self.values["game"], draft
        self.set(rule=EDITED)

    def _part(self, name: str) -> Control:
        form, entry = self._form, self.draft.entry
        offered = {each.name: each for each in form.parts(self.rules, entry)}
        if name not in offered:
            raise WitlessError("This rule has no such part.")
        return offered[name]

    @action
    def edit(self, name: str, value: Any) -> None:
        self._edit({**self.draft.entry, name: self._part(name).accept(value)})

    @action
    def add(self, name: str) -> None:
        if name:
            self.edit(name, self._part(name).default)

    @action
    def remove(self, name: str) -> None:
        self._edit({key: value for key, value in self.draft.entry.items() if key != name})

    @property
    def _facts(self) -> Facts:
        return self._form.facts(self.rules, self.draft.entry) or Facts(())

    def _replace_conditions(self, start: int, stop: int, *conditions: str) -> None:
        when = list(self.draft.entry.get("when", ()))
        when[start:stop] = (str(Condition(each)) for each in conditions)
        self._edit({**self.draft.entry, "when": when})

    @action
    def add_condition(self, fact: str) -> None:
        if fact in self._facts:
            end = len(self.draft.entry["when"])
            self._replace_conditions(end, end, first_condition(self._facts[fact]))

    @action
    def edit_condition(self, index: int, part: str, value: Any) -> None:
        old = Condition(self.draft.entry["when"][index])
        controls = {each.name: each for each in condition_controls(self._facts[old.fact], old)}
        parts = {"op": old.op, "value": old.value} | {part: controls[part].accept(value)}
        self._replace_conditions(index, index + 1, f"{old.fact} {parts['op']} {parts['value']}")

    @action
    def remove_condition(self, index: int) -> None:
        self._replace_conditions(index, index + 1)

    # Trying and keeping.

    def _valid_trial(self) -> Trial:
        if self._trial is None:
            raise WitlessError(self._fault)
        return self._trial

    def _name(self) -> str:
        described = self._described(self._valid_trial())
        return described[0].name if described else self._form.label

    @action
    def try_it(self) -> None:
        self.guest = self._inventing().try_out(self._valid_trial())[1]()

    @action
    def keep(self) -> None:
        trial = self._valid_trial()
        keys, name = self._form.changes(trial.before, trial.draft.entry), self._name()
        for rule in self.reader_rules.invented_rules(self.values["game"]):
            if slug(rule.name) == slug(name) and rule.key not in keys:
                raise WitlessError(
                    f"You already have a rule called “{rule.name}”. "
                    "Give this one another name, under “Change this rule”."
                )
        self.amend(trial.after, over=trial.before)

    @action
    def drop(self) -> None:
        """Take the rule out of the reader's house rules. It stays on show, to be kept again."""
        mine, draft = self.reader_rules, self.draft
        rules = without(self.book_rules, mine, *self._form.changes(mine, draft.entry))
        self.undoable(f"Removed “{self._name()}” from your house rules.")
        if self.values["rule"] == self._valid_trial().key:
            self._edited = self.values["game"], draft
            self.assign({"rule": EDITED})
        self.adopt(rules)

    # A link carries the draft. The browser stores the draft, and any trial under way.

    def link_state(self) -> Any:
        return {"game": self._edited[0], **self._edited[1]._asdict()} if self._edited else {}

    def _to_send(self) -> tuple[dict[str, Any], Rules]:
        """Send the rule on show and the house rules that it needs, but no other rule or draft."""
        game, values, state = self.values["game"], self.values, {}
        if values["rule"] not in self._inventing().gallery:
            values, state = values | {"rule": EDITED}, {"game": game, **self.draft._asdict()}
        # A rule with a fault works under no house rules, so it takes none along.
        rules = (
            self._form.needs(self.book_rules, self.rules, self.draft.entry)
            if self._trial
            else self.book_rules
        )
        return {"values": values, "seed": self.seed, "state": state}, rules

    def restore_link(self, state: Any) -> None:
        edited = None
        with reading("The rule", "rule"):
            if state and state["game"] in self.rules.games:
                entry = typed(state["entry"], dict)
                when = [str(Condition(typed(each, str))) for each in entry.get("when", ())]
                form = one_of(state["form"], tuple(self._inventing(state["game"]).forms))
                edited = state["game"], Draft(form, entry | {"when": when} if "when" in entry else entry)
        self._edited, self.guest = edited, None

    def saved(self) -> str | None:
        text = super().saved()
        if not (text and self.guest):
            return text
        return json.dumps(json.loads(text) | {"trying": self.guest.saved()}, ensure_ascii=False)

    def restore(self, text: str) -> None:
        super().restore(text)
        if self._trial and (trying := parse_json(text, "The rule", limit=len(text)).get("trying")):
            guest = self._inventing().try_out(self._trial)[1]()
            guest.restore(trying)
            self.guest = guest

    # The page.

    def summary(self) -> str:
        if self.guest:
            return self.guest.summary()
        if self._trial is None:
            return self._fault
        sentences = [rule.sentence for rule in self._described(self._trial)]
        kept = ["It is in force."] if self._is_kept(self._trial) else []
        return " ".join([*sentences, *kept, self._preview.headline if self._preview else ""]).strip()

    def body(self) -> Child:
        if self.guest:
            return screen("trying"), self._sentence(), self.guest_body(self.guest)
        games = self.controls()[0]
        names = ["game"] * (isinstance(games, Choice) and len(games.options) > 1) + ["rule"]
        shown = (name for name in names if self.shown is None or name in self.shown)
        return screen("rule"), tag("div", self.control(*shown), class_="k-pick"), self.view()

    def view(self) -> Child:
        menus = form_view(self._form, self.rules, self.draft.entry)
        changing = fold("Change this rule", menus, key=f"menus {self._building}", opened=bool(self._building))
        details = self._preview.details if self._preview else None
        return (
            tag("div", self._sentence(), changing, class_="k-invent"),
            self._buttons(),
            self.progress(),
            tag("div", details, class_="w-stack", data_key="preview"),
        )

    def _sentence(self) -> Html:
        if self._trial is None:
            return tag("div", tag("p", self._fault), class_="k-sentence k-faulty", role="status")
        described = self._described(self._trial)
        text = " ".join(rule.sentence for rule in described) or "This is the rule that the book has already."
        effect = self._preview.headline if self._preview else "\N{NO-BREAK SPACE}"
        return tag(
            "div",
            tag("p", tag("b", f"{self._name()}."), " ", text),
            None
            if self.guest
            else tag("p", effect, class_=classes("k-headline", bool(self.job) and "k-unsettled")),
            class_="k-sentence",
        )

    def _buttons(self) -> Child:
        trial = self._trial
        kept = trial is not None and self._is_kept(trial)
        label = self._inventing().try_out(trial)[0] if trial else "Try it"
        buttons = row(
            button(label, "try_it", disabled=not trial),
            button("Keep it", "keep", primary=True, disabled=not trial or kept),
            button("Send a link", "kit-link", disabled=not trial),
        )
        if not (trial and kept) or trial.after == trial.before:
            return buttons
        said = (
            "This is one of your house rules. The chapters, the dice, the odds and the bots now follow it. "
        )
        removing = button("Remove it", "drop", class_="w-quiet")
        return buttons, tag("div", notice(said, removing, tone="good"), **in_view("kept"))
