"""The reader's running score: three counts for each bot that they have fought, or each dungeon entered."""

import json

from witless.files import FORMAT, parse_json
from witless.files.records import reading, typed, whole

Scores = dict[str, tuple[int, int, int]]
_NAME = "Your saved score"


def scores_json(field: str, scores: Scores) -> str | None:
    """Serialize scores under the name `field`, or return `None` if there are none."""
    return json.dumps({"format": FORMAT, field: scores}) if scores else None


def read_scores(field: str, text: str) -> Scores:
    """Read the scores that a JSON object holds under the name `field`."""
    data = parse_json(text, _NAME)
    with reading(_NAME, "score"):
        return {key: (whole(a), whole(b), whole(c)) for key, (a, b, c) in typed(data[field], dict).items()}
