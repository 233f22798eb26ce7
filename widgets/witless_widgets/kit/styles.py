"""The widgets' style sheets, gathered into one."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules

from witless.rules.games import installed_games


@cache
def widget_css(games: tuple[str, ...] | None = None) -> str:
    """Join the kit's style sheets and those of the other widgets, for some `games` or else for all."""
    of_games = {package: name for name, game in installed_games().items() for package in game.widgets}
    ours = [
        f"witless_widgets.{each.name}"
        for each in iter_modules([str(Path(__file__).parents[1])])
        if each.ispkg
    ]
    names = sorted({*ours, *of_games}, key=lambda name: (name != "witless_widgets.kit", name))
    # Finding a package's folder must not import it.
    specs = [find_spec(name) for name in names if games is None or of_games.get(name) in (None, *games)]
    packages = [Path(folder) for spec in specs if spec for folder in spec.submodule_search_locations or ()]
    return "\n".join(
        sheet.read_text(encoding="utf-8")
        for package in packages
        for sheet in sorted(package.iterdir(), key=lambda each: each.name)
        if sheet.name.endswith(".css")
    )
