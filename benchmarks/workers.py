"""`witless balance` with two workers against one, start-up included. It needs two idle cores."""

import subprocess
import sys
import time

TARGET = 1.7
DUELS, LAPS = 4000, 2
COMMAND = [sys.executable, "-c", "from witless.cli.main import main; main()", "balance", "--json"]


def run(workers: int) -> tuple[float, bytes]:
    start = time.perf_counter()
    output = subprocess.check_output([*COMMAND, "--duels", str(DUELS), "--workers", str(workers)])
    return time.perf_counter() - start, output


def main() -> int:
    laps = [(run(1), run(2)) for _ in range(LAPS)]
    one, two = (min(lap[place][0] for lap in laps) for place in (0, 1))
    same = len({output for lap in laps for _, output in lap}) == 1
    print(f"{DUELS:,} duels each: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f}x")
    print(f"The target is {TARGET}x. The results {'are identical' if same else 'DIFFER'}.")
    return 0 if same and one / two >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
