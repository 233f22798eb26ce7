"""The evening planner: one crew, a chain of scenes, and the chance of getting through each."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from witless import WitlessError
from witless.errors import check_range
from witless.minion.fights import Fighter, scenes
from witless.minion.fights.evenings import Evening, PlannedScene, find_evening
from witless.minion.fights.odds import wording
from witless.minion.fights.odds.chains import ChainOdds, chain_job
from witless.minion.fights.roster.arrivals import Crew
from witless.minion.fights.roster.cast import find_scene
from witless.minion.fights.tactics import ESCAPING
from witless_widgets.fights.answers import chain_table, scene_result
from witless_widgets.fights.cards import name_with_count
from witless_widgets.fights.rows_editor import Import, RowsEditor
from witless_widgets.fights.stored import (
    BUILDER_KEY,
    LIBRARY_KEY,
    PLAN_KEY,
    READY_EVENING,
    builders_rows,
    link_data,
    plan_from,
    read_draft,
    stored_text,
)
from witless_widgets.fights.tactics_controls import chosen_method, tactics_controls
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Text,
    Toggle,
    action,
    button,
    classes,
    does,
    fold,
    form,
    hint,
    notice,
    row,
    stack,
    tag,
)

# Where a scene's index is expected, this stands for the crew.
CREW = -1
_SCENE_FIELDS: dict[str, Control] = {
    "title": Text("title", "Title", ""),
    "escape": Choice("escape", "Here the crew runs", "", {"": "As its tactics say", **ESCAPING}),
    "rest": Toggle("rest", "The crew rests first", False),
}


class EveningPlanner(RowsEditor):
    """Opens on an `evening`: a ready one by id, or your own. With `remember`, the browser keeps the plan."""

    title = "Plan an evening"
    first = ()
    more_label = "Tactics and simulation"
    shared_keys = (LIBRARY_KEY, BUILDER_KEY)

    def __init__(
        self, evening: str | Evening = READY_EVENING, *, remember: bool = False, **options: Any
    ) -> None:
        if remember:
            self.storage_key = PLAN_KEY
        self._opening = evening
        self._own: Evening | None = None
        self._editing: int | None = None
        self.odds: ChainOdds | None = None
        # How many evenings were asked for when `odds` were found.
        self._wanted = 0
        self._fresh, self._fault = False, ""
        super().__init__(**options)

    @property
    def plan(self) -> Evening:
        if self._own:
            return self._own
        return find_evening(self._opening, self.rules) if isinstance(self._opening, str) else self._opening

    def controls(self) -> list[Control]:
        return tactics_controls("Evenings to play")

    def changed(self, name: str | None) -> None:
        self.edit_part(self._editing)
        self._fresh, self._fault = False, ""
        self.carry_on()

    @action
    def carry_on(self) -> None:
        self.start(self._work(self.plan), "Playing the evening")

    def _work(self, plan: Evening) -> Iterator[float]:
        def so_far(odds: ChainOdds) -> None:
            self.odds, self._wanted, self._fresh = odds, method.trials, True

        sides = self.sides()
        method = chosen_method(self.values, self.seed, sides[0], sides)
        try:
            yield from chain_job(plan.crew, plan.scenes, self.rules, method, so_far)
        except WitlessError as error:
            self.odds, self._fault = None, str(error)

    def link_state(self) -> Any:
        return link_data(self.plan)

    def restore_link(self, state: Any) -> None:
        self._own, self.odds = plan_from(state), None

    def saved(self) -> str:
        return stored_text(values=self.values, plan=self._own)

    def restore(self, text: str) -> None:
        data = read_draft(text)
        self._own, self.odds = None if data.get("plan") is None else plan_from(data["plan"]), None
        self.values = self.values | data["values"]
        self.assign({})
        self.changed(None)

    # Changing the plan.

    @action
    def edit_part(self, part: int | None) -> None:
        """Open the editor on a scene or the crew, or close it."""
        plan = self.plan
        self._editing = part if part in range(CREW, len(plan.scenes)) else None
        if self._editing is not None:
            self.show_rows(list(plan.crew if part == CREW else plan.scenes[self._editing].fighters))

    @action
    def edit(self, index: int, field: str, text: str) -> None:
        if self._editing == CREW and field == "side":
            self.take_rows([replace(each, side=text) for each in self.rows], keys=self._keys)
        else:
            super().edit(index, field, text)

    def crew(self) -> Crew:
        crew = self.plan.crew
        return Crew(crew[0].side, frozenset(each.name for each in crew), is_edited=self._editing == CREW)

    def keep_rows(self, told: str) -> None:
        if self._editing == CREW:
            self._replan(told, crew=tuple(self.rows))
        elif self._editing is not None:
            self._replace_scene(self._editing, told, fighters=tuple(self.rows))

    @action
    def set_scene(self, index: int, field: str, value: object) -> None:
        accepted = _SCENE_FIELDS[field].accept(value)
        self._replace_scene(index, "", **{field: (accepted or None) if field == "escape" else accepted})

    @action
    def add_scene(self, fields: dict[str, str]) -> None:
        source, chain = fields["source"], self.plan.scenes
        title, rows = f"Scene {len(chain) + 1}", self._builders_rows() if source == "builder" else []
        if source not in ("builder", ""):
            ready = find_scene(source, self.rules)
            title, rows = ready.title, list(ready.roster)
        self._replan("", scenes=(*chain, PlannedScene(title=title, fighters=())))
        self.edit_part(len(chain))
        self.import_rows(Import(rows, ""))

    @action
    def move_scene(self, index: int) -> None:
        chain = list(self.plan.scenes)
        check_range("The scene to move", index, 1, len(chain) - 1)
        chain.insert(index - 1, chain.pop(index))
        self._editing, self.odds = index - 1, None
        self._replan("", scenes=tuple(chain))

    @action
    def remove_scene(self, index: int) -> None:
        chain = list(self.plan.scenes)
        gone = chain.pop(check_range("The scene to remove", index, 0, len(chain) - 1))
        self._replan(f"Removed {gone.title}.", scenes=tuple(chain))
        self._editing, self.odds = None, None

    @action
    def use_builders_crew(self) -> None:
        self.edit_part(CREW)
        self.import_rows(Import(self._builders_rows(), "Took the builder's crew."))

    @action
    def start_again(self) -> None:
        self.undoable("Went back to the ready evening.")
        self._own, self._editing, self.odds = None, None, None
        self.changed(None)

    def _replace_scene(self, index: int, told: str, **changes: Any) -> None:
        chain = list(self.plan.scenes)
        chain[index] = replace(chain[check_range("The scene", index, 0, len(chain) - 1)], **changes)
        self._replan(told, scenes=tuple(chain))

    def _replan(self, told: str, **changes: Any) -> None:
        self._own = replace(self.plan, **changes)
        self.undoable(told)
        self.changed(None)

    def _builders_rows(self) -> list[Fighter]:
        return builders_rows(self.shared.get(BUILDER_KEY), self.rules)

    def sides(self) -> list[str]:
        return list(self.plan.sides)

    def sides_to_join(self) -> dict[str, str]:
        ours, *theirs = self.sides()
        if self._editing == CREW:
            return {ours: ours}
        return {side: side for side in theirs or ["foes"]} | {ours: f"{ours}, as help"}

    # Drawing it.

    def summary(self) -> str:
        return wording.chain_text(self.odds, self._wanted) if self.odds and self._fresh else self._fault

    def view(self) -> Child:
        plan = self.plan
        odds = self.odds if self.odds and len(self.odds.scenes) == len(plan.scenes) else None
        if not (self._fresh or self.job):
            # They are an earlier plan's, and no others are coming.
            odds = None
        parts = [self._part(CREW, "The crew", plan.crew, None, self._crew_editor)]
        parts += [
            self._part(
                n,
                f"{n + 1}. {scene.title}",
                scene.fighters,
                scene_result(odds, n, finished=odds.trials >= self._wanted) if odds else None,
                self._scene_editor,
            )
            for n, scene in enumerate(plan.scenes)
        ]
        sources = {"": "Nobody yet", "builder": "The builder's foes"}
        sources |= {key: f"The foes from {scene.title}" for key, scene in scenes(self.rules).items()}
        stale = not self._fresh and "f-stale-odds"
        waiting = "Playing the evening…" if self.job else "No evenings have been played."
        said = wording.chain_text(odds, self._wanted) if odds else waiting
        verdict = tag("p", said, class_="f-chain-verdict")
        return (
            notice(self._fault, tone="warn") if self._fault else tag("div", verdict, class_=classes(stale)),
            tag("ol", parts, class_=classes("f-chain", stale)),
            tag("div", self._status(odds), class_="f-status"),
            fold(
                "Add a scene",
                form("add_scene", Choice("source", "With", "", sources).in_form(), submit="Add the scene"),
                row(button("Go back to the ready evening", "start_again", class_="w-quiet"))
                if self._own
                else None,
                key="add-scene",
            ),
            fold("Scene by scene", chain_table(odds) if odds else None, key="figures"),
        )

    def _status(self, odds: ChainOdds | None) -> Child:
        if self.job or self._fault:
            return self.progress()
        if odds and self._fresh and odds.trials == self.values["trials"]:
            return hint(wording.chain_method_text(odds))
        return row("Stopped before the end.", button("Play it again", "carry_on"))

    def _part(
        self, part: int, title: str, rows: tuple[Fighter, ...], result: Child, editor: Callable[[int], Html]
    ) -> Html:
        is_open = part == self._editing
        scene = None if part == CREW else self.plan.scenes[part]
        rested = "After a rest: " if scene and scene.rest and part else ""
        head = tag(
            "button",
            tag("strong", title),
            tag("span", rested, ", ".join(map(name_with_count, rows)) or "Nobody yet", class_="f-aside"),
            result,
            type="button",
            class_="f-chain-head",
            aria_expanded=is_open,
            **does("edit_part", None if is_open else part),
        )
        return tag("li", head, editor(part) if is_open else None, data_key=part)

    def _crew_editor(self, part: int) -> Html:
        return stack(self.roster_view(), row(button("Use the builder's crew", "use_builders_crew")))

    def _scene_editor(self, index: int) -> Html:
        scene, count = self.plan.scenes[index], len(self.plan.scenes)
        values = {"title": scene.title, "escape": scene.escape or "", "rest": scene.rest}
        # Nothing comes before the first scene to rest from.
        names = [name for name in _SCENE_FIELDS if index or name != "rest"]
        inputs = (_SCENE_FIELDS[name].bound(values[name], "set_scene", index, name) for name in names)
        return stack(
            tag("p", scene.setting, class_="f-about") if scene.setting else None,
            tag("div", inputs, class_="w-controls"),
            self.roster_view(),
            row(
                button("Play it earlier", "move_scene", index, disabled=not index),
                button("Remove the scene", "remove_scene", index, disabled=count == 1),
            ),
        )
