from dataclasses import dataclass
from typing import Annotated

from witless.rules.schema import Range


@dataclass(frozen=True)
class TugRules:
    pull_on: Annotated[int, Range(2, 6)]

    @property
    def chance(self):
        return (7 - self.pull_on) / 6
