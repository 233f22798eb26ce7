"""Runs every benchmark in turn, or those named, and says which missed their targets."""

import pkgutil
import subprocess
import sys

import benchmarks

# These measure nothing: they rewrite data that the package holds.
NOT_BENCHMARKS = ("__main__", "fit_prices", "store_lab_run")

found = [each.name for each in pkgutil.iter_modules(benchmarks.__path__) if each.name not in NOT_BENCHMARKS]
missed = []
for name in sys.argv[1:] or found:
    print(f"\n== {name}", flush=True)
    if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]):
        missed.append(name)
sys.exit(f"\nMissed: {', '.join(missed)}" if missed else 0)
