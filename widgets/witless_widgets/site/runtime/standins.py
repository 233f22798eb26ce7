"""Stand-ins for the little of IPython that ipywidgets and chapters use. The real one is 2.6 MB."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType

# What a chapter may import from `IPython.display`.
DISPLAY_NAMES = ("display", "HTML", "SVG")


@dataclass
class Markup:
    data: str

    def _repr_html_(self) -> str:
        return self.data


def install(display: Callable[..., None]) -> None:
    contents: dict[str, dict[str, object]] = {
        "IPython": {"get_ipython": lambda: None, "__version__": "9.0.0"},
        "IPython.core": {},
        "IPython.core.interactiveshell": {"InteractiveShell": type("InteractiveShell", (), {})},
        "IPython.display": {"display": display, "clear_output": None, "HTML": Markup, "SVG": Markup},
    }
    for name, members in contents.items():
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(members, __path__=[])
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, module)
