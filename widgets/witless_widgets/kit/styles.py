"""The widgets' style sheets, gathered into one."""

from functools import cache
from importlib.resources import files


@cache
def widget_css() -> str:
    """The kit's sheets, then those of each package of widgets."""
    packages = [each for each in files("witless_widgets").iterdir() if each.is_dir()]
    packages.sort(key=lambda package: (package.name != "kit", package.name))
    return "\n".join(
        sheet.read_text(encoding="utf-8")
        for package in packages
        for sheet in sorted(package.iterdir(), key=lambda each: each.name)
        if sheet.name.endswith(".css")
    )
