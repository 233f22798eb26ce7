import subprocess
from types import SimpleNamespace

import pytest

from tests.commands import FORKS, fork


@pytest.fixture(autouse=True)
def forked_chapters(monkeypatch):
    """Each chapter still has a process of its own, but need not import Witless again.

    The commands here, and the browser tests, start theirs from nothing.
    """

    def run(command, *, input, cwd, env, **_):
        *_, module, answer = command
        return fork(f"from {module} import main; main()", [str(answer)], cwd, env, input)

    if FORKS:
        stand_in = SimpleNamespace(run=run, TimeoutExpired=subprocess.TimeoutExpired)
        monkeypatch.setattr("witless_widgets.site.bake.baking.subprocess", stand_in)
