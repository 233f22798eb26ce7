"""The reader's record in each dungeon."""

import json
from dataclasses import dataclass, field

from witless.files import FORMAT, parse_json
from witless.files.records import reading, typed, whole
from witless.words import count

_NAME = "Your record in the dungeons"


@dataclass
class Records:
    """For each dungeon's id: the games played, the games won, and the most gold brought out."""

    dungeons: dict[str, tuple[int, int, int]] = field(default_factory=dict)

    def add(self, dungeon: str, won: bool, gold: int) -> None:
        games, wins, best = self.dungeons.get(dungeon, (0, 0, 0))
        self.dungeons[dungeon] = games + 1, wins + won, max(best, gold)

    def text(self, dungeon: str) -> str:
        if dungeon not in self.dungeons:
            return ""
        games, wins, best = self.dungeons[dungeon]
        return (
            f"You have won {wins} of {count(games, 'game')} here."
            + f" Your best haul is {best} gold." * bool(best)
        )

    def to_text(self) -> str:
        return json.dumps({"format": FORMAT, "dungeons": self.dungeons})

    @classmethod
    def from_text(cls, text: str) -> "Records":
        data = parse_json(text, _NAME)
        with reading(_NAME, "record"):
            kept = typed(data["dungeons"], dict).items()
            return cls({key: (whole(games), whole(wins), whole(best)) for key, (games, wins, best) in kept})
