"""Sets up the kernel that Voilà and JupyterLab both use."""

import os
from pathlib import Path

from ipykernel.kernelspec import make_ipkernel_cmd

from witless_widgets.site.source.cache import write_json
from witless_widgets.site.source.project import Project

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def install_kernel(project: Project, data: Path, extension: str) -> None:
    """Make Jupyter's kernel this Python, with the book's rules and an IPython `extension`, through `data`."""
    argv = make_ipkernel_cmd(
        extra_arguments=[f"--ext={extension}"], python_arguments=["-Xfrozen_modules=off"]
    )
    kernel = {"argv": argv, "display_name": KERNEL["display_name"], "language": KERNEL["language"]}
    write_json(data / "kernels" / KERNEL["name"] / "kernel.json", kernel)
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [str(data), os.environ.get("JUPYTER_PATH")]))
    os.environ.update(project.environment)
