import subprocess
import sys

from witless_widgets.site.ship import shipping


def test_what_every_page_imports_needs_nothing_of_the_dungeon():
    packages = ", ".join(shipping._widget_packages())
    script = f"import sys, {packages}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "witless_widgets.arena.duel.play" in loaded.split()
    assert {"witless.arena.dungeon", "witless_widgets.dungeon"}.isdisjoint(loaded.split())
