"""Lessons: a duel or some attacks, scripted in TOML, in which the reader makes each move."""

from witless.lessons.reading import load_lesson, parse_lesson

__all__ = ["load_lesson", "parse_lesson"]
