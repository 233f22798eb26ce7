"""Build a fighter from points, see how it does, and take it into a duel."""

import json
from dataclasses import asdict, fields, replace
from random import Random
from typing import Any

from witless import Rules, WitlessError
from witless.arena.balance.batches import tallying
from witless.arena.balance.tally import Tally
from witless.arena.engine.match import free_id
from witless.arena.names import twins_text
from witless.arena.pointbuy import builds
from witless.arena.pointbuy.builds import STATS, Build, Line
from witless.files import FORMAT, parse_json
from witless.rules import differences, parse_rules
from witless.rules.pointbuy import BONUSES
from witless.words import count, listed
from witless_widgets.arena.duel.game import DuelTheatre
from witless_widgets.arena.duel.play import PlayDuel
from witless_widgets.arena.table.fighter_cards import fighter_card
from witless_widgets.arena.table.invented import blind_spots
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Host,
    Html,
    Number,
    Segments,
    Text,
    action,
    button,
    classes,
    columns,
    does,
    fold,
    heading,
    hint,
    notice,
    percent,
    row,
    signed,
    stack,
    tag,
    upload,
)
from witless_widgets.kit.state import contents, key_for
from witless_widgets.lab.heatmap import BATCH_DUELS, plus_or_minus, rate_cell, token
from witless_widgets.lab.prices import GEAR, bill_table, offers, price_text
from witless_widgets.lab.saved_builds import (
    builds_in,
    fighter_file,
    fighters_meant,
    is_unedited,
    with_gear_of,
)

DUEL_COUNTS = 100, 400, 2_400
_OPENING = Build(
    physique=2, skill=2, agility=2, will=2, wounds=0, armor="hide", weapon="longsword", abilities="rogue"
)
_NAME = "Duellist"
_CHOICES = [field.name for field in fields(Build)]


