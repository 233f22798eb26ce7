"""One fight, played by the engine and told a round at a time."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from witless import Rules
from witless.errors import check_range
from witless.minion.fights import Tracker, scenes
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.odds.results import MAX_ROUNDS
from witless.minion.fights.tracker.history import Entry
from witless.minion.fights.tracker.outcomes import describe_wounds
from witless.minion.fights.tracker.story import play_round
from witless_widgets.fights.log import colours, fighter_state, log_view, state_classes, state_html
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Panel,
    action,
    button,
    heading,
    hint,
    row,
    stack,
    table,
    tag,
)


class FightStory(Panel):
    title = "Blow by blow"
    first = ()
    more_label = "Another scene"

    def controls(self) -> list[Control]:
        return [
            Choice(
                "scene", "Scene", "warehouse", {key: each.title for key, each in scenes(self.rules).items()}
            )
        ]

    def __init__(self, *, round: int = 1, **options: Any) -> None:
        self.round = round
        super().__init__(**options)

    def changed(self, name: str | None) -> None:
        self.tracker = Tracker(scenes(self.rules)[self.values["scene"]].roster, self.rules, seed=self.seed)
        self.after: list[list[Combatant]] = []
        self.go(1 if name else self.round)

    def link_state(self) -> int:
        return self.round

    def restore_link(self, state: Any) -> None:
        self.round = check_range("The round", state, 1, MAX_ROUNDS)

    @property
    def finished(self) -> bool:
        return bool(self.tracker.fight.ending) or len(self.after) == MAX_ROUNDS

    @action
    def go(self, number: int) -> None:
        while len(self.after) < max(1, number) and not self.finished:
            play_round(self.tracker)
            # Defenses are forgotten when a round ends, and so they are in the last round too.
            self.after.append([replace(fighter, defenses=0) for fighter in self.tracker.fight.fighters])
        self.round = max(1, min(number, len(self.after)))
        self.opened = next((n for n, entry in self._entries() if entry.steps), None)

    @action
    def turn_page(self, by: int) -> None:
        self.go(self.round + by)

    @action
    def another(self) -> None:
        self.reseed()
        self.changed("seed")

    @action
    def show_dice(self, number: int) -> None:
        self.opened = None if self.opened == number else number

    def _entries(self) -> list[tuple[int, Entry]]:
        return [(n, entry) for n, entry in enumerate(self.tracker.log) if entry.round == self.round]

    def view(self) -> Child:
        fighters = self.after[self.round - 1]
        colour = colours(fighters)
        states = (
            tag(
                "li",
                state_html(fighter_state(each, self.rules)),
                class_=state_classes(each.status),
                style=colour[each.side],
            )
            for each in fighters
        )
        last = self.finished and self.round == len(self.after)
        return (
            row(
                button("Back", "turn_page", -1, disabled=self.round == 1),
                button("Next round", "turn_page", 1, primary=not last, disabled=last),
                button("Another fight", "another", primary=last),
            ),
            tag(
                "div",
                log_view(self._entries(), self.opened),
                stack(heading("Wounds left afterwards"), tag("ul", states, class_="f-list")),
                class_="f-story",
            ),
        )

    def summary(self) -> str:
        return f"Round {self.round}. " + " ".join(entry.text for _, entry in self._entries())


def story_table(rules: Rules, scene: str = "warehouse", seed: int = 1) -> Html:
    """Draw the whole of a `FightStory` at a glance: what each round did to each side."""
    story = FightStory(rules=rules, scene=scene, seed=seed, round=MAX_ROUNDS)
    sides = list(colours(story.after[0]))
    seen = {each.name: (0, "in") for each in story.after[0]}
    rows = []
    for number, fighters in enumerate(story.after, 1):
        news: dict[str, list[str]] = {side: [] for side in sides}
        for each in fighters:
            if seen[each.name] != (each.damage, each.status):
                seen[each.name] = each.damage, each.status
                fate = f": {describe_wounds(each)}." if each.status == "in" else " is out."
                news[each.side].append(each.name + fate)
        rows.append([str(number), *([tag("p", line) for line in news[side]] or "–" for side in sides)])
    winner = story.tracker.winner
    caption = f"The {winner} win in round {len(rows)}" if winner else "Nobody wins"
    return table(["Round", *(f"Harm to the {side}" for side in sides)], rows, caption, text=True)


def scene_story(tracker: Tracker, scene: int) -> Html:
    """Draw one scene of a tracked fight, with its misses left out."""
    entries = [each for each in tracker.log if each.scene == scene and not each.text.endswith(": a miss.")]
    if not entries:
        return hint("This time the crew does not get so far.")
    rows = (
        [str(number), [tag("p", entry.text) for entry in told]]
        for number, told in groupby(entries, lambda entry: entry.round)
    )
    return table(["Round", "What happened"], rows, f"Scene {scene}, with the misses left out", text=True)
