"""Speed, memory and balance measurements. Run one with `python -m benchmarks.NAME`."""
