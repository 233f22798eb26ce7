"""Guided lessons, in which the reader makes each move. Each game's widget for them is imported from here."""

from witless.rules.games import installed_games, load

_WIDGETS = {"GuidedLesson": "witless_widgets.lessons.guided_lesson:GuidedLesson"} | {
    game.lessons.widget.partition(":")[2]: game.lessons.widget
    for game in installed_games().values()
    if game.lessons
}
__all__ = list(_WIDGETS)


def __getattr__(name: str) -> object:
    if name not in _WIDGETS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return load(_WIDGETS[name])
