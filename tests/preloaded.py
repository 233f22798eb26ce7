"""What every forked command would otherwise import and read for itself."""

import gc
from importlib import import_module

from typer.testing import CliRunner

from witless.cli.commands import app
from witless.rules.model import default_rules

for module in "tests.commands", "witless_widgets.site.build", "witless_widgets.site.bake.execute":
    import_module(module)
# Typer imports more of itself when it first reads an option.
CliRunner().invoke(app, ["--help"])
CliRunner().invoke(app, ["odds", "--dice", "many"])
default_rules().settings()
gc.freeze()
