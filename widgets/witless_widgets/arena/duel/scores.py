"""The reader's running score against each bot."""

import json
from dataclasses import dataclass, field

from witless import WitlessError
from witless.files import FORMAT, parse_json
from witless_widgets.arena.table.seats import player_name

_RESULTS = ("won", "lost", "drawn")
_NAME = "Your saved score"


@dataclass
class Scores:
    """For each bot, the duels won, lost and drawn against it."""

    against: dict[str, list[int]] = field(default_factory=dict)

    def add(self, bot: str, won: bool | None) -> None:
        self.against.setdefault(bot, [0, 0, 0])[(True, False, None).index(won)] += 1

    def text(self) -> str:
        def tally(counts: list[int]) -> str:
            return ", ".join(f"{word} {n}" for word, n in zip(_RESULTS, counts, strict=True) if n)

        return " ".join(f"Against the {player_name(bot)}: {tally(n)}." for bot, n in self.against.items())

    def to_text(self) -> str | None:
        return json.dumps({"format": FORMAT, "against": self.against}) if self.against else None

    @classmethod
    def from_text(cls, text: str) -> "Scores":
        against = parse_json(text, _NAME).get("against")
        if not isinstance(against, dict) or not all(
            isinstance(counts, list) and [type(n) for n in counts] == [int] * len(_RESULTS)
            for counts in against.values()
        ):
            raise WitlessError(f"{_NAME} is damaged.")
        return cls(against)
