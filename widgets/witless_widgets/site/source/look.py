"""Reads the logo, cover picture and accent colour from a book's configuration."""

import colorsys
import re
from dataclasses import dataclass
from typing import Any

import webcolors

from witless import WitlessError
from witless.rules.books import CONFIG_FILE
from witless_widgets.kit import tag
from witless_widgets.site.source.project import PACKAGES, Project, read_yaml

Colour = tuple[float, float, float]

_USUAL_ACCENT = "#5b3aa4"
_PICTURES = (".png", ".svg", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".ico")
# Links in the accent colour lie on the page, on cards, and on a wash of the accent itself.
_CONTRAST = 4.6
_LIGHT_GROUND, _DARK_GROUND = (0.95, 0.93, 0.89), (0.17, 0.15, 0.21)


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Colour, other: Colour) -> float:
    """Return the contrast ratio of two colours, as WCAG defines it."""
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _hex(colour: Colour) -> str:
    return "#" + "".join(f"{round(255 * part):02x}" for part in colour)


def _variables(accent: str, *, dark: bool) -> str:
    """Return the accent's CSS variables for one theme, made lighter or darker until text in it is legible."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_parts(accent))
    wash = colorsys.hls_to_rgb(hue, 0.2 if dark else 0.94, saturation * (0.35 if dark else 0.65))
    grounds = wash, _DARK_GROUND if dark else _LIGHT_GROUND
    while (
        min(contrast(colorsys.hls_to_rgb(hue, lightness, saturation), each) for each in grounds) < _CONTRAST
    ):
        lightness += 0.01 if dark else -0.01
    shade = _hex(colorsys.hls_to_rgb(hue, lightness, saturation))
    on_it = "#17151c" if dark else "#ffffff"
    colours = {"accent": shade, "accent-soft": _hex(wash), "on-accent": on_it}
    for number, colour in (_series(accent, dark=dark) | {1: shade}).items():
        colours[f"series-{number}"] = colour
        # A token bears a white sign, so it keeps the light theme's shade in both.
        colours |= {} if dark else {f"deep-{number}": colour}
    return " ".join(f"--w-{name}: {colour};" for name, colour in colours.items())


def _series(accent: str, *, dark: bool) -> dict[int, str]:
    """Return a new colour for the chart series whose hue is nearest the accent's, keyed by its number.

    The accent becomes series 1, so the similar series takes series 1's usual colour to stay distinct.
    """
    both = re.findall(r"--w-series-\d: (#\w+)", (PACKAGES[1] / "kit" / "colours.css").read_text("utf-8"))
    light = both[: len(both) // 2]
    hue, *hues = (colorsys.rgb_to_hls(*_parts(each))[0] for each in (accent, *light))
    apart = [abs((each - hue + 0.5) % 1 - 0.5) for each in hues]
    return {apart.index(min(apart)) + 1: both[len(light) * dark]}


@dataclass(frozen=True)
class Look:
    """How a book looks. Its pictures are paths within book/, and its `accent` is a hex colour."""

    title: str
    logo: str | None
    favicon: str | None
    cover: str | None
    accent: str

    @classmethod
    def of(cls, project: Project) -> "Look":
        config = read_yaml(project.config)
        logo, cover = (_picture(project, key, config.get(key)) for key in ("logo", "cover"))
        favicon = _picture(project, "favicon", (config.get("html") or {}).get("favicon"))
        return cls(project.title, logo, favicon or logo, cover, _accent(config.get("accent", _USUAL_ACCENT)))

    @property
    def css(self) -> str:
        """The style sheet that puts the accent colour in place of the theme's own."""
        if self.accent == _USUAL_ACCENT:
            return ""
        light, dark = (_variables(self.accent, dark=each) for each in (False, True))
        screen = f'html:root[data-theme="dark"], html body[data-jp-theme-light="false"] {{ {dark} }}'
        # The printed rulebook declares the palette afresh, so that it stays light on a dark page.
        return (
            f"\nhtml:root, html .w-paper, html body[data-jp-theme-light] {{ {light} }}\n"
            + f"@media screen {{ {screen} }}\n"
        )

    @property
    def monogram(self) -> str:
        """An SVG icon of the title's first letter, for a book with no logo."""
        is_pale = contrast((1, 1, 1), _parts(self.accent)) < 3
        font = {"font_family": "Georgia, serif", "font_size": 66, "font_weight": 700, "text_anchor": "middle"}
        letter = tag("text", self.title[:1].upper(), x=50, y=73, fill="#222" if is_pale else "#fff", **font)
        square = tag("rect", width=100, height=100, rx=22, fill=self.accent)
        return tag("svg", square, letter, xmlns="http://www.w3.org/2000/svg", viewBox="0 0 100 100")


def _parts(accent: str) -> Colour:
    red, green, blue = webcolors.hex_to_rgb(accent)
    return red / 255, green / 255, blue / 255


def _accent(value: Any) -> str:
    text = str(value).strip()
    for read, typed in (webcolors.name_to_hex, text), (webcolors.normalize_hex, f"#{text.removeprefix('#')}"):
        try:
            # YAML may have read bare digits as an octal number.
            if isinstance(value, str):
                return str(read(typed))
        except ValueError:
            continue
    raise WitlessError(f'{CONFIG_FILE}: accent must be a colour, such as teal, or "#0b7a75" with its quotes.')


def _picture(project: Project, key: str, value: Any) -> str | None:
    if not value:
        return None
    name = str(value).replace("\\", "/").removeprefix("./")
    for each in name, name.removeprefix("book/"):
        if project.book / each in project.files and each.lower().endswith(_PICTURES):
            return each
    raise WitlessError(f"{CONFIG_FILE}: {key} names {value}, but book/ has no such picture. Put it there.")
