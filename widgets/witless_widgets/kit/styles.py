"""The widgets' style sheets, gathered into one."""

from functools import cache
from importlib.resources import files

from witless.rules.games import installed_games


@cache
def widget_css(games: tuple[str, ...] | None = None) -> str:
    """Join the kit's style sheets and those of the other widgets, for some `games` or else for all."""
    absent = [game for name, game in installed_games().items() if games is not None and name not in games]
    left_out = {package.rpartition(".")[2] for game in absent for package in game.widgets}
    packages = [
        each for each in files("witless_widgets").iterdir() if each.is_dir() and each.name not in left_out
    ]
    packages.sort(key=lambda package: (package.name != "kit", package.name))
    return "\n".join(
        sheet.read_text(encoding="utf-8")
        for package in packages
        for sheet in sorted(package.iterdir(), key=lambda each: each.name)
        if sheet.name.endswith(".css")
    )
