"""The Python packages that a site can have: those that come with Witless, and those that a book lists."""

from functools import cache
from importlib.metadata import packages_distributions

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from witless import WitlessError
from witless.files import read_text
from witless_widgets.site.source.project import Project

FILE = "packages.txt"
# Each archive by the module that calls for it, with the installed distributions that go into it.
BUNDLED = {
    "IPython": (
        *("ipython", "traitlets", "pygments", "ipython-pygments-lexers", "matplotlib-inline"),
        *("stack-data", "executing", "asttokens", "pure-eval"),
    ),
    "ipywidgets": ("ipywidgets", "comm"),
    "anywidget": ("anywidget", "psygnal", "typing-extensions"),
    "markdown_it": ("markdown-it-py", "mdurl", "mdit-py-plugins"),
    "plotly": ("plotly", "narwhals", "packaging"),
    "icepool": ("icepool",),
    "tzdata": ("tzdata",),
    "openpyxl": ("openpyxl", "et-xmlfile"),
    "chardet": ("chardet",),
}

_distributions = cache(packages_distributions)


def listed(project: Project) -> dict[int, Requirement]:
    """Return the packages in the book's list, by their line numbers."""
    path = project.root / FILE
    requirements = {}
    for number, line in enumerate(read_text(path).splitlines() if path.is_file() else (), 1):
        if text := line.partition("#")[0].strip():
            try:
                requirements[number] = Requirement(text)
            except InvalidRequirement:
                advice = "Give one package a line, such as icepool or icepool==2.1.3."
                raise WitlessError(f"{FILE}, line {number}: this is not a package's name. {advice}") from None
    return requirements


def provider_of(module: str) -> str:
    """Return the name of the installed package that holds `module`, or else the module's own."""
    return _distributions().get(module, [module])[0]


def listing_of(project: Project, module: str) -> Requirement | None:
    """Return the book's entry for the package that holds `module`, if it lists one."""
    names = {canonicalize_name(name) for name in (module, *_distributions().get(module, ()))}
    return next((each for each in listed(project).values() if canonicalize_name(each.name) in names), None)