class FighterBuilder(Host):
    """A point-buy fighter. Unless `wounds` is given, it opens with all that the budget allows."""

    title = "Build a fighter"
    first = ("name", "abilities", "weapon", "armor", *STATS, "wounds")
    back_label = "Back to the builder"

    def __init__(self, **scenario: Any) -> None:
        self.storage_key = key_for("point-buy", scenario)
        # A file with several fighters: its rules, and the ids among which the reader must choose.
        self._to_choose: tuple[Rules, list[str]] | None = None
        super().__init__(**scenario)

    def saved(self) -> str:
        """Serialize the build, and the duel that it is fighting. A link carries only the build."""
        guest = self.guest and [type(self.guest).__name__, self.guest.saved()]
        return json.dumps({"format": FORMAT, **contents(self), "guest": guest})

    def restore(self, text: str) -> None:
        guest = parse_json(text, "The fighter kept in this browser").get("guest")
        super().restore(text)
        if guest:
            kind, its_text = guest
            panel = self._duel() if kind == PlayDuel.__name__ else self._theatre(None)
            panel.restore(its_text)
            self.guest = panel

    def controls(self) -> list[Control]:
        abilities = self.values.get("abilities", "")

        def menu(name: str, label: str, priced_in: str) -> Choice:
            options = {
                key: f"{title} · {price_text(n)}"
                for key, (title, n) in offers(self.rules, priced_in, abilities).items()
            }
            usual = getattr(_OPENING, name)
            return Choice(name, label, usual if usual in options else next(iter(options)), options)

        bonuses, wounds = {bonus: signed(bonus) for bonus in BONUSES}, self.rules.arena.point_buy.wounds
        return [
            *(Segments(stat, stat.capitalize(), getattr(_OPENING, stat), bonuses) for stat in STATS),
            menu("weapon", "Weapon", "weapons"),
            menu("armor", "Armor", "armor"),
            menu("abilities", "Abilities of the", "ability_sets"),
            Number(
                "wounds",
                "Wounds",
                self._affordable_wounds(),
                wounds[0],
                wounds[-1],
                self.rules.arena.point_buy.lot,
            ),
            Text("name", "Name", _NAME),
            Choice("duels", "Duels a foe", DUEL_COUNTS[0], {n: f"{n:,}" for n in DUEL_COUNTS}),
        ]

    def _affordable_wounds(self) -> int:
        least = self.rules.arena.point_buy.free_wounds
        chosen: dict[str, Any] = {name: self.values[name] for name in _CHOICES if name in self.values}
        chosen["wounds"] = least
        try:
            return builds.spend_on_wounds(replace(_OPENING, **chosen), self.rules).wounds
        except WitlessError:
            return least

    @property
    def build(self) -> Build:
        return Build(**{name: self.values[name] for name in _CHOICES})

    @property
    def name(self) -> str:
        return " ".join(self.values["name"].split()) or _NAME

    def _rules_with_build(self) -> tuple[Rules, str]:
        """Return the rules with this fighter in them.

        It replaces a namesake of the reader's, never the book's.
        """
        return builds.with_build(self.rules, self.build, self.name, free_id(self.name, self.book_rules))

    def _rules_to_keep(self) -> tuple[Rules, str]:
        """Return the same as `_rules_with_build`, but refuse a name that another fighter has."""
        rules, key = self._rules_with_build()
        if any(twins_text(rules, [key, other]) for other in rules.arena.fighters):
            raise WitlessError(f"There is already a fighter named {self.name}. Give yours another name.")
        return rules, key

    def assign(self, values: dict[str, Any]) -> None:
        if isinstance(name := values.get("name"), str) and name.strip():
            free_id(name, self.rules)
        super().assign(values)

    def changed(self, name: str | None) -> None:
        self.guest = self._to_choose = None
        if name != "name":
            self.tallies: dict[str, Tally] = {}
            trials = builds.gauntlet(self.build, self.rules, self.values["duels"], self.seed)
            self.start(
                tallying(trials, self.tallies, in_passes=True, batch_size=BATCH_DUELS, workers=1), "Duelling"
            )

    @action
    def spend(self) -> None:
        self.set(wounds=builds.spend_on_wounds(self.build, self.rules).wounds)

    @action
    def surprise(self) -> None:
        self.undoable("Replaced your build with a random one.")
        self.reseed()
        self.set(**asdict(builds.random_build(self.rules, Random(self.seed))))

    @action
    def watch(self, foe: str | None = None) -> None:
        self.guest = self._theatre(foe)

    @action
    def play(self) -> None:
        self.guest = self._duel()

    @action
    def dismiss(self) -> None:
        if isinstance(self.guest, PlayDuel) and self.guest.game:
            self.undoable("Left the duel.")
        super().dismiss()

    def _theatre(self, foe: str | None) -> DuelTheatre:
        return DuelTheatre(show=["b", "map"], seed=self.seed, **self._lineup(foe))

    def _duel(self) -> PlayDuel:
        return PlayDuel(**self._lineup(None))

    def _lineup(self, foe: str | None) -> dict[str, Any]:
        rules, key = self._rules_with_build()
        return {"rules": rules, "a": key, "b": foe or next(iter(rules.arena.fighters))}

    @action
    def keep(self) -> None:
        rules, key = self._rules_to_keep()
        if self.from_link:
            mine = with_gear_of(self.reader_rules, rules, self.build)
            self.amend(builds.with_build(mine, self.build, self.name, key)[0], over=self.reader_rules)
            return
        if key in self.rules.arena.fighters:
            self.undoable(f"Replaced {self.rules.arena.fighters[key].name} in your house rules.")
        self.amend(rules)

    @action
    def save(self) -> None:
        rules, key = self._rules_to_keep()
        self.download(f"{key}.toml", fighter_file(rules, key, self._points_text()))

    @action
    def load(self, name: str, text: str) -> None:
        source = parse_rules(text, self.book_rules, name)
        keys = fighters_meant(source, self.book_rules, name)
        self._to_choose = source, keys
        if len(keys) == 1:
            self.choose(keys[0])

    @action
    def choose(self, key: str) -> None:
        """Open one fighter of the file that was loaded. With no such `key`, open none."""
        (source, keys), self._to_choose = self._to_choose or (self.rules, []), None
        if key not in keys:
            return
        build, gear = _purchasable(source, key), ""
        if with_gear_of(self.rules, source, build) != self.rules:
            self.amend(with_gear_of(self.reader_rules, source, build), over=self.reader_rules)
            gear = ", and added its gear to your house rules"
        self._open(source.arena.fighters[key].name, build, gear)

    @action
    def reopen(self, key: str) -> None:
        if key in builds_in(self.rules, self.book_rules):
            self._open(self.rules.arena.fighters[key].name, _purchasable(self.rules, key))

    def _open(self, name: str, build: Build, sequel: str = "") -> None:
        self.undoable(f"Opened {name} in place of {self.name}{sequel}.")
        self.assign({"name": name, **asdict(build)})
        self.changed(None)

    def _which_fighter(self) -> Html | None:
        if not self._to_choose:
            return None
        source, keys = self._to_choose
        choices = (button(source.arena.fighters[key].name, "choose", key) for key in keys)
        cancel = button("Cancel", "choose", "", class_="w-quiet")
        return notice(tag("p", "That file holds several fighters. Which one?"), row(choices, cancel))

    def _kept_differs(self, rules: Rules, key: str) -> Html | None:
        """Say how the kept fighter differs from this one, when the choices behind both are the same."""
        if builds_in(self.rules, self.book_rules).get(key) != self.build or is_unedited(
            self.rules, key, self.build
        ):
            return None
        keys = (each.key.rpartition(".")[2] for each in differences(self.rules, rules))
        edited = listed([each.replace("_", " ") for each in keys if each != "style"])
        return notice(
            f"The {self.name} in your house rules differs in {edited}, because "
            "a rule has changed since it was bought. This card is what the same points buy now.",
            tone="warn",
        )

    def _kept_fighters(self) -> Html | None:
        names = {key: self.rules.arena.fighters[key].name for key in builds_in(self.rules, self.book_rules)}
        menu = Choice("kept", "Open one from my house rules", "", {"": "Choose…"} | names)
        return menu.bound("", "reopen") if names else None

    def _points_text(self) -> str:
        lines, budget = builds.bill(self.build, self.rules), self.rules.arena.point_buy.budget
        spent = _spent(lines)
        if any(line.price is None for line in lines):
            return f"At least {spent} of {budget} points."
        balance = f"{spent - budget} over budget" if spent > budget else f"{budget - spent} left"
        return f"{spent} of {budget} points: {balance}."

    def _wins_text(self) -> str:
        total, foes = sum(self.tallies.values(), Tally()), len(self.rules.arena.fighters)
        if total.duels < foes * self.values["duels"]:
            return "Duelling…" if self.job else "Stopped early."
        return f"It wins {percent(total.rate, 0)} {plus_or_minus(total)} of {total.duels:,} duels."

    def summary(self) -> str:
        return self.guest.summary() if self.guest else f"{self._points_text()} {self._wins_text()}"

    def body(self) -> Child:
        if self.guest:
            return self.guest_body(self.guest)
        return tag("div", self.first_controls(), class_="l-choices"), self.view(), self.more_controls()

    def control(self, *names: str) -> Html:
        """Draw controls, with the price under each stat and under Wounds.

        Menus show theirs in each option.
        """
        lines = builds.bill(self.build, self.rules)
        paid = {line.choice: count(line.price or 0, "point") for line in lines if line.priced_in not in GEAR}
        known = {each.name: replace(each, help=paid.get(each.name)) for each in self.controls()}
        return tag("div", (known[name].draw(self.values[name]) for name in names), class_="w-controls")

    def view(self) -> Child:
        rules, key = self._rules_with_build()
        lines = builds.bill(self.build, self.rules)
        kept = self.reader_rules.arena.fighters.get(key)
        is_kept = rules == self.rules and not self.from_link
        keep = "Replace in my house rules" if kept else "Add to my house rules"
        return (
            self._budget_bar(lines),
            columns(
                stack(
                    self._results(),
                    row(button("Play a duel", "play", primary=True), button("Watch one", "watch")),
                    row(
                        button("Save as TOML", "save"),
                        upload("Open a saved fighter", "load", ".toml,.txt"),
                        None if is_kept else button(keep, "keep"),
                    ),
                    self._which_fighter(),
                    self._kept_differs(rules, key),
                    notice("It is in your house rules, so every arena widget offers it.", tone="good")
                    if is_kept
                    else None,
                    self._kept_fighters(),
                    fold("The bill, line by line", bill_table(lines, self.rules), key="bill"),
                ),
                fighter_card(rules, key),
            ),
        )

    def _budget_bar(self, lines: list[Line]) -> Html:
        spent, budget = _spent(lines), self.rules.arena.point_buy.budget
        scale = max(spent, budget, 1)
        gauge = tag(
            "div",
            tag("i", style=f"width:{min(spent, budget) / scale:.1%}"),
            tag("i", style=f"width:{max(0, spent - budget) / scale:.1%}", class_="l-excess"),
            class_="l-gauge",
        )
        unpriced = [
            notice(
                f"A house rule added this {line.choice.replace('abilities', 'set of abilities')} without a "
                f"price. Give {line.value} one under [arena.point_buy.{line.priced_in}], "
                "or judge by the duels.",
                tone="warn",
            )
            for line in lines
            if line.price is None
        ]
        balanced = bool(unpriced) or self._affordable_wounds() == self.values["wounds"]
        return tag(
            "div",
            tag("p", self._points_text(), class_="l-verdict"),
            gauge,
            unpriced,
            row(
                button("Fit Wounds to budget", "spend", aria_disabled=balanced),
                button("Surprise me", "surprise"),
            ),
            class_=classes("l-purse", spent > budget and "l-over"),
        )

    def _results(self) -> Html:
        foes = self.rules.arena.fighters
        cells = (
            rate_cell(
                "button",
                self.tallies.get(foe),
                token(self.rules, foe),
                among=len(foes),
                type="button",
                **does("watch", foe),
            )
            for foe in foes
        )
        return stack(
            heading("Against each fighter"),
            tag("p", self._wins_text(), class_="l-verdict"),
            tag("div", cells, class_="l-foes"),
            blind_spots(self.rules),
            self.progress() or hint("Bots play both sides. Pick a fighter to watch a duel against it."),
        )


def _purchasable(rules: Rules, key: str) -> Build:
    build = builds.build_of(rules, key)
    try:
        builds.check(build, rules)
    except WitlessError as error:
        name = rules.arena.fighters[key].name
        raise WitlessError(f"{name} has been edited past what points can buy. {error}") from None
    return build


def _spent(lines: list[Line]) -> int:
    return sum(line.price or 0 for line in lines)
