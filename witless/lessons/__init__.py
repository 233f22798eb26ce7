"""Lessons: play that is scripted in TOML, in which the reader makes each move. Each game has its own kind."""

from witless.lessons.reading import load_lesson, parse_lesson

__all__ = ["load_lesson", "parse_lesson"]
