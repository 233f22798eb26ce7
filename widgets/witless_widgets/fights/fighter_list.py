"""What a roster and the library of characters have in common: picking, editing, loading and saving."""

import contextlib
from collections.abc import Sequence
from typing import ClassVar
from zlib import crc32

from witless import WitlessError
from witless.errors import unknown
from witless.files.spreadsheets import BYTE_ORDER_MARK
from witless.minion.fights import Fighter, cast, roster_csv, roster_toml
from witless_widgets.fights.answers import side_colour
from witless_widgets.fights.cards import cast_choices, stat_line
from witless_widgets.fights.character_form import describe_removals, edited
from witless_widgets.fights.stored import LIBRARY_KEY, library_of
from witless_widgets.kit import Child, Html, Panel, action, fold, hint, in_view, notice, tag

# The last two cannot be read, and are offered so that their owners are told what to do.
ROSTER_FILES = ".csv,.tsv,.txt,.toml,.xlsx,.ods,.xls"
NEW = ":new"
_MINE = "mine:"
_BLANK = Fighter(
    side="minions", name="New minion", combat=4, agility=4, physique=4, weapon="unarmed", armor="clothing"
)


def load_notice(*children: Child) -> Html:
    """Draw what a load has to say or to ask. It scrolls into view when it appears or changes."""
    said = notice(children, tone="warn")
    return tag("div", said, class_="f-news", **in_view(crc32(said.encode())))


class FighterList(Panel):
    """A panel that lists fighters, each of whom can be edited or removed."""

    shared_keys: ClassVar[Sequence[str]] = (LIBRARY_KEY,)
    file_name = "roster"
    remarks: Sequence[str] = ()

    def fighters(self) -> Sequence[Fighter]:
        raise NotImplementedError

    def replace_at(self, index: int, fighters: list[Fighter], told: str = "") -> None:
        """Put `fighters` in place of one. If anything is lost by it, `told` says what."""
        raise NotImplementedError

    def fighter_at(self, index: int) -> Fighter:
        if not 0 <= index < len(self.fighters()):
            raise WitlessError("That fighter is no longer in the list.")
        return self.fighters()[index]

    @action
    def edit(self, index: int, field: str, text: str) -> None:
        before = self.fighter_at(index)
        after = edited(before, field, text, self.rules)
        self.replace_at(index, [after], describe_removals(before, after, self.rules))

    @action
    def remove(self, index: int) -> None:
        self.replace_at(index, [], f"Removed {self.fighter_at(index).name}.")

    @action
    def save_roster(self, kind: str) -> None:
        if not (fighters := self.fighters()):
            raise WitlessError("There is nobody to save yet.")
        text = BYTE_ORDER_MARK + roster_csv(fighters) if kind == "csv" else roster_toml(fighters)
        self.download(f"{self.file_name}.{kind}", text)

    def library(self) -> tuple[Fighter, ...]:
        """Return the GM's own characters, or none if they are damaged. Their own widget reports that."""
        with contextlib.suppress(WitlessError):
            return library_of(self.shared)
        return ()

    def character_choices(self) -> dict[str, str]:
        """Return the GM's own characters, and then the cast."""
        mine = {f"{_MINE}{each.name}": f"{each.name} (yours)" for each in self.library()}
        return mine | cast_choices(self.rules)

    def character(self, key: str) -> Fighter:
        """Return the fighter for a key of `character_choices`, or a plain minion for `NEW`."""
        if key == NEW:
            return _BLANK
        known = {f"{_MINE}{each.name}": each for each in self.library()}
        known |= {name: each.fighter for name, each in cast(self.rules).items()}
        if key not in known:
            raise unknown("character", key, known)
        return known[key]

    def row_view(
        self,
        fighter: Fighter,
        side: int,
        key: object,
        *editor: Child,
        beside: Child = None,
        opened: bool = False,
    ) -> Html:
        """Draw a fighter's name and stat block in the colour of their `side`, over a folded `editor`."""
        return tag(
            "div",
            tag("p", tag("strong", fighter.name), tag("span", fighter.side, class_="f-aside")),
            beside,
            hint(stat_line(fighter, self.rules)),
            fold(
                ["Edit", tag("span", f" {fighter.name}", class_="w-hidden")],
                editor,
                key="edit",
                opened=opened,
            ),
            class_="f-row",
            style=side_colour(side),
            data_key=key,
        )

    def remarks_view(self) -> Child:
        """Draw the remarks on the file that was last loaded."""
        return load_notice(tag("p", remark) for remark in self.remarks) if self.remarks else None
