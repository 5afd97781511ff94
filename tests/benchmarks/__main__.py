"""python3 start.py bench [GROUP ...]: prints the tables of docs/performance.md."""

import importlib
import sys

GROUPS = [
    "imports",
    "world",
    "projectiles",
    "spin",
    "video",
    "sliders",
    "canvas",
    "browsers",
    "memory",
    "site",
    "films",
    "start",
    "aiming",
]

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"No benchmark group {', '.join(unknown)}; the groups are {', '.join(GROUPS)}.")
for group in sys.argv[1:] or GROUPS:
    print(f"\n## {group}\n\n| Measure | physlab | Peer | Ratio |\n|---|---|---|---|")
    for row in importlib.import_module(f"tests.benchmarks.{group}").rows():
        print("| " + " | ".join(row) + " |", flush=True)
