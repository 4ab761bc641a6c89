"""Times kitgen's commands against a process that only imports its five main packages.

Run it with `make benchmark`. It exits 1 if a ratio is over its target.
"""

import statistics
import subprocess
import sys
import tempfile
import time

ROUNDS = 5
BASELINE = ["-c", "import reportlab.pdfgen.canvas, svgwrite, shapely, jinja2, typer"]
TARGETS = {
    "map bridgehead --count 100 --format json": 40,
    "kit bridgehead": None,
    "kit kittyhawk-down": None,
}


def seconds(arguments: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> int:
    seconds(BASELINE)  # warms the disk cache
    baseline: list[float] = []
    times: dict[str, list[float]] = {command: [] for command in TARGETS}
    for number in range(ROUNDS):
        for command in TARGETS:
            baseline.append(seconds(BASELINE))
            times[command].append(seconds(["-m", "kitgen", *command.split(), "--seed", f"bench{number}"]))
    unit = statistics.median(baseline)
    print(f"{'importing the five packages':<44}{unit:6.2f} s")
    missed = False
    for command, target in TARGETS.items():
        median = statistics.median(times[command])
        print(f"{command:<44}{median:6.2f} s {median / unit:6.1f} x" + f"  (at most {target})" * bool(target))
        missed |= bool(target and median / unit > target)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
